package mosaic

import (
	"math"
	"math/cmplx"

	"example.com/scramble/imgio"
)

// HasCells reports whether an image looks like a part of a mosaic that has neither
// strip: a grid of square cells with sharp seams. It is a hint, and no proof.
//
// Tiles and blocks make such grids too. Theirs are of 16 pixels or fewer, or of a
// whole number of pixels from the image's corner, and are not counted.
func HasCells(m *imgio.Image) bool {
	const (
		leastPitch = 17
		leastCells = 4
		clearShare = 0.2 // of all change between neighbours, the share that keeps to the grid
	)
	v := viewOf(m, 0, false)
	across, down := v.seamProfile(), v.transposed().seamProfile()

	// Steps this fine keep a grid within an eighth of a cell, from end to end.
	longest := float64(max(v.width, v.height))
	mostPitch := float64(min(v.width, v.height)) / leastCells
	for pitch := mostPitch; pitch >= leastPitch; pitch -= pitch * pitch / longest / 4 {
		x, y := gridShare(across, pitch), gridShare(down, pitch)
		if min(cmplx.Abs(x), cmplx.Abs(y)) < clearShare {
			continue
		}
		whole := math.Round(pitch)
		fromCorner := min(real(gridShare(across, whole)), real(gridShare(down, whole))) > clearShare
		return !fromCorner
	}
	return false
}

// A seam is a place where many rows change sharply.
type seam struct{ at, weight float64 }

// seamProfile returns the columns that stand out by how the image changes on the way into them.
func (v view) seamProfile() []seam {
	const rowsSampled = 200
	change := make([]float64, v.width)
	for y := 0; y < v.height; y += 1 + v.height/rowsSampled {
		for x := 1; x < v.width; x++ {
			change[x] += math.Abs(float64(v.brightness(x, y) - v.brightness(x-1, y)))
		}
	}
	var mean float64
	for _, c := range change {
		mean += c / float64(len(change))
	}
	var seams []seam
	for x, c := range change {
		if c > 1.5*mean {
			seams = append(seams, seam{at: float64(x), weight: c / mean / float64(len(change))})
		}
	}
	return seams
}

// gridShare is the Fourier coefficient of the seams at a pitch. Its size is the share
// of all change that keeps to such a grid, and its angle says where the grid begins.
func gridShare(seams []seam, pitch float64) complex128 {
	var sum complex128
	for _, s := range seams {
		sum += cmplx.Rect(s.weight, 2*math.Pi*s.at/pitch)
	}
	return sum
}
