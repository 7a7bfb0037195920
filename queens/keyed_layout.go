// This file is part of the scramble file format: docs/format.md describes it
// draw for draw.

package queens

// Layout returns a random solution for n queens, in time linear in n, by the
// method of Sosic and Gu. For n of 2 or 3 the error wraps [ErrNoSolution].
//
// Queens up to seven rows apart mostly stand an eleventh of the board apart, also
// round its edge. Rows of an image that turn by nearly the same amount would keep
// pixels of one block together, which shows as correlation in a narrow image.
func Layout(n int, rng Rand) (Placement, error) {
	if err := checkSize(n); err != nil {
		return nil, err
	}
	for {
		b := newBoard(greedy(n, n/11, rng))
		s := newSwapper(b)
		for step := 0; step < swapSteps(n) && b.conflicts > 0; step++ {
			s.step(rng)
		}
		if b.conflicts == 0 {
			return b.Placement, nil
		}
	}
}

// swapSteps is how long a trial of swaps lasts. A small board soon reaches a
// placement that no swap improves, and a large one needs a few thousand swaps
// whatever its size.
func swapSteps(n int) int { return 20 * min(n, 100_000) }

// greedy shuffles the columns, then gives each row the first remaining column
// whose diagonals are free. Only the last few rows find none and settle for a
// conflict. Shuffling first lets the search read the columns in order, and
// with a bit for each diagonal millions of queens stay in the cache.
//
// It prefers a column that lies at least gap from those of the rows just above.
func greedy(n, gap int, rng Rand) Placement {
	const maxLooks, nearRows = 256, 7
	p := make(Placement, n)
	for i := range p {
		j := rng.IntN(i + 1)
		p[i] = p[j]
		p[j] = i
	}
	rising, falling := newBitset(2*n), newBitset(2*n)
	for row := range p {
		rest := p[row:min(row+maxLooks, n)]
		chosen := -1
		for i, col := range rest {
			if rising.bit(row+col)|falling.bit(row-col+n) != 0 {
				continue
			}
			if gap == 0 || apart(col, p[max(row-nearRows, 0):row], gap, n) {
				chosen = i
				break
			}
			if chosen < 0 {
				chosen = i
			}
		}
		chosen = max(chosen, 0)
		rest[0], rest[chosen] = rest[chosen], rest[0]
		rising.set(row + p[row])
		falling.set(row - p[row] + n)
	}
	return p
}

func apart(col int, others []int, gap, n int) bool {
	for _, other := range others {
		if d := max(col-other, other-col); d < gap || n-d < gap {
			return false
		}
	}
	return true
}

type bitset []uint64

func newBitset(n int) bitset      { return make(bitset, n/64+1) }
func (s bitset) bit(i int) uint64 { return s[i>>6] >> (i & 63) & 1 }
func (s bitset) set(i int)        { s[i>>6] |= 1 << (i & 63) }

// A swapper removes conflicts by exchanging the columns of two queens, on a
// board where no two share a column.
type swapper struct {
	*board
	suspects []int // rows; every conflict involves one of them
	turn     int
}

func newSwapper(b *board) *swapper {
	s := &swapper{board: b}
	for row := range b.Placement {
		if b.attackers(row) > 0 {
			s.suspects = append(s.suspects, row)
		}
	}
	return s
}

// nextAttacked takes the suspects in turn, and drops those that are safe. The
// board must have a conflict.
func (s *swapper) nextAttacked() int {
	for {
		if s.turn >= len(s.suspects) {
			s.turn = 0
		}
		if row := s.suspects[s.turn]; s.attackers(row) > 0 {
			s.turn++
			return row
		}
		last := len(s.suspects) - 1
		s.suspects[s.turn], s.suspects = s.suspects[last], s.suspects[:last]
	}
}

// step swaps an attacked queen with a random one if that lowers the conflicts.
func (s *swapper) step(rng Rand) Step {
	row, other := s.nextAttacked(), rng.IntN(len(s.Placement))
	from, to := s.Placement[row], s.Placement[other]
	// Each sum also counts one queen in each column. Two queens that attack each
	// other do so after the swap too, and that must not count as a gain.
	before, after := s.onLines(row, from)+s.onLines(other, to)-4, s.onLines(row, to)+s.onLines(other, from)
	if rows, columns := row-other, from-to; rows == columns || rows == -columns {
		before -= 2
	}
	if after < before {
		s.swap(row, other)
		s.suspects = append(s.suspects, other)
	}
	return Step{Row: row, From: from, To: to, Partner: other, Accepted: after < before}
}
