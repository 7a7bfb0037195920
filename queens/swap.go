package queens

// The method of Sosic and Gu keeps one queen in each column. It starts from a
// greedy placement with few conflicts, and removes those by swapping columns.

// greedyPlacement shuffles the columns, and then gives each row the first
// remaining column whose diagonals are free. Only the last few rows find none and
// settle for a conflict.
//
// Sosic and Gu draw each column that they try. Shuffling first lets the search
// read the columns in order, and with a bit for each diagonal, millions of queens
// stay in the processor's cache.
func greedyPlacement(n int, rng Rand) Placement {
	const maxLooks = 256 // for each row

	p := make(Placement, n)
	for col := range p {
		row := rng.IntN(col + 1)
		p[col] = p[row]
		p[row] = col
	}
	rising := newBitset(2 * n)
	falling := newBitset(2 * n)
	for row := range p {
		remaining := p[row:min(row+maxLooks, n)]
		for i, col := range remaining {
			// One test of both bits is faster than two that cannot be predicted.
			taken := rising.bit(row+col) | falling.bit(row-col+n)
			if taken == 0 {
				remaining[0], remaining[i] = remaining[i], remaining[0]
				break
			}
		}
		rising.set(row + p[row])
		falling.set(row - p[row] + n)
	}
	return p
}

// A bitset holds small numbers, 64 to a word.
type bitset []uint64

func newBitset(n int) bitset { return make(bitset, n/64+1) }

// bit returns 1 if the set holds i, and otherwise 0.
func (s bitset) bit(i int) uint64 { return s[uint(i)/64] >> (uint(i) % 64) & 1 }

func (s bitset) set(i int) { s[uint(i)/64] |= 1 << (uint(i) % 64) }

// A swapper removes conflicts by exchanging the columns of two queens, on a
// board where no two share a column.
type swapper struct {
	*board
	suspects []int // rows; every conflict involves one of them
	turn     int   // the index of the next suspect
}

func newSwapper(b *board) *swapper {
	s := &swapper{board: b}
	for row := range b.queens {
		if b.attackers(row) > 0 {
			s.suspects = append(s.suspects, row)
		}
	}
	return s
}

// step swaps an attacked queen with a random one if that lowers the conflicts.
// The board must have a conflict.
func (s *swapper) step(rng Rand) Step {
	row := s.nextAttacked()
	partner := rng.IntN(s.size())
	from := s.queens[row]
	to := s.queens[partner]
	accepted := s.swapHelps(row, partner)
	if accepted {
		s.move(row, to)
		s.move(partner, from)
		s.suspects = append(s.suspects, partner)
	}
	return Step{Row: row, From: from, To: to, Partner: partner, Accepted: accepted}
}

// nextAttacked takes the suspects in turn, and drops those that are safe.
func (s *swapper) nextAttacked() int {
	for {
		if s.turn >= len(s.suspects) {
			s.turn = 0
		}
		row := s.suspects[s.turn]
		if s.attackers(row) > 0 {
			s.turn++
			return row
		}
		last := len(s.suspects) - 1
		s.suspects[s.turn] = s.suspects[last]
		s.suspects = s.suspects[:last]
	}
}

// swapHelps reports whether a swap of two rows' columns would lower the conflicts.
// The plain way is to swap, compare and swap back. Most swaps do not help, so this
// reads the answer from the counts and moves nothing.
func (s *swapper) swapHelps(row, partner int) bool {
	from := s.queens[row]
	to := s.queens[partner]
	before := s.attackers(row) + s.attackers(partner)

	// Each new column still holds the queen that is about to leave it.
	after := (s.onLines(row, to) - 1) + (s.onLines(partner, from) - 1)

	// Two queens on one diagonal share one after the swap too. Their conflict is
	// twice in before and not in after, and must not count as a gain.
	rowsApart := row - partner
	columnsApart := from - to
	if rowsApart == columnsApart || rowsApart == -columnsApart {
		before -= 2
	}
	return after < before
}
