package panel

import "math"

// align moves the panel's four edges to where its pilots fit best, and reports whether they fit
// at all. A track gives the edges to about a pixel, and reading needs a tenth of that.
func (f *Found) align() bool {
	edges := []*float64{&f.across.Start, &f.across.End, &f.down.Start, &f.down.End}
	best := f.pilotFit()
	for step := f.Scale(); step > f.Scale()/64; step /= 2 {
		const rounds = 3
		for range rounds {
			before := best
			for _, edge := range edges {
				best = f.nudge(edge, step, best)
			}
			if best == before {
				break
			}
		}
	}

	// By chance, the correlation of n pilots is about 1/√n.
	const beyondChance = 8
	return best*math.Sqrt(float64(len(f.pilots))) > beyondChance
}

// nudge moves an edge a step either way if the pilots then fit better, and returns their fit.
func (f *Found) nudge(edge *float64, step, fit float64) float64 {
	start := *edge
	for _, *edge = range []float64{start + step, start - step} {
		if moved := f.pilotFit(); moved > fit {
			return moved
		}
	}
	*edge = start
	return fit
}

// pilotFit returns the correlation between the pilots' greys and what lies in their places.
func (f *Found) pilotFit() float64 {
	var product, sentPower, seenPower float64
	for _, cell := range f.pilots {
		corner := f.corner(cell)
		x := f.across.At((float64(corner.X) + cellSide/2) / float64(f.size.X))
		y := f.down.At((float64(corner.Y) + cellSide/2) / float64(f.size.Y))
		sent := f.pilotGrey(cell) - midGrey
		seen := f.view.between(x, y) - midGrey

		product += sent * seen
		sentPower += sent * sent
		seenPower += seen * seen
	}
	return product / math.Sqrt(sentPower*seenPower+1)
}
