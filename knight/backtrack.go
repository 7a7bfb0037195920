package knight

import (
	"cmp"
	"context"
	"slices"
)

// backtrack makes one attempt at a tour by depth-first search, trying the
// squares with the fewest exits first. An early mistake can take for ever to
// undo, so an attempt has a budget of moves and the next starts afresh.
func backtrack(ctx context.Context, goal Goal, rng Rand) []int32 {
	b, start := goal.Board, goal.drawStart(rng)
	p := newPath(b)
	p.restart(p.origin(goal, start))
	untried := []choices{p.ranked(goal.Closed, rng)} // for each square of the path
	for moves := int64(0); !p.done(goal.Closed); moves++ {
		top := &untried[len(untried)-1]
		switch {
		case moves > 20_000+4*int64(b.Area()), moves%4096 == 0 && ctx.Err() != nil, top.n == 0 && len(untried) == 1:
			return p.squares
		case top.n == 0:
			p.pop()
			untried = untried[:len(untried)-1]
		default:
			top.n--
			p.push(top.squares[top.n])
			untried = append(untried, p.ranked(goal.Closed, rng))
		}
	}
	return turned(p.squares, b.index(start))
}

// choices is a stack of squares to try.
type choices struct {
	squares [8]int32
	n       int8
}

// ranked returns the moves worth trying from the end, the best on top.
func (p *path) ranked(closed bool, rng Rand) (c choices) {
	free := p.onward(&c.squares)
	stranded := func(sq int32) bool { return p.exits[sq] == 0 }
	if len(p.squares) < p.Area()-1 && slices.ContainsFunc(free, stranded) {
		return choices{} // that square can be entered only now, and never left
	}
	if closed && stranded(p.squares[0]) {
		return choices{}
	}
	for i := range free {
		j := rng.IntN(i + 1)
		free[i], free[j] = free[j], free[i]
	}
	// Of equal squares, the one farther from the centre goes first: the knight
	// then works its way inwards, and leaves no island behind.
	centre := Square{p.Width / 2, p.Height / 2}
	remoteness := func(sq int32) int64 {
		if p.Area() <= 36 {
			return 0
		}
		return distance(p.Square(sq), centre)
	}
	slices.SortStableFunc(free, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.exits[b], p.exits[a]), cmp.Compare(remoteness(a), remoteness(b)))
	})
	c.n = int8(len(free))
	return c
}

func (p *path) pop() {
	sq := p.end()
	p.squares = p.squares[:len(p.squares)-1]
	p.place[sq] = unvisited
	var buf [8]int32
	for _, next := range p.neighbours(sq, &buf) {
		p.exits[next]++
	}
}
