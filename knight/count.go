package knight

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"
)

// maxCountArea is the largest board that Count takes: 6×7 has 780 million tours.
const maxCountArea = 40

// Count returns the number of directed tours, closed ones included, or, if
// closed is set, the number of undirected closed tours. It enumerates them, so
// it refuses a board of more than 40 squares unless the answer is 0.
func Count(ctx context.Context, b Board, closed bool) (int64, error) {
	if err := (Goal{Board: b, Closed: closed}).Check(); errors.Is(err, ErrNoTour) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if b.Area() > maxCountArea {
		return 0, fmt.Errorf("the %v board has too many tours to count: the limit is %d squares", b, maxCountArea)
	}
	if closed {
		// Every cycle passes the corner, once in each direction.
		return countFrom(ctx, b, 0, true) / 2, ctx.Err()
	}
	// Mirror images have as many tours, so a quarter of the starts will do.
	images := func(at, side int) int64 { return int64(min(side-2*at, 2)) }
	var total atomic.Int64
	var wg sync.WaitGroup
	for y := range (b.Height + 1) / 2 {
		for x := range (b.Width + 1) / 2 {
			if s := (Square{x, y}); b.whyNoStart(s) == "" {
				wg.Go(func() {
					total.Add(images(x, b.Width) * images(y, b.Height) * countFrom(ctx, b, b.index(s), false))
				})
			}
		}
	}
	wg.Wait()
	return total.Load(), ctx.Err()
}

type counter struct {
	ctx   context.Context
	reach [64]uint64 // each square's neighbours
}

// countFrom counts the tours that begin at start.
func countFrom(ctx context.Context, b Board, start int32, closed bool) int64 {
	c, g := &counter{ctx: ctx}, newGraph(b)
	var buf [8]int32
	for sq := range int32(b.Area()) {
		for _, next := range g.neighbours(sq, &buf) {
			c.reach[sq] |= 1 << next
		}
	}
	ends := ^uint64(0)
	if closed {
		ends = c.reach[start]
	}
	return c.completions(int(start), ^uint64(0)>>(64-b.Area())&^(1<<start), ends)
}

// completions counts the ways to visit all of free from sq and stop on one of ends.
func (c *counter) completions(sq int, free, ends uint64) (n int64) {
	switch {
	case free == 0:
		return int64(ends >> sq & 1)
	case free&ends == 0, bits.OnesCount64(free) == 24 && c.ctx.Err() != nil:
		return 0
	}
	// A neighbour with at most one other exit must come next or last.
	var urgent uint64
	for open := c.reach[sq] & free; open != 0; open &= open - 1 {
		if exits := c.reach[bits.TrailingZeros64(open)] & free; exits&(exits-1) == 0 {
			urgent |= open & -open
		}
	}
	for open := c.reach[sq] & free; open != 0; open &= open - 1 {
		next := open & -open
		if last := urgent &^ next; last == 0 {
			n += c.completions(bits.TrailingZeros64(next), free^next, ends)
		} else if last&(last-1) == 0 {
			n += c.completions(bits.TrailingZeros64(next), free^next, ends&last)
		}
	}
	return n
}
