package knight

import (
	"context"
	"slices"
)

// warnsdorff makes one attempt at a tour: always move to the square with the
// fewest exits. At a dead end, rotate the path so that its end drifts towards
// a square that is still unvisited or, to close a tour, towards its start.
func warnsdorff(ctx context.Context, goal Goal, rng Rand) []int32 {
	b, start := goal.Board, goal.drawStart(rng)
	if short, long := b.sides(); short < 5 && long > 12 {
		// The rule leaves itself no way back along a narrow board. There it
		// tours a core, and strips extend that.
		return collect(b, build(b, start, rng).from(start, rng))
	}
	p := newPath(b)
	p.restart(p.origin(goal, start))
	var buf [8]int32
	for rotations := 0; !p.done(goal.Closed); {
		if free := p.onward(&buf); len(free) > 0 {
			p.push(pick(p.preferred(free), rng))
			continue
		}
		rotations++
		if rotations > 200+20*(b.Width+b.Height) || ctx.Err() != nil || !p.rotateTowards(p.target(), rng) {
			return p.squares
		}
	}
	return turned(p.squares, b.index(start))
}

// origin is where a search sets off. A closed tour can be turned to any start
// afterwards, and closes most easily in the centre, where walks tend to end.
func (p *path) origin(goal Goal, start Square) int32 {
	if goal.Closed {
		start = Square{p.Width / 2, p.Height / 2}
	}
	return p.index(start)
}

// turned returns a closed tour read from start. It leaves any other tour, which
// begins there already, as it is.
func turned(tour []int32, start int32) []int32 {
	at := slices.Index(tour, start)
	return slices.Concat(tour[at:], tour[:at])
}

// preferred applies Warnsdorff's rule. Random ties complete 98% of walks on 8×8
// but 0.1% on 256×256, so a large board breaks ties away from the centre.
func (p *path) preferred(free []int32) []int32 {
	free = p.tightest(free)
	if p.Area() <= 400 || len(free) == 1 {
		return free
	}
	centre := Square{p.Width / 2, p.Height / 2}
	return least(free, func(sq int32) int64 { return -distance(p.Square(sq), centre) })
}

func (p *path) target() Square {
	if sq := slices.Index(p.place, unvisited); sq >= 0 {
		return p.Square(int32(sq))
	}
	return p.Square(p.squares[0])
}

// rotateTowards makes the rotation that brings the end nearest to target, or
// half the time any, so as not to go round in circles.
func (p *path) rotateTowards(target Square, rng Rand) bool {
	var buf [8]int32
	pivots := p.pivots(&buf)
	if len(pivots) == 0 {
		return false
	}
	if rng.IntN(2) == 0 {
		pivots = least(pivots, func(pivot int32) int64 {
			return distance(p.Square(p.squares[p.place[pivot]+1]), target)
		})
	}
	p.rotate(pick(pivots, rng))
	return true
}

// distance is squared.
func distance(s, t Square) int64 {
	dx, dy := int64(s.X-t.X), int64(s.Y-t.Y)
	return dx*dx + dy*dy
}
