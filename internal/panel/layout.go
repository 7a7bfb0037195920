// Frozen: this file defines the geometry of "The panel" in docs/format.md.

// Package panel carries bytes as grey squares, through the shrinking and the JPEG of a chat app.
// It is a modem, and hides nothing: it knows no secret and no file.
//
//	▚▚▚▚▚▚▚▚▚▚▚▚   a track: a row of dark and light squares in turn, and a row that spells the size
//	▒▒▒▒▒▒▒▒▒▒▒▒
//	▒▒▒▒▒▒▒▒▒▒▒▒   cells of 2×2 pixels, each of which holds three bits as one of eight greys
//	▞▞▞▞▞▞▞▞▞▞▞▞   the other track
//
// A reader finds a track (find.go), and then the panel's edges by the pilots, which are cells of
// known grey (align.go). The pilots also train a filter that undoes the blur (equalise.go). An
// error-correcting code puts right what is still wrong (beliefs.go, code.go, decode.go).
package panel

import (
	"context"
	"hash/crc32"
	"image"
	"math/rand/v2"

	"example.com/scramble/permute"
)

// A panel's sides are multiples of Step, in pixels.
const (
	Step        = 16
	LeastWidth  = wordSquares * squareSide
	LeastHeight = 4 * trackHeight
	MostSide    = 1280
)

const (
	cellSide    = 2
	squareSide  = 8
	trackHeight = 2 * squareSide

	bitsPerCell = 3
	levels      = 1 << bitsPerCell

	// A pilot is one cell in so many, and a small panel has more.
	cellsPerPilot = 100
	leastPilots   = 1536
)

// greys stop short of black and white, where sharpening would clip them.
var greys = [levels]byte{38, 64, 89, 115, 141, 167, 192, 218}

// levelOf orders the values by Gray's code, so that mistaking a grey for its neighbour costs one bit.
var levelOf = [levels]byte{0, 1, 3, 2, 7, 6, 4, 5}

// publicKey decides the order of the cells, their masks and the code.
var publicKey = permute.NewKey("scramble panel")

func isValid(size image.Point) bool {
	isOnGrid := size.X%Step == 0 && size.Y%Step == 0
	return isOnGrid && size.X >= LeastWidth && size.Y >= LeastHeight && max(size.X, size.Y) <= MostSide
}

// gridOf returns the columns and rows of cells.
func gridOf(size image.Point) image.Point {
	return image.Pt(size.X, size.Y-2*trackHeight).Div(cellSide)
}

// countCells returns how many cells are pilots, and how many hold the code.
func countCells(size image.Point) (pilots, others int) {
	grid := gridOf(size)
	pilots = max(grid.X*grid.Y/cellsPerPilot, leastPilots)
	return pilots, grid.X*grid.Y - pilots
}

// A layout says what each cell of a panel is for. Cells are numbered in reading order.
type layout struct {
	size, grid image.Point

	// Tours and queens spread these over the whole panel, so that a stamp costs every block a little.
	pilots, others []int32

	// masks are XORed with the cells' bits. Any bytes then look like noise, and so do the pilots, which are 0.
	masks []byte
}

func newLayout(ctx context.Context, size image.Point) (*layout, error) {
	l := &layout{size: size, grid: gridOf(size)}
	plan, err := permute.NewPlan(publicKey, permute.Scheme{}, l.grid.X, l.grid.Y)
	if err != nil {
		return nil, err
	}
	if err := plan.Prepare(ctx); err != nil {
		return nil, err
	}
	order, err := plan.Indexes()
	if err != nil {
		return nil, err
	}
	pilots, _ := countCells(size)
	l.pilots, l.others = order[:pilots], order[pilots:]

	l.masks = make([]byte, len(order))
	_, _ = rand.NewChaCha8(publicKey.Subkey("masks")).Read(l.masks) // It never fails.
	for cell := range l.masks {
		l.masks[cell] %= levels
	}
	return l, nil
}

// corner returns where a cell begins, in pixels.
func (l *layout) corner(cell int32) image.Point {
	inGrid := image.Pt(int(cell)%l.grid.X, int(cell)/l.grid.X)
	return inGrid.Mul(cellSide).Add(image.Pt(0, trackHeight))
}

// pilotLevel returns the place of a pilot's grey among the greys.
func (l *layout) pilotLevel(cell int32) byte { return levelOf[l.masks[cell]] }

func (l *layout) pilotGrey(cell int32) float64 { return float64(greys[l.pilotLevel(cell)]) }

// A word is what 32 squares of a track spell. Any one of them tells where the whole panel lies.
type word struct {
	number   int // along the track, from 0
	isBottom bool
	size     image.Point
}

const (
	wordSquares = 32
	sideBits    = 7
	checkBits   = 14
)

// pack returns the squares from the highest bit down, with 1 for a light one.
func (w word) pack() uint32 {
	fields := uint32(w.number) << 1
	if w.isBottom {
		fields |= 1
	}
	fields = fields<<sideBits | uint32(w.size.X/Step)
	fields = fields<<sideBits | uint32(w.size.Y/Step)
	check := crc32.ChecksumIEEE([]byte{byte(fields >> 16), byte(fields >> 8), byte(fields)})
	return fields<<checkBits | check%(1<<checkBits)
}

func unpackWord(squares uint32) (w word, ok bool) {
	take := func(from, bits int) int { return int(squares >> from % (1 << bits)) }
	w.size.Y = Step * take(checkBits, sideBits)
	w.size.X = Step * take(checkBits+sideBits, sideBits)
	w.isBottom = take(checkBits+2*sideBits, 1) == 1
	w.number = int(squares >> (checkBits + 2*sideBits + 1))
	return w, isValid(w.size) && w.number < w.size.X/LeastWidth && w.pack() == squares
}
