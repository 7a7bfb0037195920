package jpeg

import (
	"os"
	"path/filepath"
	"testing"
)

// largePhoto reads a file that lies beside the corpus, or skips without it.
func largePhoto(t testing.TB, name string) []byte {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("SCRAMBLE_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(corpus, "..", "large", name))
	if err != nil {
		t.Skip(err)
	}
	return data
}

// A fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatal(...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decoded(t fataler, data []byte) (*File, *Coefficients) {
	t.Helper()
	f, err := Parse(data)
	check(t, err)
	c, err := f.Coefficients(0)
	check(t, err)
	return f, c
}

func BenchmarkCoefficients(b *testing.B) {
	for _, name := range []string{"nuthatch.jpg", "mountains.jpg"} {
		b.Run(name, func(b *testing.B) {
			data := largePhoto(b, name)
			for b.Loop() {
				decoded(b, data)
			}
		})
	}
}
