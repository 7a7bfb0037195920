package knight

import (
	"context"
	"math"
	"slices"
)

// warnsdorff makes one attempt at a tour, and returns the walk as far as it got.
// It always moves to the square with the fewest exits. At a dead end it rotates
// the path, so that the end drifts to where the walk can go on.
func warnsdorff(ctx context.Context, goal Goal, rng Rand) []int32 {
	short, long := goal.Board.sides()
	if short <= 4 && long > 12 {
		// The rule leaves itself no way back along a narrow board. Tiled uses the
		// rule on a core there, and extends that by strips.
		return tiledSquares(goal, rng)
	}

	start := goal.drawStart(rng)
	p := newPath(goal, start)
	rotationsLeft := 200 + 20*(short+long) // The end may have to cross the board.
	var buf squareBuffer
	for !p.meets(goal) {
		if free := p.onward(&buf); len(free) > 0 {
			p.push(anyOf(p.preferred(free), rng))
			continue
		}
		pivots := p.pivots(&buf)
		if len(pivots) == 0 || rotationsLeft == 0 || ctx.Err() != nil {
			return p.squares
		}
		p.rotate(p.choosePivot(pivots, rng))
		rotationsLeft--
	}
	return p.tourFrom(start)
}

// preferred applies Warnsdorff's rule, and overwrites its argument. Random ties
// complete 98% of walks on 8×8 but 0.1% on 256×256, so a large board breaks ties
// away from the centre.
func (p *path) preferred(free []int32) []int32 {
	const maxAreaForRandomTies = 400
	tied := keepCheapest(free, func(sq int32) int64 { return int64(p.exits[sq]) })
	if p.Area() <= maxAreaForRandomTies || len(tied) == 1 {
		return tied
	}
	return keepCheapest(tied, func(sq int32) int64 {
		return -squaredDistance(p.Square(sq), p.centre())
	})
}

// pivots lists the neighbours of a dead end, other than the one that the knight
// came from. All of them are on the path.
func (p *path) pivots(buf *squareBuffer) []int32 {
	lastButOne := int32(len(p.squares) - 2)
	return slices.DeleteFunc(p.neighbours(p.end(), buf), func(sq int32) bool {
		return p.position[sq] == lastButOne
	})
}

// choosePivot returns the pivot that brings the end nearest to the target. Half
// the time it returns any, so as not to go round in circles.
func (p *path) choosePivot(pivots []int32, rng Rand) int32 {
	if rng.IntN(2) == 0 {
		target := p.target()
		pivots = keepCheapest(pivots, func(pivot int32) int64 {
			newEnd := p.squares[p.position[pivot]+1]
			return squaredDistance(p.Square(newEnd), target)
		})
	}
	return anyOf(pivots, rng)
}

// target returns where the end should go: to a square that is still unvisited
// or, to close a tour, to its start.
func (p *path) target() Square {
	if sq := slices.Index(p.position, unvisited); sq >= 0 {
		return p.Square(int32(sq))
	}
	return p.Square(p.squares[0])
}

// rotate joins the end to a pivot and reverses the tail after the pivot (Pósa's
// rotation). The path keeps its start and its squares, and has a new end:
//
//	start … pivot x … end   →   start … pivot end … x
func (p *path) rotate(pivot int32) {
	first := p.position[pivot] + 1
	tail := p.squares[first:]
	slices.Reverse(tail)
	for i, sq := range tail {
		p.position[sq] = first + int32(i)
	}
}

// keepCheapest returns the squares of least cost, in order. It overwrites its argument.
func keepCheapest(squares []int32, costOf func(int32) int64) []int32 {
	kept := squares[:0]
	lowest := int64(math.MaxInt64)
	for _, sq := range squares {
		cost := costOf(sq)
		if cost < lowest {
			lowest = cost
			kept = kept[:0]
		}
		if cost == lowest {
			kept = append(kept, sq)
		}
	}
	return kept
}

// anyOf returns a random one of the squares, with no draw if there is no choice.
func anyOf(squares []int32, rng Rand) int32 {
	chosen := 0
	if len(squares) > 1 {
		chosen = rng.IntN(len(squares))
	}
	return squares[chosen]
}
