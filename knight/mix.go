package knight

import (
	"context"
	"math/bits"
	"slices"
)

// tiled makes a tour as [Tiled] does, and mixes it if the search asks for that.
func (s Search) tiled(ctx context.Context, goal Goal, rng Rand) []int32 {
	start := goal.drawStart(rng)
	tour := layTour(goal.Board, start, rng)
	if s.Mix > 0 {
		newMixer(tour, rng).mix(ctx, s.Mix)
	}
	return tour.squaresFrom(start, rng)
}

// A mixer blurs the pattern that tiles leave in a tour.
type mixer struct {
	links *links
	legal []moveSet // by square
	rng   Rand

	// Swaps break the tour into cycles. The path between the ends of an open
	// tour counts as one of them.
	cycleOf []int32 // for each square, the number of its cycle
	merged  forest  // the cycles that have become one since they were numbered
}

func newMixer(tour *links, rng Rand) *mixer {
	return &mixer{
		links:   tour,
		legal:   newGraph(tour.Board).legal,
		rng:     rng,
		cycleOf: make([]int32, tour.Area()),
	}
}

// mix makes random swaps all over the board, which break the tour into many
// cycles. Further swaps then merge those into one again.
//
// The ends of an open tour stay where they are. A board too narrow for the
// cycles to meet again keeps the tour that it had.
func (m *mixer) mix(ctx context.Context, passes int) {
	const maxRounds = 200
	unmixed := slices.Clone(m.links.at)
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		for sq := range int32(m.links.Area()) {
			m.swapAtRandom(sq)
		}
	}
	for round := 0; round < maxRounds && ctx.Err() == nil; round++ {
		if m.mergeCycles() {
			return
		}
	}
	m.links.at = unmixed
}

// swapAtRandom draws one of the swaps at square a, and makes it if it is sound.
func (m *mixer) swapAtRandom(a int32) {
	var offered swapSet
	if m.legal[a] == everyMove {
		offered = m.swapsInTheOpen(a)
	} else {
		offered = m.swapsAt(a)
	}
	if offered == 0 {
		return
	}
	along, across := offered.nth(m.rng.IntN(offered.count()))

	// The four squares must differ, and the link b–d must be a new one.
	b := a + m.links.offset[along]
	if along == opposite(across) || m.links.at[b].has(across) {
		return
	}
	m.links.apply(swap{a: a, along: along, across: across})
}

// swapsAt returns the swaps at square a: for each neighbour that it is not
// linked to, each move by which both have a link.
func (m *mixer) swapsAt(a int32) swapSet {
	var offered swapSet
	for across := range numMoves {
		if m.legal[a].has(across) && !m.links.at[a].has(across) {
			offered |= swapsOf(m.links.parallel(a, across), across)
		}
	}
	return offered
}

// swapsInTheOpen is swapsAt for a square from which every move is legal, as it
// is from nearly all. The processor cannot predict which neighbours are linked.
// So this takes all eight without a test, and strikes the linked ones out afterwards.
func (m *mixer) swapsInTheOpen(a int32) swapSet {
	at := m.links.at
	own := at[a]
	var offered swapSet
	for across, offset := range &m.links.offset {
		offered |= swapsOf(own&at[a+offset], across)
	}
	for linked := range own.all() {
		offered &^= swapsOf(everyMove, linked)
	}
	return offered
}

// A swapSet holds swaps at one square. It has a byte for each move across, and
// that byte is the set of the moves along.
type swapSet uint64

func swapsOf(along moveSet, across int) swapSet { return swapSet(along) << (numMoves * across) }

func (s swapSet) count() int { return bits.OnesCount64(uint64(s)) }

// nth returns the moves of swap n, counted from 0.
func (s swapSet) nth(n int) (along, across int) {
	for range n {
		s &= s - 1 // This clears the lowest set bit.
	}
	bit := bits.TrailingZeros64(uint64(s))
	return bit % numMoves, bit / numMoves
}
