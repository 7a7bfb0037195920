package knight

import "iter"

// noCycle marks a square that is not numbered yet. Cycles count from 1.
const noCycle = 0

// mergeCycles merges what cycles it can, and reports whether only one is left.
// A few small cycles have no parallel link to merge by. It makes random swaps
// beside those, which gives them another chance in the next round.
func (m *mixer) mergeCycles() bool {
	const swapOneContactIn = 4

	cycles, longest := m.numberCycles()
	m.merged = newForest(int(cycles) + 1)
	for a, across := range m.contacts(longest) {
		parallel := m.links.parallel(a, across)
		if parallel == 0 {
			continue
		}
		m.links.apply(swap{a: a, along: parallel.lowest(), across: across})
		c := a + m.links.offset[across]
		m.merged.unite(m.cycleOf[a], m.cycleOf[c])
		cycles--
	}
	if cycles == 1 {
		return true
	}
	for a, across := range m.contacts(longest) {
		if m.rng.IntN(swapOneContactIn) == 0 {
			m.swapAtRandom(a + m.links.offset[across])
		}
	}
	return false
}

// numberCycles fills cycleOf. It returns how many cycles there are, and the
// number of the longest.
func (m *mixer) numberCycles() (cycles, longest int32) {
	clear(m.cycleOf)
	longestLength := 0
	for first := range int32(len(m.cycleOf)) {
		if m.cycleOf[first] != noCycle {
			continue
		}
		cycles++
		m.cycleOf[first] = cycles

		// One way leads all round a cycle, but an open path needs both.
		length := 0
		for move := range m.links.at[first].all() {
			length += m.numberFrom(first, only(move))
		}
		if length >= longestLength {
			longest = cycles
			longestLength = length
		}
	}
	return cycles, longest
}

// numberFrom leaves sq by the link in onward, and gives the number of sq to each
// square up to an end or a numbered square. It returns how many those were.
func (m *mixer) numberFrom(sq int32, onward moveSet) int {
	number := m.cycleOf[sq]
	length := 0
	for onward != 0 {
		sq += m.links.offset[onward.lowest()]
		if m.cycleOf[sq] != noCycle {
			break
		}
		m.cycleOf[sq] = number
		length++
		onward = m.links.at[sq] &^ onward.opposites()
	}
	return length
}

// contacts yields each square and move that lead from one cycle to another. It
// skips the squares of the longest cycle, which are most of the board, since each
// of their contacts is also found from the other side.
func (m *mixer) contacts(longest int32) iter.Seq2[int32, int] {
	return func(yield func(int32, int) bool) {
		for index, cycle := range m.cycleOf {
			if m.sameCycle(cycle, longest) {
				continue
			}
			a := int32(index)
			for across := range m.legal[a].all() {
				neighbour := a + m.links.offset[across]
				if m.sameCycle(cycle, m.cycleOf[neighbour]) {
					continue
				}
				if !yield(a, across) {
					return
				}
			}
		}
	}
}

// sameCycle reports whether two numbers stand for one cycle, after the merges so far.
func (m *mixer) sameCycle(a, b int32) bool {
	return a == b || m.merged.find(a) == m.merged.find(b)
}
