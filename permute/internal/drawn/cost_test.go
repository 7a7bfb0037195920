package drawn

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestAPhotographIsProvedFromASample(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pixelsRead := 0
	huge := plane{size: image.Pt(60000, 40000), read: func(area image.Rectangle) *image.Gray {
		tones := image.NewGray(area)
		for i := range tones.Pix {
			tones.Pix[i] = uint8(100 + rng.IntN(5))
		}
		pixelsRead += len(tones.Pix)
		return tones
	}}
	if !isMostlyGrain(huge) || pixelsRead > 150_000 {
		t.Errorf("not proved, or only after %d pixels", pixelsRead)
	}
}
