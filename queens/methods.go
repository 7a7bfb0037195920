package queens

import "math"

// repair moves a most-conflicted queen to its least-conflicted column, which
// may be where it stands. Ties fall at random: always taking the first soon
// goes round in circles, and solves 9% of 8×8 boards instead of 78%.
func (b *board) repair(rng Rand) Step {
	row := argmin(len(b.Placement), rng, func(row int) int64 { return -b.attackers(row) })
	from := b.Placement[row]
	b.lift(row)
	b.put(row, argmin(len(b.Placement), rng, func(col int) int64 { return b.onLines(row, col) }))
	return Step{Row: row, From: from, To: b.Placement[row], Partner: -1, Accepted: true}
}

// argmin returns an index of least cost, each with the same chance.
func argmin(n int, rng Rand, cost func(int) int64) int {
	best, lowest, ties := 0, int64(math.MaxInt64), 0
	for i := range n {
		c := cost(i)
		if c < lowest {
			lowest, ties = c, 0
		}
		if c == lowest {
			if ties++; ties == 1 || rng.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}

// wander moves a random queen to a random column, which may be its own.
func (b *board) wander(rng Rand) Step {
	row, col := rng.IntN(len(b.Placement)), rng.IntN(len(b.Placement))
	step := Step{Row: row, From: b.Placement[row], To: col, Partner: -1, Accepted: true}
	b.move(row, col)
	return step
}

// anneal moves a random queen to another column. A move that adds d conflicts
// is kept with probability exp(-d/temperature), and any other always.
func (b *board) anneal(temperature float64, rng Rand) Step {
	const resolution = 1 << 30
	n, before := len(b.Placement), b.conflicts
	row := rng.IntN(n)
	step := Step{Row: row, From: b.Placement[row], Partner: -1}
	step.To = (step.From + 1 + rng.IntN(n-1)) % n
	b.move(row, step.To)
	added := float64(b.conflicts - before)
	step.Accepted = added <= 0 || float64(rng.IntN(resolution)) < resolution*math.Exp(-added/temperature)
	if !step.Accepted {
		b.move(row, step.From)
	}
	return step
}
