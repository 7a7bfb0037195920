package knight

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync/atomic"

	"example.com/scramble/internal/parallel"
)

// maxCountArea is the largest board that Count takes: 6×7 has 780 million tours.
const maxCountArea = 40

// Count returns the number of directed tours, closed ones included, or, if
// closed is set, the number of undirected closed tours. It enumerates them, so
// it refuses a board of more than 40 squares unless the answer is 0.
func Count(ctx context.Context, b Board, closed bool) (int64, error) {
	err := Goal{Board: b, Closed: closed}.Check()
	if errors.Is(err, ErrNoTour) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	if b.Area() > maxCountArea {
		return 0, fmt.Errorf("the %v board has too many tours to count: the limit is %d squares", b, maxCountArea)
	}
	if closed {
		// Every cycle passes the corner, once in each direction.
		const corner = 0
		return countFrom(ctx, b, corner, closed) / 2, ctx.Err()
	}
	return countDirected(ctx, b), ctx.Err()
}

// countDirected adds up the tours from every start. A square's mirror images
// begin as many tours as it does, so the upper left quarter of the board will do.
func countDirected(ctx context.Context, b Board) int64 {
	var starts []Square
	for y := range (b.Height + 1) / 2 {
		for x := range (b.Width + 1) / 2 {
			if start := (Square{X: x, Y: y}); b.whyNoStart(start) == "" {
				starts = append(starts, start)
			}
		}
	}
	var total atomic.Int64
	parallel.Each(0, len(starts), func(i int) {
		start := starts[i]
		images := mirrorImages(start.X, b.Width) * mirrorImages(start.Y, b.Height)
		total.Add(images * countFrom(ctx, b, b.index(start), false))
	})
	return total.Load()
}

// mirrorImages returns how many lines of a side a line stands for.
func mirrorImages(line, side int) int64 {
	if line == side-1-line {
		return 1
	}
	return 2
}

// A squareSet has bit i set if it holds the square with index i.
type squareSet uint64

// first returns the lowest index. The set must not be empty.
func (s squareSet) first() int { return bits.TrailingZeros64(uint64(s)) }

// rest returns the set without its first square.
func (s squareSet) rest() squareSet { return s & (s - 1) }

func (s squareSet) atMostOne() bool { return s.rest() == 0 }

// A counter enumerates the tours of one board.
type counter struct {
	ctx        context.Context
	neighbours [wordBits]squareSet // by square
}

// countFrom counts the tours that begin at start.
func countFrom(ctx context.Context, b Board, start int32, closed bool) int64 {
	c := &counter{ctx: ctx}
	g := newGraph(b)
	var buf squareBuffer
	for sq := range int32(b.Area()) {
		for _, next := range g.neighbours(sq, &buf) {
			c.neighbours[sq] |= 1 << next
		}
	}
	all := squareSet(firstSquares(b.Area()))
	ends := all
	if closed {
		ends = c.neighbours[start]
	}
	return c.completions(int(start), all&^(1<<start), ends)
}

// completions counts the ways to go on from sq, visit all of free, and stop on
// one of ends. It is the plain recursion, a sum over the free neighbours, with
// one trick that prunes it. A neighbour with at most one other exit is urgent: it
// can be entered and left only by way of sq, so it must come next or last.
func (c *counter) completions(sq int, free, ends squareSet) int64 {
	// At this depth the context is asked many times a second, at no cost to speak of.
	const freeWhenAsking = 24

	if free == 0 {
		return int64(ends >> sq & 1)
	}
	if free&ends == 0 {
		return 0
	}
	if bits.OnesCount64(uint64(free)) == freeWhenAsking && c.ctx.Err() != nil {
		return 0
	}

	open := c.neighbours[sq] & free
	var urgent squareSet
	for s := open; s != 0; s = s.rest() {
		exits := c.neighbours[s.first()] & free
		if exits.atMostOne() {
			urgent |= s &^ s.rest()
		}
	}

	var total int64
	for s := open; s != 0; s = s.rest() {
		next := s &^ s.rest()
		passedOver := urgent &^ next
		switch {
		case passedOver == 0:
			total += c.completions(s.first(), free&^next, ends)
		case passedOver.atMostOne():
			total += c.completions(s.first(), free&^next, ends&passedOver)
		}
	}
	return total
}
