package knight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

// A Method is a way to search for tours.
type Method string

// The methods of a [Search].
const (
	MethodRandom     Method = "random"     // uniformly random walks, until one completes
	MethodWarnsdorff Method = "warnsdorff" // the square with the fewest exits first
	MethodBacktrack  Method = "backtrack"  // depth-first search
	MethodTiled      Method = "tiled"      // see [Tiled]; never fails
)

// ErrGaveUp means that a search stopped at a limit, though a tour exists.
var ErrGaveUp = errors.New("gave up")

// maxFailures is how many attempts in a row Warnsdorff's rule or backtracking
// may fail before the search gives up.
const maxFailures = 500

// A Search looks for tours. Its results depend on Seed and not on Jobs.
type Search struct {
	Goal
	Method        Method // default: random up to 8×8, tiled beyond
	Seed          uint64
	Tours         int   // how many to find; default 1
	MinMoves      int   // the shortest random walk to report; default: all squares but 4
	Mix           int   // passes that blur the pattern of a tiled tour
	MaxIterations int64 // default: no limit
	Jobs          int   // default: all cores

	// Progress, if set, is called many times a second with the totals so far.
	Progress func(Summary)
}

// A Summary holds the totals of a search.
type Summary struct {
	Method     Method
	Iterations int64
	Tours      int
	Lengths    map[int]int64 // the number of walks of each length
}

// Hopeless reports whether the search asks for [MethodRandom] on a board where
// hardly any random walk completes: one of more than 64 squares, or with a side
// of more than 16. Such a search runs until its context or MaxIterations stops it.
func (s Search) Hopeless() bool {
	const maxArea, maxSide = 64, 16
	_, long := s.Board.sides()
	return s.Method == MethodRandom && (long > maxSide || s.Board.Area() > maxArea)
}

// Run calls found, in order of iteration, with each tour and with each random
// walk of at least MinMoves squares. It returns when it has enough tours, or
// with an error from ctx or found, or one that wraps [ErrNoTour] or [ErrGaveUp].
func (s Search) Run(ctx context.Context, found func(Walk) error) (Summary, error) {
	if err := s.Check(); err != nil {
		return Summary{}, err
	}
	if _, long := s.Board.sides(); s.Method == "" && long <= 8 && s.Mix == 0 {
		s.Method = MethodRandom
	}
	s.Method = cmp.Or(s.Method, MethodTiled)
	s.Tours = max(s.Tours, 1)
	s.MinMoves = min(cmp.Or(s.MinMoves, s.Board.Area()-4), s.Board.Area())
	if s.Jobs < 1 {
		s.Jobs = runtime.GOMAXPROCS(0)
	}
	r := &run{s, Summary{Method: s.Method, Lengths: map[int]int64{}}, found}
	var err error
	switch s.Method {
	case MethodRandom:
		err = r.wander(ctx)
	case MethodWarnsdorff:
		err = r.attempt(ctx, warnsdorff)
	case MethodBacktrack:
		err = r.attempt(ctx, backtrack)
	case MethodTiled:
		err = r.attempt(ctx, s.tiled)
	default:
		err = fmt.Errorf("unknown method %q", s.Method)
	}
	return r.total, err
}

func (s Search) tiled(ctx context.Context, goal Goal, rng Rand) []int32 {
	start := goal.drawStart(rng)
	l := build(goal.Board, start, rng)
	if s.Mix > 0 {
		l.mix(ctx, s.Mix, rng)
	}
	return collect(goal.Board, l.from(start, rng))
}

type run struct {
	Search
	total Summary
	found func(Walk) error
}

func (r *run) satisfied() bool { return r.total.Tours >= r.Tours }

// allowance returns how many of the next n iterations may run.
func (r *run) allowance(ctx context.Context, n int) (int, error) {
	if r.Progress != nil {
		r.Progress(r.total)
	}
	if left := r.MaxIterations - r.total.Iterations; r.MaxIterations > 0 && left < int64(n) {
		n = int(left)
	}
	if n == 0 {
		return 0, fmt.Errorf("%w after %d iterations", ErrGaveUp, r.total.Iterations)
	}
	return n, ctx.Err()
}

func (r *run) meetsGoal(w Walk) bool { return w.Complete() && (!r.Closed || w.Closed()) }

func (r *run) report(w Walk) error {
	if r.meetsGoal(w) {
		r.total.Tours++
	}
	return r.found(w)
}

// attempt runs a method that nearly always succeeds, and reports its tours.
func (r *run) attempt(ctx context.Context, method func(context.Context, Goal, Rand) []int32) error {
	for failures := 0; !r.satisfied(); {
		if _, err := r.allowance(ctx, 1); err != nil {
			return err
		}
		rng := newDice(r.Seed, r.total.Iterations+1)
		w := Walk{r.Board, method(ctx, r.Goal, &rng), r.total.Iterations + 1}
		if err := ctx.Err(); err != nil {
			return err
		}
		r.total.Iterations++
		r.total.Lengths[len(w.Squares)]++
		if !r.meetsGoal(w) {
			if failures++; failures == maxFailures {
				return fmt.Errorf("%w after %d failed attempts in a row", ErrGaveUp, failures)
			}
			continue
		}
		failures = 0
		if err := r.report(w); err != nil {
			return err
		}
	}
	return nil
}

// wander runs the Monte Carlo search in rounds: all cores measure a stretch of
// walks, and then the lengths are read in order.
func (r *run) wander(ctx context.Context) error {
	replay := &wanderer{graph: newGraph(r.Board), start: anywhere, seed: r.Seed}
	if r.Start != nil {
		replay.start = r.Board.index(*r.Start)
	}
	measures, share := r.measurers(replay)
	lengths := make([]int32, share*len(measures))
	for !r.satisfied() {
		n, err := r.allowance(ctx, len(lengths))
		if err != nil {
			return err
		}
		var wg sync.WaitGroup
		for job := 0; job*share < n; job++ {
			lo := job * share
			wg.Go(func() { measures[job](r.total.Iterations+1+int64(lo), lengths[lo:min(lo+share, n)]) })
		}
		wg.Wait()
		if err := r.tally(lengths[:n], replay); err != nil {
			return err
		}
	}
	return nil
}

// measurers returns a function for each job, and how many walks take it a few
// milliseconds.
func (r *run) measurers(w *wanderer) (measures []func(int64, []int32), share int) {
	if s := newSprinter(w); s != nil {
		return slices.Repeat([]func(int64, []int32){s.measure}, r.Jobs), 1 << 16
	}
	for range r.Jobs {
		own := *w
		measures = append(measures, own.measure)
	}
	return measures, 1 << 10
}

func (r *run) tally(lengths []int32, replay *wanderer) (err error) {
	counts := make([]int64, slices.Max(lengths)+1)
	for _, length := range lengths {
		r.total.Iterations++
		counts[length]++
		if int(length) >= r.MinMoves {
			squares := slices.Clone(replay.walk(r.total.Iterations))
			if err = r.report(Walk{r.Board, squares, r.total.Iterations}); err != nil || r.satisfied() {
				break
			}
		}
	}
	for length, n := range counts {
		if n > 0 {
			r.total.Lengths[length] += n
		}
	}
	return err
}
