package queens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Method is a way to search for a solution.
type Method string

// The methods of a [Solver].
const (
	MinConflicts Method = "min-conflicts" // move a most-conflicted queen to its best column
	Anneal       Method = "anneal"        // move a random queen; keep a worse board rarely
	Random       Method = "random"        // move a random queen; keep every board
	Swap         Method = "swap"          // start greedily; swap columns to lower the conflicts
)

// largeBoard is the size above which Swap is the default. MinConflicts takes
// time quadratic in the size; BenchmarkCrossover shows both.
const largeBoard = 1000

// A Solver holds the settings of a search. The zero value of each field but
// Size is a good default.
type Solver struct {
	Size      int
	Method    Method    // default: MinConflicts, and Swap above size 1000
	Start     Placement // the first trial's board; default: random
	MaxTrials int       // fresh starts; default 1 for Random, otherwise 100
	MaxSteps  int       // in each trial; the default grows with Size

	// Anneal multiplies the temperature by Cooling after every step. By default
	// it starts at 0.3 and falls to a fifth of that over a trial.
	Temperature, Cooling float64

	// Observe, if set, sees the start of each trial and every step. It must
	// copy the placement if it wants to keep it.
	Observe func(Step, Placement)
}

// A Step is one move that a solver tried.
type Step struct {
	Trial, Number int // from 1; Number is 0 for the start of a trial, which moves nothing
	Row, From, To int // the queen, and its old and new column
	Partner       int // the row that takes From in a swap, otherwise -1
	Accepted      bool
	Conflicts     int64 // after the step
}

// A Result is the best board that a search saw.
type Result struct {
	Method    Method
	Placement Placement
	Conflicts int64 // 0 for a solution
	Trials    int
	Steps     int64 // over all trials
}

// Solve searches until it has a solution or reaches its limits. Giving up is
// no error: the result then has conflicts. If ctx ends, Solve returns the best
// board so far with the context's error.
func (s Solver) Solve(ctx context.Context, rng Rand) (Result, error) {
	if err := s.complete(); err != nil {
		return Result{}, err
	}
	best := Result{Method: s.Method, Conflicts: math.MaxInt64}
	for best.Conflicts > 0 && best.Trials < s.MaxTrials {
		best.Trials++
		if err := s.trial(ctx, &best, rng); err != nil {
			return best, err
		}
	}
	return best, nil
}

// complete checks the settings and fills in the defaults.
func (s *Solver) complete() error {
	s.Size = cmp.Or(s.Size, len(s.Start))
	if err := cmp.Or(checkSize(s.Size), s.Start.validate()); err != nil {
		return err
	}
	if s.Start != nil && len(s.Start) != s.Size {
		return fmt.Errorf("the start has %d queens, but the size is %d", len(s.Start), s.Size)
	}
	if s.MaxTrials < 0 || s.MaxSteps < 0 || !(s.Temperature >= 0) || !(s.Cooling >= 0 && s.Cooling <= 1) {
		return errors.New("limits and temperature must be positive, and cooling between 0 and 1")
	}
	if s.Method == "" && s.Size > largeBoard && s.Start == nil {
		s.Method = Swap
	}
	s.Method = cmp.Or(s.Method, MinConflicts)
	var steps int
	trials := 100
	switch s.Method {
	case MinConflicts:
		steps = 100 + 4*min(max(s.Size-8, 0), 1<<28)
	case Anneal:
		steps = int(min(100*math.Pow(float64(s.Size), 2), 1e8))
	case Random:
		trials, steps = 1, 10_000
	case Swap:
		steps = swapSteps(s.Size)
		if len(slices.Compact(slices.Sorted(slices.Values(s.Start)))) != len(s.Start) {
			return errors.New("swaps cannot part two queens in one column, so the start must use each column once")
		}
	default:
		return fmt.Errorf("unknown method %q", s.Method)
	}
	s.MaxTrials, s.MaxSteps = cmp.Or(s.MaxTrials, trials), cmp.Or(s.MaxSteps, steps)
	s.Temperature = cmp.Or(s.Temperature, 0.3)
	s.Cooling = cmp.Or(s.Cooling, math.Pow(0.2, 1/float64(s.MaxSteps)))
	return nil
}

func (s *Solver) firstBoard(trial int, rng Rand) *board {
	if trial == 1 && s.Start != nil {
		return newBoard(slices.Clone(s.Start))
	}
	if s.Method == Swap {
		return newBoard(greedy(s.Size, 0, rng))
	}
	p := make(Placement, s.Size)
	for row := range p {
		p[row] = rng.IntN(s.Size)
	}
	return newBoard(p)
}

func (s *Solver) stepper(b *board) func(Rand) Step {
	switch s.Method {
	case MinConflicts:
		return b.repair
	case Random:
		return b.wander
	case Swap:
		return newSwapper(b).step
	}
	temperature := s.Temperature
	return func(rng Rand) Step {
		step := b.anneal(temperature, rng)
		temperature *= s.Cooling
		return step
	}
}

// trial makes one fresh start and improves best with what it sees.
func (s *Solver) trial(ctx context.Context, best *Result, rng Rand) (err error) {
	b := s.firstBoard(best.Trials, rng)
	next := s.stepper(b)
	// Copying a large board at each improvement would cost more than the search,
	// so the best is copied only when a step leaves it, and that step undone.
	onBest := false
	for number, step := 0, (Step{Row: -1, From: -1, To: -1, Partner: -1, Accepted: true}); ; number++ {
		if onBest && b.conflicts > best.Conflicts {
			best.Placement, onBest = append(best.Placement[:0], b.Placement...), false
			best.Placement[step.Row] = step.From
		}
		if b.conflicts < best.Conflicts {
			best.Conflicts, onBest = b.conflicts, true
		}
		if s.Observe != nil {
			step.Trial, step.Number, step.Conflicts = best.Trials, number, b.conflicts
			s.Observe(step, b.Placement)
		}
		if number%64 == 0 {
			err = ctx.Err()
		}
		if b.conflicts == 0 || number == s.MaxSteps || err != nil {
			break
		}
		step = next(rng)
		best.Steps++
	}
	if onBest {
		best.Placement = b.Placement
	}
	return err
}
