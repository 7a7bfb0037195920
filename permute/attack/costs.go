package attack

import (
	"context"
	"math"

	"example.com/scramble/imgio"
)

// costs holds the mismatch of every piece beside every other.
type costs struct {
	pieces  int
	toRight []float32          // at a*pieces+b, the cost of b to the right of a
	below   []float32          // at a*pieces+b, the cost of b below a
	best    [sides][]bestOfTwo // for each side of each piece, its best partners
}

const (
	noPiece = -1

	// noFit is a cost above all real ones. Four of them add up without overflow.
	noFit = math.MaxFloat32 / 8
)

// A bestOfTwo remembers the two cheapest pieces that it has been offered.
type bestOfTwo struct {
	piece, runnerUp    int32
	cost, runnerUpCost float32
}

// noOffers is the bestOfTwo to start from.
var noOffers = bestOfTwo{piece: noPiece, runnerUp: noPiece, cost: noFit, runnerUpCost: noFit}

func (b *bestOfTwo) offer(piece int32, cost float32) {
	switch {
	case cost < b.cost:
		*b = bestOfTwo{piece: piece, cost: cost, runnerUp: b.piece, runnerUpCost: b.cost}
	case cost < b.runnerUpCost:
		b.runnerUp = piece
		b.runnerUpCost = cost
	}
}

func measureCosts(ctx context.Context, m *imgio.Image, g grid) (*costs, error) {
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGB, Depth: 8})
	c := &costs{pieces: g.pieces()}
	var edges [sides][]edge
	for s := range sides {
		for piece := range c.pieces {
			edges[s] = append(edges[s], readEdge(m, g.corner(piece), g.block, s))
			c.best[s] = append(c.best[s], noOffers)
		}
	}

	var err error
	c.toRight, err = c.measureSide(ctx, right, edges[right], edges[left])
	if err != nil {
		return nil, err
	}
	c.below, err = c.measureSide(ctx, down, edges[down], edges[up])
	if err != nil {
		return nil, err
	}
	return c, nil
}

// measureSide returns the table of costs for side s, given all pieces' edges on
// that side and on the opposite one. It notes the best partners of both.
func (c *costs) measureSide(ctx context.Context, s side, edges, facing []edge) ([]float32, error) {
	table := make([]float32, c.pieces*c.pieces)
	best, bestFacing := c.best[s], c.best[s.opposite()]
	for a := range c.pieces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for b := range c.pieces {
			if a == b {
				continue
			}
			cost := mismatch(edges[a], facing[b])
			table[a*c.pieces+b] = cost
			best[a].offer(int32(b), cost)
			bestFacing[b].offer(int32(a), cost)
		}
	}
	return table, nil
}

// of returns the cost of putting b on side s of a.
func (c *costs) of(a int32, s side, b int32) float32 {
	if s == left || s == up {
		a, b = b, a
	}
	if s == left || s == right {
		return c.toRight[int(a)*c.pieces+int(b)]
	}
	return c.below[int(a)*c.pieces+int(b)]
}

// ofRival returns the least cost of any piece but b on side s of a.
func (c *costs) ofRival(a int32, s side, b int32) float32 {
	best := c.best[s][a]
	if best.piece == b {
		return best.runnerUpCost
	}
	return best.cost
}

// total returns the cost of all seams when the pieces are laid in the given order.
func (c *costs) total(order []int32, g grid) float64 {
	var sum float64
	for place, piece := range order {
		if (place+1)%g.columns != 0 {
			sum += float64(c.of(piece, right, order[place+1]))
		}
		if place+g.columns < len(order) {
			sum += float64(c.of(piece, down, order[place+g.columns]))
		}
	}
	return sum
}
