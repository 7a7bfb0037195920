package panel

import (
	"math"

	"example.com/scramble/internal/parallel"
)

// This file goes between the greys of cells and the beliefs about their bits.

// A belief is the logarithm of the odds that a bit is 0. Its sign is the guess, and its size the confidence.
type belief = float32

// beliefs returns one for each bit of each cell that is no pilot.
func (r *reader) beliefs(jobs int) []belief {
	// Reading order keeps the pixels in the cache.
	estimates := make([]byte, len(r.masks))
	parallel.Ranges(jobs, len(estimates), func(first, end int) {
		var inputs equaliser
		for cell := first; cell < end; cell++ {
			estimates[cell] = byte(min(max(int(r.estimate(int32(cell), &inputs)+0.5), 0), math.MaxUint8))
		}
	})

	table := r.beliefTable()
	beliefs := make([]belief, bitsPerCell*len(r.others))
	for i, cell := range r.others {
		if r.isCovered(cell) {
			continue // A bit of which nothing is known costs the code half as much as a wrong one.
		}
		for bit, b := range table[estimates[cell]] {
			beliefs[bitsPerCell*i+bit] = r.maskSign(cell, bit) * b
		}
	}
	return beliefs
}

// maskSign turns a belief about a masked bit into one about the bit itself, or back.
func (l *layout) maskSign(cell int32, bit int) belief { return 1 - 2*belief(l.masks[cell]>>bit&1) }

// beliefTable says what each estimate tells of a cell's masked bits. It takes the estimates of each
// grey to be spread normally, as those of its pilots are, which allows for a change of gamma.
func (r *reader) beliefTable() *[256][bitsPerCell]belief {
	var counts, sums, squares [levels]float64
	var inputs equaliser
	for _, cell := range r.inView {
		level, estimate := r.pilotLevel(cell), r.estimate(cell, &inputs)
		counts[level]++
		sums[level] += estimate
		squares[level] += estimate * estimate
	}
	density := func(level byte, estimate float64) float64 {
		const leastVariance = 9 // A panel that is clean but for a few spots must not be trusted blindly.
		mean := sums[level] / max(counts[level], 1)
		variance := max(squares[level]/max(counts[level], 1)-mean*mean, leastVariance)
		return math.Exp(-(estimate-mean)*(estimate-mean)/(2*variance)) / math.Sqrt(variance)
	}

	table := new([256][bitsPerCell]belief)
	for estimate := range table {
		for bit := range bitsPerCell {
			const anyGrey = 1e-4 // the chance that a cell was drawn over
			chances := [2]float64{anyGrey, anyGrey}
			for value, level := range levelOf {
				chances[value>>bit&1] += density(level, float64(estimate))
			}
			table[estimate][bit] = belief(math.Log(chances[0] / chances[1]))
		}
	}
	return table
}

// learn trains the equaliser again, with the grey that the beliefs expect of each cell.
func (r *reader) learn(beliefs []belief) {
	r.known = make([]float32, (r.grid.X+2*cellsInReach)*(r.grid.Y+2*cellsInReach))
	set := func(cell int32, grey float64) {
		known, stride := r.knownAround(cell)
		known[cellsInReach*stride+cellsInReach] = float32(grey - midGrey)
	}
	for _, cell := range r.pilots {
		set(cell, r.pilotGrey(cell))
	}
	for i, cell := range r.others {
		var chances [bitsPerCell][2]float64 // that each masked bit is 0, and 1
		for bit := range chances {
			ofOne := 1 / (1 + math.Exp(float64(r.maskSign(cell, bit)*beliefs[bitsPerCell*i+bit])))
			chances[bit] = [2]float64{1 - ofOne, ofOne}
		}
		var expected float64
		for value, level := range levelOf {
			expected += float64(greys[level]) * chances[0][value&1] * chances[1][value>>1&1] * chances[2][value>>2]
		}
		set(cell, expected)
	}
	r.train()
}
