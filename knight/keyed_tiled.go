// Frozen: this file follows "tiled" in docs/format.md draw for draw.

package knight

import (
	"context"
	"errors"
	"iter"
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
func Tiled(goal Goal, rng Rand) (iter.Seq[[]int32], error) {
	return TiledContext(context.Background(), goal, rng)
}

// TiledContext is [Tiled], and stops with ctx's error once ctx is done.
func TiledContext(ctx context.Context, goal Goal, rng Rand) (iter.Seq[[]int32], error) {
	if err := goal.Check(); err != nil {
		return nil, err
	}
	if rng == nil {
		return nil, errNoRand
	}
	start := goal.drawStart(rng)
	tour, err := layTourContext(ctx, goal.Board, start, rng)
	if err != nil {
		return nil, err
	}
	return tour.tourFrom(start, rng), nil
}

// tiledSquares returns the tour of [Tiled] in one slice. The goal must be possible.
func tiledSquares(goal Goal, rng Rand) []int32 {
	start := goal.drawStart(rng)
	return layTour(goal.Board, start, rng).squaresFrom(start, rng)
}

// layTour links a tour: a closed one if the board has one, and otherwise one
// that has an end at start.
func layTour(b Board, start Square, rng Rand) *links {
	tour, _ := layTourContext(context.Background(), b, start, rng) // only a context can end it
	return tour
}

func layTourContext(ctx context.Context, b Board, start Square, rng Rand) (*links, error) {
	lay := layTiles
	if b.needsStrips() {
		lay = layStrips
	}
	for ctx.Err() == nil {
		l := newLinks(b)
		if lay(ctx, l, start, rng) {
			return l, nil
		}
	}
	return nil, ctx.Err()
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
