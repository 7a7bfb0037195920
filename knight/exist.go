// This file is part of the scramble file format: it decides where a key gives a
// tour, and which starts are drawn again.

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

// deadStarts are the squares that pass the colour rules and still begin no
// tour, on boards lying on their long side. The tests derive this table by
// exhaustive search, and find a tour from every other square.
var deadStarts = map[Board][]Square{
	{7, 3}: {{3, 1}},
	{8, 3}: {{2, 1}, {5, 1}},
}

// Check returns nil if the goal can be met, and otherwise says why not.
func (g Goal) Check() error {
	if err := g.Board.validate(); err != nil {
		return err
	}
	if g.Start != nil && !g.Board.contains(*g.Start) {
		return fmt.Errorf("%v is off the %v board", *g.Start, g.Board)
	}
	if why := g.Board.whyNoTour(); why != "" {
		return fmt.Errorf("the %v board has %w: %s", g.Board, ErrNoTour, why)
	}
	if why := g.Board.whyNoCycle(); g.Closed && why != "" {
		return fmt.Errorf("the %v board has %w that is closed: %s", g.Board, ErrNoTour, why)
	}
	if g.Start != nil {
		if why := g.Board.whyNoStart(*g.Start); why != "" {
			return fmt.Errorf("the %v board has %w from %v: %s", g.Board, ErrNoTour, *g.Start, why)
		}
	}
	return nil
}

const bySearch = "an exhaustive search finds none"

func (b Board) sides() (short, long int) { return min(b.Width, b.Height), max(b.Width, b.Height) }

func (b Board) whyNoTour() string {
	switch short, long := b.sides(); {
	case short == 1 && long > 1:
		return "a knight cannot move on it"
	case short == 2:
		return "a knight on it reaches only every second line"
	case short == 3 && long == 3:
		return "no move reaches the centre"
	case short == 3 && (long == 5 || long == 6), short == 4 && long == 4:
		return bySearch
	}
	return ""
}

// whyNoCycle is Schwenk's theorem, for a board that has an open tour.
func (b Board) whyNoCycle() string {
	switch short, long := b.sides(); {
	case b.Area()%2 == 1:
		return "a knight alternates colours, so a closed tour needs an even number of squares"
	case short == 4 || long == 4:
		return "with a side of 4 it would alternate outer and inner lines, and so reach only half the squares"
	case short == 3 && long == 8:
		return bySearch
	}
	return ""
}

func (b Board) whyNoStart(s Square) string {
	inner := func(side, at int) bool { return side == 4 && (at == 1 || at == 2) }
	if b.Height > b.Width {
		b, s = Board{b.Height, b.Width}, Square{s.Y, s.X}
	}
	switch {
	case b.Area()%2 == 1 && (s.X+s.Y)%2 == 1:
		return "the corners' colour has one square more, so a tour must start on that colour"
	case inner(b.Width, s.X) || inner(b.Height, s.Y):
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
		if s := g.Board.Square(int32(rng.IntN(g.Board.Area()))); g.Board.whyNoStart(s) == "" {
			return s
		}
	}
}
