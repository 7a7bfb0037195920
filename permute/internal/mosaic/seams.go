package mosaic

import (
	"math"
)

// cellsJoin reports whether a restored picture goes on across its seams as it does inside its
// cells. The label vouches only for the seed, and not for what lay between the strips.
func (s Location) cellsJoin(picture view) bool {
	// A drawing has a few edges of its own that fall on seams.
	const mostBroken = 0.1

	side := float64(s.cell) * float64(picture.width) / float64(s.long)
	if side < 2*seamStep+2 {
		return true // There is no room to tell.
	}
	var broken, telling float64
	for _, v := range []view{picture, picture.transposed()} {
		for seam := side; int(seam)+2*seamStep < v.width; seam += side {
			for top := 0.0; top < float64(v.height)-1; top += side {
				across, within := v.stepsAt(int(math.Round(seam)), int(top), min(int(top+side), v.height))
				const flat, noise = 4, 10 // in levels of brightness
				if max(across, within) > flat {
					telling++
				}
				if across > 2.5*within+noise {
					broken++
				}
			}
		}
	}
	return broken <= mostBroken*telling+1
}

// seamStep is how far apart the lines are that are compared. The two at a seam ring too much.
const seamStep = 3

// stepsAt returns the mean step in brightness across some rows of a seam, and the larger of the
// like steps just before and just after it.
func (v view) stepsAt(seam, top, bottom int) (across, within float64) {
	step := func(x int) (mean float64) {
		for y := top; y < bottom; y++ {
			mean += math.Abs(float64(v.brightness(x, y)-v.brightness(x+seamStep, y))) / float64(bottom-top)
		}
		return mean
	}
	before := seam - 2
	return step(before), max(step(before-seamStep), step(before+seamStep))
}
