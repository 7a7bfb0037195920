package envelope

import (
	"bytes"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

// Small, plain and noisy images are the ones that could mislead the guess.
func TestTheDefaultIsNeverMistakenForTiles(t *testing.T) {
	missed, tried := 0, 0
	for _, name := range fixture.Corpus(t, "*/*") {
		plain, err := imgio.Decode(bytes.NewReader(fixture.Read(t, name)), nil)
		if err != nil || testing.Short() && plain.Width > 32 {
			continue
		}
		for _, text := range []string{"default", "tiles"} {
			m, err := Apply(t.Context(), plain, key, scheme(t, text))
			fixture.Check(t, err)
			got, _, err := Options{}.restoreBlind(t.Context(), m, key)
			fixture.Check(t, err)
			right := sameColours(got, plain)
			if text == "default" && !right {
				t.Errorf("%s was not restored", name)
			} else if text == "tiles" && min(plain.Width, plain.Height) >= 64 {
				if tried++; !right {
					missed++
					t.Log("tiles was not recognised in ", name)
				}
			}
		}
	}
	if missed > tried/10 {
		t.Errorf("tiles was missed in %d of %d images", missed, tried)
	}
}

func TestSmallNoiseIsNotMistakenForTiles(t *testing.T) {
	for size := range 400 {
		plain := randomImage(1+size%20, 1+size/20, 1, "gray8")
		m, err := Apply(t.Context(), plain, key, permute.Scheme{})
		fixture.Check(t, err)
		if got, _, err := (Options{}).restoreBlind(t.Context(), m, key); err != nil || !sameColours(got, plain) {
			t.Errorf("%d×%d: %v", plain.Width, plain.Height, err)
		}
	}
}
