package knight

import (
	"cmp"
	"context"
	"slices"
)

// backtrack makes one attempt at a tour by depth-first search, and returns the
// walk as far as it got. It tries the squares with the fewest exits first. An
// early mistake can take for ever to undo, so an attempt has a budget of steps,
// and the next starts afresh.
func backtrack(ctx context.Context, goal Goal, rng Rand) []int32 {
	const stepsBetweenChecks = 4096
	budget := 20_000 + 4*int64(goal.Board.Area())

	start := goal.drawStart(rng)
	p := newPath(goal, start)

	// untried has an entry for each square of the path. It stands in for
	// recursion, which would go as deep as the board is large.
	untried := []choices{p.choices(goal, rng)}
	for steps := int64(0); !p.meets(goal); steps++ {
		cancelled := steps%stepsBetweenChecks == 0 && ctx.Err() != nil
		if steps > budget || cancelled {
			return p.squares
		}
		here := &untried[len(untried)-1]
		switch {
		case here.left > 0:
			p.push(here.take())
			untried = append(untried, p.choices(goal, rng))
		case len(untried) > 1:
			p.pop()
			untried = untried[:len(untried)-1]
		default:
			return p.squares // Every move from the start has failed.
		}
	}
	return p.tourFrom(start)
}

// choices is a stack of squares to try, with the best on top.
type choices struct {
	squares squareBuffer
	left    int8
}

func (c *choices) take() int32 {
	c.left--
	return c.squares[c.left]
}

// choices returns the moves from the end that are worth trying.
func (p *path) choices(goal Goal, rng Rand) choices {
	var c choices
	free := p.onward(&c.squares)
	if p.doomed(goal, free) {
		return choices{}
	}
	// The sort is stable, so a shuffle before it breaks its ties at random.
	for i := range free {
		j := rng.IntN(i + 1)
		free[i], free[j] = free[j], free[i]
	}
	slices.SortStableFunc(free, p.worseFirst)
	c.left = int8(len(free))
	return c
}

// doomed reports whether the path plainly cannot become a tour. free lists the
// squares that it can move to.
func (p *path) doomed(goal Goal, free []int32) bool {
	noExit := func(sq int32) bool { return p.exits[sq] == 0 }

	// A closed tour must come back to its start by way of an unvisited square.
	if goal.Closed && noExit(p.squares[0]) {
		return true
	}
	// A neighbour with no exit can be entered only now and never left, which is
	// right only for the last square.
	lastMove := len(p.squares) >= p.Area()-1
	return !lastMove && slices.ContainsFunc(free, noExit)
}

// worseFirst orders two squares. The one with fewer exits is better. Of equal
// squares on all but a small board, the one farther from the centre is better:
// the knight then works its way inwards, and leaves no island behind.
func (p *path) worseFirst(a, b int32) int {
	const maxAreaForRandomTies = 36
	if p.exits[a] != p.exits[b] || p.Area() <= maxAreaForRandomTies {
		return cmp.Compare(p.exits[b], p.exits[a])
	}
	distanceA := squaredDistance(p.Square(a), p.centre())
	distanceB := squaredDistance(p.Square(b), p.centre())
	return cmp.Compare(distanceA, distanceB)
}
