package knight

import (
	"context"
	"math/bits"
	"slices"
)

// mix blurs the tile pattern of a tour. Swaps all over the board break the tour
// into many cycles, and further swaps merge them again. A few small cycles have
// no move to merge by; stirring their surroundings gives them another chance.
//
// The ends of an open tour stay where they are. A board too narrow for the
// cycles to meet again keeps the tour that it had.
func (l *links) mix(ctx context.Context, passes int, rng Rand) {
	const maxRounds = 200
	m := &mixer{l, newGraph(l.Board), make([]int32, l.Area()), nil, rng}
	unmixed := slices.Clone(l.at)
	for pass := 0; pass < passes && ctx.Err() == nil; pass++ {
		for sq := range int32(l.Area()) {
			m.stir(sq)
		}
	}
	for round := 0; round < maxRounds && ctx.Err() == nil; round++ {
		if m.reunite() {
			return
		}
	}
	l.at = unmixed
}

type mixer struct {
	links  *links
	graph  *graph
	cycle  []int32 // each square's cycle, from 1
	joined forest  // of the cycles
	rng    Rand
}

// stir tries one of the swaps that a's parallel moves offer, at random.
func (m *mixer) stir(a int32) {
	l := m.links
	own, open := l.at[a], m.graph.legal[a]&^l.at[a]
	var offered uint64 // bit 8*across + along; found without a branch, which would be a coin toss
	for across, offset := range &l.offset {
		mask := -(open >> across & 1)
		offered |= uint64(own&mask&l.at[a+offset&int32(int8(mask))]) << (8 * across)
	}
	if offered == 0 {
		return
	}
	for range m.rng.IntN(bits.OnesCount64(offered)) {
		offered &= offered - 1
	}
	s := swap{a, bits.TrailingZeros64(offered) % 8, bits.TrailingZeros64(offered) / 8}
	if s.along != s.across^4 && l.at[a+l.offset[s.along]]>>s.across&1 == 0 {
		l.swap(s)
	}
}

// label numbers the cycles and returns the longest.
func (m *mixer) label() (longest int32) {
	l, most := m.links, 0
	clear(m.cycle)
	m.joined = append(m.joined[:0], 0)
	for first := range int32(l.Area()) {
		if m.cycle[first] != 0 {
			continue
		}
		id, size := int32(len(m.joined)), 0
		m.joined = append(m.joined, id)
		m.cycle[first] = id
		for way := l.at[first]; way != 0; way &= way - 1 { // an open path needs both ways
			for sq, out := first, way&-way; out != 0; size++ {
				if sq += l.offset[bits.TrailingZeros8(out)]; m.cycle[sq] != 0 {
					break
				}
				m.cycle[sq] = id
				out = l.at[sq] ^ bits.RotateLeft8(out, 4)
			}
		}
		if size >= most {
			longest, most = id, size
		}
	}
	return longest
}

// reunite merges what cycles it can and reports whether one is left. If not,
// it stirs the board where the strays touch another cycle.
func (m *mixer) reunite() bool {
	longest := m.label()
	cycles := len(m.joined) - 1
	m.eachContact(longest, func(a, c int32, across int) {
		if _, ok := m.links.merge(a, across); ok {
			m.joined.unite(m.cycle[a], m.cycle[c])
			cycles--
		}
	})
	if cycles > 1 {
		m.eachContact(longest, func(_, c int32, _ int) {
			if m.rng.IntN(4) == 0 {
				m.stir(c)
			}
		})
	}
	return cycles == 1
}

// eachContact visits the moves from a square that is not joined to the longest
// cycle to a square on another cycle.
func (m *mixer) eachContact(longest int32, visit func(a, c int32, across int)) {
	for i, id := range m.cycle {
		if id == longest || m.joined.find(id) == m.joined.find(longest) {
			continue
		}
		a := int32(i)
		for open := m.graph.legal[a]; open != 0; open &= open - 1 {
			across := bits.TrailingZeros8(open)
			if c := a + m.links.offset[across]; m.cycle[c] != id && m.joined.find(m.cycle[c]) != m.joined.find(id) {
				visit(a, c, across)
			}
		}
	}
}
