package mosaic

import (
	"image"
	"math"
)

// cellsJoin reports whether a restored picture goes on across its seams as it does inside its
// cells. The label vouches only for the seed, and not for what lay between the strips.
//
// A picture has edges of its own that fall on seams, and a collage has whole lines of them. But only
// a cell that does not belong is cut off on three sides or more.
func (s Location) cellsJoin(picture view) bool {
	const mostStrangers = 0.03

	side := float64(s.cell) * float64(picture.width) / float64(s.long)
	if side < 2*seamStep+2 {
		return true // There is no room to tell.
	}
	brokenSides := map[image.Point]int{} // of each cell that is not flat
	for transposed, v := range []view{picture, picture.transposed()} {
		cellAt := func(along, across int) image.Point {
			if transposed == 1 {
				return image.Pt(across, along)
			}
			return image.Pt(along, across)
		}
		for column := 1; int(float64(column)*side)+2*seamStep < v.width; column++ {
			for row := 0; float64(row)*side < float64(v.height)-1; row++ {
				seam, top := math.Round(float64(column)*side), float64(row)*side
				isTelling, broken := v.judgeSeam(int(seam), int(top), min(int(top+side), v.height))
				if isTelling {
					brokenSides[cellAt(column-1, row)] += broken
					brokenSides[cellAt(column, row)] += broken
				}
			}
		}
	}

	strangers := 0
	for _, sides := range brokenSides {
		if sides >= 3 {
			strangers++
		}
	}
	return float64(strangers) <= mostStrangers*float64(len(brokenSides))+1
}

// judgeSeam reports whether some rows of a seam have any detail, and returns 1 if they do not join.
func (v view) judgeSeam(seam, top, bottom int) (isTelling bool, broken int) {
	const flat, noise = 4, 10 // in levels of brightness
	across, within := v.stepsAt(seam, top, bottom)
	if across > 2.5*within+noise {
		broken = 1
	}
	return max(across, within) > flat, broken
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
