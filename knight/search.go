package knight

import (
	"context"
	"errors"
	"fmt"

	"example.com/scramble/internal/parallel"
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

// A Search looks for tours. Its results depend on Seed and not on Jobs.
//
// A negative Tours, MaxIterations or Jobs means the default. A negative MinMoves
// reports every walk, and a negative Mix makes no pass.
type Search struct {
	Goal
	Method        Method // default: random up to 8×8, tiled beyond or with Mix
	Seed          uint64
	Tours         int   // how many to find; default 1
	MinMoves      int   // the shortest random walk to report; default: all squares but 4
	Mix           int   // passes that blur the pattern of a tiled tour
	MaxIterations int64 // default: no limit
	Jobs          int   // default: all cores; no more than 1024 are used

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
// of more than 16. Give such a search a deadline or MaxIterations.
func (s Search) Hopeless() bool {
	const maxArea, maxSide = 64, 16
	_, long := s.Board.sides()
	return s.Method == MethodRandom && (long > maxSide || s.Board.Area() > maxArea)
}

// Run calls found, in order of iteration, with each tour and with each random
// walk of at least MinMoves squares. It returns when it has enough tours, or
// with an error from ctx or found, or one that wraps [ErrNoTour] or [ErrGaveUp].
//
// If found is nil, the search runs all the same and gives only its totals.
func (s Search) Run(ctx context.Context, found func(Walk) error) (Summary, error) {
	if err := s.Check(); err != nil {
		return Summary{}, err
	}
	s = s.withDefaults()
	r := &run{
		Search: s,
		found:  found,
		total:  Summary{Method: s.Method, Lengths: map[int]int64{}},
	}
	var err error
	switch s.Method {
	case MethodRandom:
		err = r.walkAtRandom(ctx)
	case MethodWarnsdorff:
		err = r.repeat(ctx, warnsdorff)
	case MethodBacktrack:
		err = r.repeat(ctx, backtrack)
	case MethodTiled:
		err = r.repeat(ctx, s.tiled)
	default:
		err = fmt.Errorf("unknown method %q", s.Method)
	}
	return r.total, err
}

func (s Search) withDefaults() Search {
	const (
		maxRandomSide  = 8
		squaresMissing = 4    // from the shortest walk that is reported
		maxJobs        = 1024 // Each has a batch of walks in memory.
	)
	if s.Method == "" {
		s.Method = MethodTiled
		if _, long := s.Board.sides(); long <= maxRandomSide && s.Mix == 0 {
			s.Method = MethodRandom
		}
	}
	s.Tours = max(s.Tours, 1)
	if s.MinMoves == 0 {
		s.MinMoves = s.Board.Area() - squaresMissing
	}
	s.MinMoves = min(s.MinMoves, s.Board.Area()) // A tour is always reported.
	s.Jobs = parallel.Jobs(s.Jobs)
	s.Jobs = min(s.Jobs, maxJobs)
	return s
}

// A run is a search in progress.
type run struct {
	Search
	found func(Walk) error // may be nil
	total Summary
}

func (r *run) satisfied() bool { return r.total.Tours >= r.Tours }

// beginRound reports the progress, and returns how many of the wanted iterations
// may run. If none may, it returns the reason.
func (r *run) beginRound(ctx context.Context, wanted int) (int, error) {
	if r.Progress != nil {
		r.Progress(r.total)
	}
	allowed := int64(wanted)
	if r.MaxIterations > 0 {
		allowed = min(allowed, r.MaxIterations-r.total.Iterations)
	}
	if allowed == 0 {
		return 0, fmt.Errorf("%w after %d iterations", ErrGaveUp, r.total.Iterations)
	}
	return int(allowed), ctx.Err()
}

func (r *run) meetsGoal(w Walk) bool { return w.Complete() && (!r.Closed || w.Closed()) }

// report counts a walk if it is a wanted tour, and hands it to the caller.
func (r *run) report(w Walk) error {
	if r.meetsGoal(w) {
		r.total.Tours++
	}
	if r.found == nil {
		return nil
	}
	return r.found(w)
}

// An attempt tries once for a tour, and returns the walk as far as it got.
type attempt func(context.Context, Goal, Rand) []int32

// repeat runs a method that nearly always succeeds, and reports its tours. Each
// attempt is one iteration.
func (r *run) repeat(ctx context.Context, try attempt) error {
	const maxFailuresInARow = 500
	failures := 0
	for !r.satisfied() {
		if _, err := r.beginRound(ctx, 1); err != nil {
			return err
		}
		iteration := r.total.Iterations + 1
		rng := newGenerator(r.Seed, iteration)
		squares := try(ctx, r.Goal, &rng)
		if err := ctx.Err(); err != nil {
			return err // The attempt may have been cut short, so it does not count.
		}
		r.total.Iterations = iteration
		r.total.Lengths[len(squares)]++

		w := Walk{Board: r.Board, Squares: squares, Iteration: iteration}
		if !r.meetsGoal(w) {
			failures++
			if failures == maxFailuresInARow {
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
