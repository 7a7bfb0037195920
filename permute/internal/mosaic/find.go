package mosaic

import (
	"fmt"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/panel"
	"example.com/scramble/permute/internal/header"
)

// errCutLabel is one reason why [Find] has no result.
var errCutLabel = fmt.Errorf("%w, and looks like a mosaic that was cropped", header.ErrNone)

// A Location is a mosaic, and where it lies in an image.
type Location struct {
	Label Label
	Layout
	x, y axis // along the strips, and across them

	// Image is the one that was searched, or a copy that has been turned back.
	Image *imgio.Image

	// Cropped says that part of the cells lies outside the image.
	Cropped bool

	// MayLackABand says that the two strips do not lie as far apart as they should, or
	// that only one was found.
	MayLackABand bool
}

// An axis takes a position in the mosaic to one in the image.
type axis struct{ origin, scale float64 }

func (a axis) at(position float64) float64 { return a.origin + a.scale*position }

// from returns the axis that counts from another position.
func (a axis) from(position int) axis { return axis{origin: a.at(float64(position)), scale: a.scale} }

// Find looks for a mosaic in the first frame of an image. The mosaic may have been
// scaled, turned or flipped, and given a border.
func Find(m *imgio.Image, jobs int) (Location, error) {
	found, hasStrips, err := findUpright(m)
	const lastOrientation = 8
	for code := 2; err != nil && hasStrips && code <= lastOrientation; code++ {
		if found, _, err := findUpright(m.Turned(code, jobs)); err == nil {
			return found, nil
		}
	}
	return found, err
}

// findUpright also reports whether it has seen a strip, which turning does not hide.
func findUpright(m *imgio.Image) (_ Location, hasStrips bool, err error) {
	err = header.ErrNone
	likely := m.Height > m.Width
	for _, transposed := range []bool{likely, !likely} {
		v := viewOf(m, 0, transposed)
		survey := v.survey()
		for _, strips := range candidates(survey.strips) {
			for _, labelSize := range []int{longLabel, shortLabel} {
				label, ok := v.readAll(strips, labelSize).decode()
				if !ok {
					continue
				}
				if l := label.Layout(); l.transposed == transposed && l.squares == strips[0].squares {
					found := locate(v, label, l, strips)
					found.Image = m
					return found, true, nil
				}
			}
		}
		hasStrips = hasStrips || len(survey.strips) > 0
		if survey.cutChequer {
			err = errCutLabel
		}
	}
	return Location{}, hasStrips, err
}

// candidates returns each top strip with the bottom strips that lie under it, and
// after those every strip alone.
func candidates(strips []strip) (groups [][]strip) {
	const mostPairs = 64 // a chessboard would give thousands
	for _, a := range strips {
		for _, b := range strips {
			inLine := a.squares == b.squares && math.Abs(a.left-b.left) < a.square/2
			if a.side == top && b.side == bottom && inLine && a.middle < b.middle && len(groups) < mostPairs {
				groups = append(groups, []strip{a, b})
			}
		}
	}
	for _, s := range strips {
		groups = append(groups, []strip{s})
	}
	return groups
}

// readAll adds up the strips' votes. Where one is covered or wrong, the bit
// becomes uncertain, and decode can then put it right.
func (v view) readAll(strips []strip, labelSize int) votes {
	total := make(votes, 8*labelSize)
	for _, s := range strips {
		for i, vote := range v.read(s, labelSize) {
			total[i] += vote
		}
	}
	return total
}

// locate works out where a mosaic lies from its one strip, or its top and bottom.
func locate(v view, label Label, l Layout, strips []strip) Location {
	// The squares' edges were rounded to whole pixels, and so lie a little off the
	// even line that was fitted to them. The same fit to the drawn edges shows by how much.
	var drawn []edge
	for n := 1; n < l.squares; n++ {
		drawn = append(drawn, float64(l.squareEdge(n)))
	}
	drawnFirst, drawnGap := panel.FitLine(drawn)

	var x axis
	for _, s := range strips {
		scale := s.square / drawnGap
		x.scale += scale / float64(len(strips))
		x.origin += (s.left + s.square - scale*drawnFirst) / float64(len(strips))
	}

	middle := func(s strip) float64 {
		if s.side == bottom {
			return float64(l.height() - l.squareEdge(1))
		}
		return float64(l.squareEdge(1))
	}
	first, last := strips[0], strips[len(strips)-1]
	y := axis{scale: x.scale}
	if first != last {
		y.scale = (last.middle - first.middle) / (middle(last) - middle(first))
	}
	y.origin = first.middle - y.scale*middle(first)

	s := Location{Label: label, Layout: l}
	s.x = x.from(-l.inset().X).snapped(l.frame.X, v.width).from(l.inset().X)
	s.y = y.from(-l.inset().Y).snapped(l.frame.Y, v.height).from(l.inset().Y)

	const rounding = 2 // pixels, by which scaling alone may change the shape
	s.MayLackABand = first == last || math.Abs(y.scale-x.scale)*float64(l.height()) > rounding
	inset := float64(l.margin)
	stripAndInset := float64(l.stripHeight()) + inset
	s.Cropped = !s.x.holds(inset, float64(l.width())-inset, v.width) ||
		!s.y.holds(stripAndInset, float64(l.height())-stripAndInset, v.height)
	return s
}

// snapped moves a mosaic's ends onto the pixel edges that they lie near. Scaling
// and pasting put them exactly there, and what was measured is a little off.
func (a axis) snapped(length, imageLength int) axis {
	const nearImageEdge, nearPixelEdge = 0.7, 0.12
	start, end := a.at(0), a.at(float64(length))
	switch {
	case math.Abs(start) < nearImageEdge && math.Abs(end-float64(imageLength)) < nearImageEdge:
		start, end = 0, float64(imageLength)
	case math.Abs(start-math.Round(start)) < nearPixelEdge && math.Abs(end-math.Round(end)) < nearPixelEdge:
		start, end = math.Round(start), math.Round(end)
	}
	return axis{origin: start, scale: (end - start) / float64(length)}
}

// holds reports whether a stretch of the mosaic lies in the image, to half a pixel.
func (a axis) holds(from, to float64, imageLength int) bool {
	return a.at(from) > -0.5 && a.at(to) < float64(imageLength)+0.5
}

// Scale returns how large the mosaic arrived, with 1 for its own size.
func (s Location) Scale() float64 { return s.x.scale }

// Unscaled reports whether the image has the mosaic's very pixels, one for one.
func (s Location) Unscaled() bool {
	isWhole := func(a axis) bool { return a.scale == 1 && a.origin == math.Trunc(a.origin) }
	return isWhole(s.x) && isWhole(s.y)
}
