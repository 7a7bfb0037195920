package region

import (
	"errors"
	"image"
	"iter"
	"slices"

	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// A file can hold any labels, and each asks for work. These bounds are far above what a sheet of
// real pictures needs.
const (
	mostRects = 4 * rects.Most
	mostSalts = 64 // each costs a slow derivation

	// Real groups share no cell, unless one picture was pasted or sealed over another.
	mostLayers = 4
)

var errTooManyLabels = errors.New("the picture has too many labels of sealed regions; " +
	"if it is made of many pictures, crop it to fewer")

// findBoxes returns those whose labels can be read from a surface, without their spills. It also
// returns the corners of those that have a marker and no more.
func findBoxes(s surface) (boxes []box, broken []image.Point, err error) {
	s = s.still()
	for corner := range s.marks() {
		if len(boxes)+len(broken) == mostRects {
			return nil, nil, errTooManyLabels
		}
		if l, found := labelAt(s, corner); found {
			boxes = append(boxes, box{label: l, corner: corner})
		} else {
			broken = append(broken, corner)
		}
	}
	return boxes, broken, checkWork(s, boxes)
}

func labelAt(s surface, corner image.Point) (l label, found bool) {
	// The first row holds the width, by which the other rows can be found.
	rest := image.Rectangle{Min: corner, Max: s.size()}
	start, _ := s.read(firstCells(rest, len(marker)+lengthSize))
	if len(start) < len(marker)+lengthSize {
		return label{}, false
	}
	rest.Max.X = corner.X + int(min(be.Uint32(start[len(marker):]), uint32(rest.Dx())))
	data, _ := s.read(firstCells(rest, longestLabel))
	l, size := unpackLabel(data)
	return l, size > 0
}

func firstCells(r image.Rectangle, most int) iter.Seq[image.Point] {
	var cells []image.Point
	for cell := range cellsIn(r) {
		if len(cells) == most {
			break
		}
		cells = append(cells, cell)
	}
	return slices.Values(cells)
}

// checkWork refuses boxes that would take long to open, before any key is derived.
func checkWork(s surface, boxes []box) error {
	salts := map[header.Salt]bool{}
	rectsLeft := mostRects
	cellsLeft := mostLayers * int64(s.size().X) * int64(s.size().Y)
	for _, b := range boxes {
		salts[b.Salt] = true
		rectsLeft -= len(b.shape)
		if len(salts) > mostSalts || rectsLeft < 0 {
			return errTooManyLabels
		}
		g := b.group()
		if !rects.List(g).Within(s.size()) { // It will fail at once.
			continue
		}
		for range g.cells() {
			cellsLeft--
		}
		if cellsLeft < 0 {
			return errTooManyLabels
		}
	}
	return nil
}
