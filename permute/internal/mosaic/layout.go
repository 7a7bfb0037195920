// Frozen: this file defines the geometry of "mosaic" in docs/format.md.

// Package mosaic scrambles a picture so that it survives being shrunk, compressed
// and stripped of its metadata, as chat apps do.
//
// The picture is cut into square cells, which are moved and turned. Each
// gets a margin that mirrors its own edge. The margin takes whatever bleeds in from
// the strangers around it, and is cut off again. (Filling it from the true
// neighbours would solve the jigsaw.) Two strips of black and white squares hold a
// label, and show where the mosaic lies in whatever image it arrives in.
//
//	▚▚▚▚▚▚▚▚▚▚▚▚   a strip: two rows of chequer, then the label's bits
//	□□□□□□□□□□□□
//	□□□□□□□□□□□□   the cells with their margins
//	▞▞▞▞▞▞▞▞▞▞▞▞   the other strip
//
// A grey frame gives the whole the picture's own shape, and may be trimmed off.
//
// All of this package thinks of a picture as lying on its longer side. One that
// is taller than wide is seen through a transposed view.
package mosaic

import (
	"image"
	"math"
)

const (
	// leastCell keeps the cells of a small picture larger than their margins.
	leastCell = 8

	// A margin is this fraction of a cell, rounded up. A wider one costs resolution,
	// and a narrower one lets seams show.
	cellsPerMargin = 20

	chequerRows = 2

	// A strip has this many squares in a row, or half or a quarter as many where
	// they would be smaller than goodSquare pixels.
	mostColumns   = 128
	fewestColumns = 32
	goodSquare    = 5
	leastSquare   = 3
)

// A Layout is the geometry of a mosaic, in its own pixels. All positions are counted from
// the first strip's corner, and so leave the frame out.
type Layout struct {
	long, short int // the picture's sides
	transposed  bool

	cell, margin  int
	columns, rows int         // of the picture's cells
	places        image.Point // the columns and rows that they are laid out in, which may be more
	labelSize     int
	squares       int         // in a row of a strip
	frame         image.Point // the size of the whole
}

// Layout returns the geometry that a label stands for.
func (label Label) Layout() Layout {
	size := label.Size
	l := Layout{long: max(size.X, size.Y), short: min(size.X, size.Y), transposed: size.Y > size.X}
	l.labelSize = label.size()
	l.cell = ceilDiv(l.long, label.Cells)
	if !label.Short { // Cells that were taller than a thin picture would be nearly all filling.
		l.cell = min(l.cell, l.short)
	}
	l.cell = max(l.cell, leastCell)
	l.margin = ceilDiv(l.cell, cellsPerMargin)
	l.columns, l.rows = ceilDiv(l.long, l.cell), ceilDiv(l.short, l.cell)

	// A tiny picture gets more places than it fills, to make room for the label.
	leastColumns := ceilDiv(fewestColumns*leastSquare, l.pitch())
	if label.Short {
		l.columns = max(l.columns, leastColumns)
		l = l.inColumns(l.columns)
		l.frame = image.Pt(l.width(), l.height())
		return l
	}

	// The strips take height, so the picture's own number of columns is seldom the best.
	best := l.inColumns(leastColumns).framed()
	for columns := leastColumns + 1; columns*l.pitch() < best.frame.X; columns++ {
		if next := l.inColumns(columns).framed(); next.frame.X < best.frame.X {
			best = next
		}
	}
	return best
}

// inColumns lays the cells out in so many columns.
func (l Layout) inColumns(columns int) Layout {
	l.places = image.Pt(columns, ceilDiv(l.columns*l.rows, columns))
	l.squares = mostColumns
	for l.squares > fewestColumns && l.width() < l.squares*goodSquare {
		l.squares /= 2
	}
	return l
}

// framed gives the layout the least frame that has the picture's shape. Sites crop to fixed
// shapes, so a mosaic passes wherever its picture would only if it has the same one.
func (l Layout) framed() Layout {
	const (
		mostOblong     = 3
		innerPerBorder = 78 // so that a border is a little over 1% of the whole
	)
	bordered := func(inner int) int64 { return int64(inner + 2*ceilDiv(inner, innerPerBorder)) }
	along, across := int64(mostOblong*l.long), int64(max(mostOblong*l.short, l.long))

	width := max(bordered(l.width()), (bordered(l.height())*along+across-1)/across)
	height := (width*across + along/2) / along
	l.frame = image.Pt(int(min(width, math.MaxInt32)), int(min(height, math.MaxInt32)))
	return l
}

// inset returns where the first strip's corner lies in the frame.
func (l Layout) inset() image.Point { return l.frame.Sub(image.Pt(l.width(), l.height())).Div(2) }

// pitch is the side of a cell with its margins.
func (l Layout) pitch() int { return l.cell + 2*l.margin }

func (l Layout) width() int { return l.places.X * l.pitch() }

func (l Layout) height() int { return l.places.Y*l.pitch() + 2*l.stripHeight() }

// squareEdge returns how far from the corner the nth square of a strip begins,
// along the strip or across it.
func (l Layout) squareEdge(n int) int {
	return int((int64(n)*int64(l.width()) + int64(l.squares)/2) / int64(l.squares))
}

func stripRows(labelSize, squares int) int { return chequerRows + 8*labelSize/squares }

func (l Layout) stripHeight() int { return l.squareEdge(stripRows(l.labelSize, l.squares)) }

// Size returns the width and height of the mosaic.
func (l Layout) Size() image.Point { return l.upright(l.frame.X, l.frame.Y) }

// upright turns a size that lies on its longer side into a width and a height.
func (l Layout) upright(along, across int) image.Point {
	if l.transposed {
		return image.Pt(across, along)
	}
	return image.Pt(along, across)
}

// cellCorner returns where a cell begins in the picture.
func (l Layout) cellCorner(cell int) image.Point {
	return image.Pt(cell%l.columns, cell/l.columns).Mul(l.cell)
}

// placeCorner returns where the cell at a place begins in the mosaic, inside its margin.
func (l Layout) placeCorner(place int) image.Point {
	inGrid := image.Pt(place%l.places.X, place/l.places.X).Mul(l.pitch())
	return inGrid.Add(image.Pt(l.margin, l.stripHeight()+l.margin))
}

// A Piece says what lies at one place of the mosaic.
type Piece struct {
	Cell int // of the picture, in reading order; a number past the last is a spare
	Pose Pose
}

// A Pose is a set of these bits. The mirrors are along the picture's own axes, and
// come before the transposition.
type Pose uint8

const (
	mirrorX Pose = 1 << iota
	mirrorY
	transpose

	// invert is only in format 2. It hid little, and turned any change of gamma or
	// background on the way into a chequer.
	invert
)

// reflect folds any position onto 0 to n-1, as between two mirrors.
func reflect(i, n int) int {
	i %= 2 * n
	if i < 0 {
		i += 2 * n
	}
	return min(i, 2*n-1-i)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
