package envelope

import (
	"bytes"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/mode"
)

func TestWithoutAHeader(t *testing.T) {
	t.Parallel()
	plain := sample(t)
	for text, warning := range map[string]string{"default": "like noise", "tiles": "looks scrambled"} {
		m, err := Apply(t.Context(), plain, key, scheme(t, text))
		fixture.Check(t, err)
		file := fixture.PNG(t, m)

		out, notes, err := decrypt(t, file, key, Options{})
		if err != nil || !sameColours(fixture.Decode(t, out), plain) || strings.Count(notes, "\n") != 1 {
			t.Errorf("%s: %v %s", text, err, notes)
		}
		_, notes, _ = decrypt(t, file, permute.NewKey("43"), Options{})
		if !strings.Contains(notes, warning) {
			t.Errorf("%s with a wrong seed: %s", text, notes)
		}
	}
}

// guessedRight reports whether an image comes back without its header or its scheme.
func guessedRight(t *testing.T, plain *imgio.Image, text string) bool {
	m, err := Apply(t.Context(), plain, key, scheme(t, text))
	fixture.Check(t, err)
	got, err := restore(t.Context(), mode.NewCall(key, mode.Options{}), mode.FileOf(m))
	fixture.Check(t, err)
	return sameColours(got.Image, plain)
}

// Small, plain and noisy images are the ones that could mislead the guess.
func TestTheDefaultIsNeverMistakenForTiles(t *testing.T) {
	t.Parallel()
	missed, tried := 0, 0
	for _, name := range fixture.Corpus(t, "*/*") {
		plain, err := imgio.Decode(bytes.NewReader(fixture.Read(t, name)), nil)
		if err != nil || testing.Short() && plain.Width > 32 {
			continue
		}
		if !guessedRight(t, plain, "default") {
			t.Errorf("%s was not restored", name)
		}
		if min(plain.Width, plain.Height) < 64 {
			continue
		}
		tried++
		if !guessedRight(t, plain, "tiles") {
			missed++
			t.Log("tiles was not recognised in ", name)
		}
	}
	if missed > tried/10 {
		t.Errorf("tiles was missed in %d of %d images", missed, tried)
	}
}

func TestSmallNoiseIsNotMistakenForTiles(t *testing.T) {
	t.Parallel()
	for height := 1; height <= 20; height++ {
		for width := 1; width <= 20; width++ {
			if !guessedRight(t, randomImage(width, height, 1, "gray8"), "default") {
				t.Errorf("%d×%d was not restored", width, height)
			}
		}
	}
}
