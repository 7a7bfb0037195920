// This file is part of the scramble file format: docs/format.md describes it
// draw for draw.

package queens

// Layout returns a random solution for n queens, in time linear in n, by the
// method of Sosic and Gu. For n of 2 or 3 the error wraps [ErrNoSolution].
func Layout(n int, rng Rand) (Placement, error) {
	if err := checkSize(n); err != nil {
		return nil, err
	}
	for {
		b := newBoard(greedy(n, rng))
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
func greedy(n int, rng Rand) Placement {
	const maxLooks = 256
	p := make(Placement, n)
	for i := range p {
		j := rng.IntN(i + 1)
		p[i] = p[j]
		p[j] = i
	}
	rising, falling := newBitset(2*n), newBitset(2*n)
	for row := range p {
		rest := p[row:min(row+maxLooks, n)]
		for i, col := range rest {
			if rising.bit(row+col)|falling.bit(row-col+n) == 0 {
				rest[0], rest[i] = col, rest[0]
				break
			}
		}
		rising.set(row + p[row])
		falling.set(row - p[row] + n)
	}
	return p
}

type bitset []uint64

func newBitset(n int) bitset      { return make(bitset, n/64+1) }
func (s bitset) bit(i int) uint64 { return s[i>>6] >> (i & 63) & 1 }
func (s bitset) set(i int)        { s[i>>6] |= 1 << (i & 63) }

// A swapper removes conflicts by exchanging the columns of two queens.
type swapper struct {
	*board
	suspects []int // a queue of rows; every conflict involves one of them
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

// step swaps the next attacked queen with a random one, and keeps the swap if
// it lowers the conflicts. The board must have a conflict.
func (s *swapper) step(rng Rand) Step {
	for s.attackers(s.suspects[0]) == 0 {
		s.suspects = s.suspects[1:]
	}
	row, other := s.suspects[0], rng.IntN(len(s.Placement))
	s.suspects = append(s.suspects[1:], row)
	step := Step{Row: row, From: s.Placement[row], To: s.Placement[other], Partner: other}
	before := s.conflicts
	s.swap(row, other)
	if step.Accepted = s.conflicts < before; step.Accepted {
		s.suspects = append(s.suspects, other)
	} else {
		s.swap(row, other)
	}
	return step
}
