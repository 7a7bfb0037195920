// Frozen: this file follows "tiled" in docs/format.md draw for draw.

package knight

import (
	"errors"
	"iter"

	"example.com/scramble/internal/interrupt"
)

// errNoRand refuses a nil [Rand]. Any stand-in would give a tour that the caller
// could never get again.
var errNoRand = errors.New("a keyed tour needs a source of randomness, and the Rand is nil")

// Tiled builds a tour in time linear in the number of squares, on every board
// that has one. It yields the squares' indexes in runs, each valid until the
// next, so a large tour need not be held in memory. The sequence may be read
// any number of times, also concurrently. A nil rng is an error.
//
// The method is Parberry's: cover the board with small closed tours and merge
// each into a neighbour.
//
// A huge board takes seconds. If rng has a method Err, as a context has, Tiled stops
// with the first error that it returns.
func Tiled(goal Goal, rng Rand) (iter.Seq[[]int32], error) {
	if err := goal.Check(); err != nil {
		return nil, err
	}
	if rng == nil {
		return nil, errNoRand
	}
	start := goal.drawStart(rng)
	tour := layTour(goal.Board, start, rng)
	if tour == nil {
		return nil, interrupt.Err(rng)
	}
	return tour.tourFrom(start, rng), nil
}

// tiledSquares returns the tour of [Tiled] in one slice. The goal must be possible.
func tiledSquares(goal Goal, rng Rand) []int32 {
	start := goal.drawStart(rng)
	return layTour(goal.Board, start, rng).squaresFrom(start, rng)
}

// layTour links a tour: a closed one if the board has one, and otherwise one
// that has an end at start. It returns nil if rng interrupts it.
func layTour(b Board, start Square, rng Rand) *links {
	lay := layTiles
	if b.needsStrips() {
		lay = layStrips
	}
	for interrupt.Err(rng) == nil {
		l := newLinks(b)
		if lay(l, start, rng) {
			return l
		}
	}
	return nil
}

// needsStrips reports whether the board is too narrow for tiles.
func (b Board) needsStrips() bool { return min(b.Width, b.Height) < minOddSpan }

// squaresFrom returns the runs of tourFrom in one slice.
func (l *links) squaresFrom(start Square, rng Rand) []int32 {
	squares := make([]int32, 0, l.Area())
	for run := range l.tourFrom(start, rng) {
		squares = append(squares, run...)
	}
	return squares
}
