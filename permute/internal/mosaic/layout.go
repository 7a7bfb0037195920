// Frozen: this file defines the geometry of "mosaic" in docs/format.md.

// Package mosaic scrambles a picture so that it survives being shrunk, compressed
// and stripped of its metadata, as chat apps do.
//
// The picture is cut into square cells, which are moved, turned and inverted. Each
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
// All of this package thinks of a picture as lying on its longer side. One that
// is taller than wide is seen through a transposed view.
package mosaic

import "image"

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

// A Layout is the geometry of a mosaic, in its own pixels.
type Layout struct {
	long, short int // the picture's sides
	transposed  bool

	cell, margin  int
	columns, rows int // of cells
	squares       int // in a row of a strip
}

// NewLayout lays out a picture with up to so many cells along its longer side.
func NewLayout(size image.Point, cells int) Layout {
	l := Layout{long: max(size.X, size.Y), short: min(size.X, size.Y), transposed: size.Y > size.X}
	l.cell = max(ceilDiv(l.long, cells), leastCell)
	l.margin = ceilDiv(l.cell, cellsPerMargin)
	l.rows = ceilDiv(l.short, l.cell)

	// A tiny picture gets more cells than it fills, to make room for the label.
	l.columns = max(ceilDiv(l.long, l.cell), ceilDiv(fewestColumns*leastSquare, l.pitch()))

	l.squares = mostColumns
	for l.squares > fewestColumns && l.width() < l.squares*goodSquare {
		l.squares /= 2
	}
	return l
}

// pitch is the side of a cell with its margins.
func (l Layout) pitch() int { return l.cell + 2*l.margin }

func (l Layout) width() int { return l.columns * l.pitch() }

func (l Layout) height() int { return l.rows*l.pitch() + 2*l.stripHeight() }

// squareEdge returns how far from the corner the nth square of a strip begins,
// along the strip or across it.
func (l Layout) squareEdge(n int) int {
	return int((int64(n)*int64(l.width()) + int64(l.squares)/2) / int64(l.squares))
}

func stripRows(squares int) int { return chequerRows + labelBits/squares }

func (l Layout) stripHeight() int { return l.squareEdge(stripRows(l.squares)) }

// Size returns the width and height of the mosaic.
func (l Layout) Size() image.Point { return l.upright(l.width(), l.height()) }

// Grid returns the number of cells along the picture's longer side, and along its shorter.
func (l Layout) Grid() image.Point { return image.Pt(l.columns, l.rows) }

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
	inGrid := image.Pt(place%l.columns, place/l.columns).Mul(l.pitch())
	return inGrid.Add(image.Pt(l.margin, l.stripHeight()+l.margin))
}

// A Piece says what lies at one place of the mosaic.
type Piece struct {
	Cell int // of the picture, in reading order
	Pose Pose
}

// A Pose is a set of these bits. The mirrors are along the picture's own axes, and
// come before the transposition.
type Pose uint8

const (
	mirrorX Pose = 1 << iota
	mirrorY
	transpose
	invert

	// Poses is the number of different poses.
	Poses = 16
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
