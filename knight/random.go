package knight

// dice is the randomness of one iteration: a 64-bit multiplicative congruential
// generator, read from its top half. Each iteration has its own, so a search
// gives the same walks however they are shared among cores.
type dice uint64

const diceMultiplier = 0xf1357aea2e62a9c5 // from Steele and Vigna's tables

// newDice scatters the iterations over the generator's cycle with SplitMix64.
func newDice(seed uint64, iteration int64) dice {
	z := seed + uint64(iteration)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return dice(z ^ z>>31 | 1)
}

// IntN departs from uniform by less than n in 2^32.
func (d *dice) IntN(n int) int {
	*d *= diceMultiplier
	return int(uint64(*d) >> 32 * uint64(n) >> 32)
}

// A wanderer makes the classic Monte Carlo walks on any board.
type wanderer struct {
	*graph
	start   int32 // or anywhere
	seed    uint64
	visited []bool
	squares []int32
}

const anywhere = -1

// walk puts the knight on its start and moves it to a uniformly random
// unvisited square until it is stuck. The result is valid until the next call.
func (w *wanderer) walk(iteration int64) []int32 {
	if w.visited == nil {
		w.visited = make([]bool, w.Area())
	}
	for _, sq := range w.squares {
		w.visited[sq] = false
	}
	w.squares = w.squares[:0]

	rng, sq := newDice(w.seed, iteration), w.start
	if sq == anywhere {
		sq = int32(rng.IntN(w.Area()))
	}
	var buf [8]int32
	for {
		w.visited[sq] = true
		w.squares = append(w.squares, sq)
		free := buf[:0]
		for _, next := range w.neighbours(sq, &buf) {
			if !w.visited[next] {
				free = append(free, next)
			}
		}
		if len(free) == 0 {
			return w.squares
		}
		sq = free[rng.IntN(len(free))]
	}
}

// measure stores the lengths of the walks numbered from first.
func (w *wanderer) measure(first int64, lengths []int32) {
	for i := range lengths {
		lengths[i] = int32(len(w.walk(first + int64(i))))
	}
}
