package queens

import "math"

// none stands in a [Step] for a row or a column that the step does not have.
const none = -1

// randomPlacement puts each queen on a random column of its row.
func randomPlacement(n int, rng Rand) Placement {
	p := make(Placement, n)
	for row := range p {
		p[row] = rng.IntN(n)
	}
	return p
}

// minConflictsStep moves a most-conflicted queen to its least-conflicted column,
// which may be where it stands. Ties fall at random: always taking the first soon
// goes round in circles, and solves 9% of 8×8 boards instead of 78%.
func (b *board) minConflictsStep(rng Rand) Step {
	row := argmin(b.size(), rng, func(row int) int64 { return -b.attackers(row) })
	from := b.queens[row]
	b.lift(row)
	to := argmin(b.size(), rng, func(col int) int64 { return b.onLines(row, col) })
	b.put(row, to)
	return Step{Row: row, From: from, To: to, Partner: none, Accepted: true}
}

// argmin returns an index below n of least cost. The kth of equal indexes takes
// over with probability 1/k, which gives each the same chance (reservoir sampling).
func argmin(n int, rng Rand, costOf func(int) int64) int {
	var best, ties int
	lowest := int64(math.MaxInt64)
	for i := range n {
		cost := costOf(i)
		if cost > lowest {
			continue
		}
		if cost < lowest {
			lowest = cost
			ties = 0
		}
		ties++
		if ties == 1 || rng.IntN(ties) == 0 {
			best = i
		}
	}
	return best
}

// randomStep moves a random queen to a random column, which may be its own.
func (b *board) randomStep(rng Rand) Step {
	row := rng.IntN(b.size())
	from := b.queens[row]
	to := rng.IntN(b.size())
	b.move(row, to)
	return Step{Row: row, From: from, To: to, Partner: none, Accepted: true}
}

// An annealer searches by simulated annealing.
type annealer struct {
	*board
	temperature float64
	cooling     float64 // multiplies the temperature after each step
}

// step moves a random queen to another column, and takes the move back unless it
// is accepted.
func (a *annealer) step(rng Rand) Step {
	n := a.size()
	row := rng.IntN(n)
	from := a.queens[row]
	to := (from + 1 + rng.IntN(n-1)) % n

	before := a.conflicts
	a.move(row, to)
	accepted := a.accepts(a.conflicts-before, rng)
	if !accepted {
		a.move(row, from)
	}
	a.temperature *= a.cooling
	return Step{Row: row, From: from, To: to, Partner: none, Accepted: accepted}
}

// accepts is the Metropolis rule. A move that adds d conflicts is accepted with
// probability exp(-d/temperature), and any other always.
func (a *annealer) accepts(added int64, rng Rand) bool {
	const resolution = 1 << 30 // A Rand gives only integers, and this fits any int.
	if added <= 0 {
		return true
	}
	probability := math.Exp(-float64(added) / a.temperature)
	return float64(rng.IntN(resolution)) < resolution*probability
}
