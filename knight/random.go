package knight

import (
	"context"
	"slices"

	"example.com/scramble/internal/parallel"
)

// A walker makes the classic Monte Carlo walks, on any board.
type walker struct {
	*graph
	start int32 // or anywhere
	seed  uint64

	// These hold the last walk.
	squares []int32
	visited []bool
}

// anywhere stands for a random start.
const anywhere = -1

func newWalker(g *graph, start *Square, seed uint64) *walker {
	w := &walker{graph: g, start: anywhere, seed: seed, visited: make([]bool, g.Area())}
	if start != nil {
		w.start = g.index(*start)
	}
	return w
}

// walk puts the knight on its start and moves it to a uniformly random
// unvisited square until it is stuck. The result is valid until the next call.
func (w *walker) walk(iteration int64) []int32 {
	// A walk covers little of a large board, so only its own marks are cleared.
	for _, sq := range w.squares {
		w.visited[sq] = false
	}
	w.squares = w.squares[:0]

	rng := newGenerator(w.seed, iteration)
	sq := w.start
	if sq == anywhere {
		sq = int32(rng.IntN(w.Area()))
	}
	var buf squareBuffer
	for {
		w.visited[sq] = true
		w.squares = append(w.squares, sq)

		free := buf[:0]
		for move := range w.legal[sq].all() {
			next := sq + w.offset[move]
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

// A measurer stores the lengths of the walks numbered from first. Nearly all
// walks are too short to report, so a search measures them all, and makes the
// few long ones again. A [walker] is the plain measurer, and a [bitboard] the fast one.
type measurer interface {
	measure(first int64, lengths []int32)
}

func (w *walker) measure(first int64, lengths []int32) {
	for i := range lengths {
		lengths[i] = int32(len(w.walk(first + int64(i))))
	}
}

// walkAtRandom runs the Monte Carlo search in rounds. Each job measures a batch
// of walks, and then the lengths are read in order.
func (r *run) walkAtRandom(ctx context.Context) error {
	replay := newWalker(newGraph(r.Board), r.Start, r.Seed)
	measurers, batchSize := r.measurers(replay)
	lengths := make([]int32, batchSize*len(measurers))
	for !r.satisfied() {
		n, err := r.beginRound(ctx, len(lengths))
		if err != nil {
			return err
		}
		round := lengths[:n]

		batches := (n + batchSize - 1) / batchSize
		parallel.Each(batches, batches, func(job int) {
			offset := job * batchSize
			batch := round[offset:min(offset+batchSize, n)]
			first := r.total.Iterations + 1 + int64(offset)
			measurers[job].measure(first, batch)
		})

		if err := r.tally(round, replay); err != nil {
			return err
		}
	}
	return nil
}

// measurers returns a measurer of w's walks for each job, and how many walks
// take one a few milliseconds.
func (r *run) measurers(w *walker) (measurers []measurer, batchSize int) {
	const bitboardBatch, walkerBatch = 1 << 16, 1 << 10
	if fast, ok := newBitboard(w); ok {
		// Measuring does not write to a bitboard, so the jobs can share one.
		return slices.Repeat([]measurer{fast}, r.Jobs), bitboardBatch
	}
	for range r.Jobs {
		measurers = append(measurers, newWalker(w.graph, r.Start, r.Seed))
	}
	return measurers, walkerBatch
}

// tally adds the next walks to the totals and reports the long ones. It stops at
// the walk that satisfies the search.
func (r *run) tally(lengths []int32, replay *walker) error {
	// Counting in a slice, not in the map of the totals, matters at this rate.
	counts := make([]int64, slices.Max(lengths)+1)
	defer r.addLengths(counts)

	for _, length := range lengths {
		r.total.Iterations++
		counts[length]++
		if int(length) < r.MinMoves {
			continue
		}
		iteration := r.total.Iterations
		squares := slices.Clone(replay.walk(iteration))
		err := r.report(Walk{Board: r.Board, Squares: squares, Iteration: iteration})
		if err != nil || r.satisfied() {
			return err
		}
	}
	return nil
}

func (r *run) addLengths(counts []int64) {
	for length, count := range counts {
		if count > 0 {
			r.total.Lengths[length] += count
		}
	}
}
