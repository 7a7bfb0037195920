package knight

// A generator is the randomness of one iteration: a 64-bit multiplicative
// congruential generator, read from its top half. Each iteration has its own, so
// a search gives the same walks however they are shared among cores.
type generator uint64

// newGenerator scatters the iterations over the generator's cycle with
// SplitMix64, whose constants these are.
func newGenerator(seed uint64, iteration int64) generator {
	z := seed + uint64(iteration)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	z ^= z >> 31
	return generator(z | 1) // Only an odd state has the full period.
}

// IntN returns a number from 0 to n-1. It departs from uniform by less than n in 2³².
func (g *generator) IntN(n int) int {
	const multiplier = 0xf1357aea2e62a9c5 // from Steele and Vigna's tables
	*g *= multiplier

	// The top half is a fraction of 2³². Scaling it by n needs no division.
	fraction := uint64(*g) >> 32
	return int(fraction * uint64(n) >> 32)
}
