// Frozen: this file decides where a key gives a tour, and which starts are drawn
// again. See "open tour", "closed tour" and "no start" in docs/format.md.

package knight

import (
	"errors"
	"fmt"
	"slices"
)

// ErrNoTour means that the tour asked for does not exist. The error that wraps
// it gives the reason.
var ErrNoTour = errors.New("no tour")

// A Goal says which tour is wanted.
type Goal struct {
	Board  Board
	Start  *Square // nil for any
	Closed bool    // the tour must end a move from its start
}

// Check returns nil if the goal can be met, and otherwise says why not.
func (g Goal) Check() error {
	b := g.Board
	if err := b.validate(); err != nil {
		return err
	}
	if g.Start != nil && !b.contains(*g.Start) {
		return fmt.Errorf("%v is off the %v board", *g.Start, b)
	}
	if why := b.whyNoTour(); why != "" {
		return fmt.Errorf("the %v board has %w: %s", b, ErrNoTour, why)
	}
	if g.Closed {
		if why := b.whyNoClosedTour(); why != "" {
			return fmt.Errorf("the %v board has %w that is closed: %s", b, ErrNoTour, why)
		}
	}
	if g.Start != nil {
		if why := b.whyNoStart(*g.Start); why != "" {
			return fmt.Errorf("the %v board has %w from %v: %s", b, ErrNoTour, *g.Start, why)
		}
	}
	return nil
}

// bySearch is the reason where no short argument is known.
const bySearch = "an exhaustive search finds none"

// whyNoTour returns the reason that the board has no tour, or "" if it has one.
func (b Board) whyNoTour() string {
	short, long := b.sides()
	switch {
	case short == 1 && long > 1:
		return "a knight cannot move on it"
	case short == 2:
		return "a knight on it reaches only every second line"
	case short == 3 && long == 3:
		return "no move reaches the centre"
	case short == 3 && (long == 5 || long == 6):
		return bySearch
	case short == 4 && long == 4:
		return bySearch
	}
	return ""
}

// whyNoClosedTour returns the reason that a board with an open tour has no
// closed one, or "" if it has. This is Schwenk's theorem.
func (b Board) whyNoClosedTour() string {
	short, long := b.sides()
	switch {
	case b.Area()%2 == 1:
		return "a knight alternates colours, so a closed tour needs an even number of squares"
	case short == 4 || long == 4:
		return "with a side of 4 it would alternate outer and inner lines, and so reach only half the squares"
	case short == 3 && long == 8:
		return bySearch
	}
	return ""
}

// deadStarts are the squares that pass the colour rules and still begin no
// tour, on boards lying on their long side. The tests derive this table by
// exhaustive search, and find a tour from every other square.
var deadStarts = map[Board][]Square{
	{Width: 7, Height: 3}: {{X: 3, Y: 1}},
	{Width: 8, Height: 3}: {{X: 2, Y: 1}, {X: 5, Y: 1}},
}

// whyNoStart returns the reason that no tour begins on s, or "" if one does.
// The board must have a tour.
func (b Board) whyNoStart(s Square) string {
	if b.Height > b.Width {
		return b.transposed().whyNoStart(s.transposed())
	}
	innerColumn := b.Width == 4 && (s.X == 1 || s.X == 2)
	innerRow := b.Height == 4 && (s.Y == 1 || s.Y == 2)
	switch {
	case b.Area()%2 == 1 && (s.X+s.Y)%2 == 1:
		return "the corners' colour has one square more, so a tour must start on that colour"
	case innerColumn || innerRow:
		return "with a side of 4, a tour must start on one of the two outer lines"
	case slices.Contains(deadStarts[b], s):
		return bySearch
	}
	return ""
}

// drawStart returns the goal's start, or a random square that begins a tour.
func (g Goal) drawStart(rng Rand) Square {
	if g.Start != nil {
		return *g.Start
	}
	for {
		index := rng.IntN(g.Board.Area())
		start := g.Board.Square(int32(index))
		if g.Board.whyNoStart(start) == "" {
			return start
		}
	}
}
