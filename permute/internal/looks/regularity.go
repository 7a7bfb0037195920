package looks

import (
	"math"

	"example.com/scramble/imgio"
)

// BeyondChance is a regularity that noise does not reach.
const BeyondChance = 8

// Regularity measures how far an image is from uniform noise, in standard
// deviations. It takes the steps from each pixel's first byte to the next one's,
// modulo 256. In noise all steps are equally common, so that Pearson's χ² has a
// mean of 255 and a variance of 2·255.
func Regularity(m *imgio.Image) float64 {
	const freedom = 255
	pix, size := m.Pix(), m.PixelSize()
	var counts [256]int
	for i := size; i < len(pix); i += size {
		counts[pix[i]-pix[i-size]]++
	}

	steps := len(pix)/size - 1
	if steps == 0 {
		return 0
	}
	expected := float64(steps) / 256
	var chiSquare float64
	for _, count := range counts {
		excess := float64(count) - expected
		chiSquare += excess * excess / expected
	}
	return (chiSquare - freedom) / math.Sqrt(2*freedom)
}
