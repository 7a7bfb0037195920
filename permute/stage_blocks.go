// Frozen: this file defines the stage "blocks" of docs/format.md.

package permute

import (
	"context"

	"example.com/scramble/knight"
)

// Up to maxPoolTours blocks have a tour each. More than that draw from a pool
// of that many, which is small enough to stay in the processor's cache.
const (
	maxPoolTours   = 1024
	maxPoolSquares = 1 << 20 // in all the tours of a pool
)

// blocksStage moves the pixels inside each block along a tour of the block:
// out[i] = in[tour[i]], with the block's pixels numbered row by row.
func blocksStage(_ context.Context, s setting) ([]move, Part, error) {
	var m blockMove
	var shown Part
	for _, r := range regions(s.size, s.scheme.Block()) {
		rng := s.stream(r.number)
		pool := newTourPool(s, r, rng)
		choice := pool.deal(r.grid.Area(), rng)
		m = append(m, newRegionMove(r, s.size, arrangement{orders: pool.tours, choice: choice}))

		if !pool.shuffles && r.number == 0 {
			shown = Part{Stage: s.name, Tour: knight.Walk{Board: r.shape, Squares: pool.tours[choice[0]]}}
		}
	}
	return []move{m}, shown, nil
}

// A tourPool is the tours that the blocks of one region share.
type tourPool struct {
	tours    [][]int32
	inTurn   bool // the blocks take the tours in turn, and not at random
	shuffles bool // the shape has no tour, so keyed shuffles stand in
}

func newTourPool(s setting, r region, rng stream) tourPool {
	if given := s.key.toursOf(r.shape); given != nil {
		if s.scheme.sameTour {
			given = given[:1]
		}
		return tourPool{tours: given, inTurn: true}
	}

	blocks := r.grid.Area()
	size := max(1, min(blocks, maxPoolTours, maxPoolSquares/r.shape.Area()))
	if s.scheme.sameTour {
		size = 1
	}
	pool := tourPool{inTurn: size == blocks || s.scheme.sameTour}

	family, err := knight.Family(r.shape, size, rng)
	if err == nil {
		pool.tours = family
		return pool
	}
	pool.shuffles = true
	for range size {
		pool.tours = append(pool.tours, rng.shuffled(r.shape.Area()))
	}
	return pool
}

// deal returns, for each block, the number of the tour that it takes.
func (p tourPool) deal(blocks int, rng stream) []int32 {
	choice := make([]int32, blocks)
	for block := range choice {
		if p.inTurn {
			choice[block] = int32(block % len(p.tours))
		} else {
			choice[block] = int32(rng.IntN(len(p.tours)))
		}
	}
	return choice
}
