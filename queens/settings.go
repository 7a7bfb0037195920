package queens

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

const (
	// largeBoard is the size above which Swap is the default. MinConflicts takes
	// time quadratic in the size; BenchmarkCrossover shows both.
	largeBoard = 1000

	defaultTrials      = 100
	defaultTemperature = 0.3
	coolingOverATrial  = 0.2 // the share of the temperature that is left at its end
)

// prepare checks the settings and fills in the defaults.
func (s *Solver) prepare() error {
	s.Size = cmp.Or(s.Size, len(s.Start))
	if s.Method == "" {
		s.Method = MinConflicts
		if s.Size > largeBoard && s.Start == nil {
			s.Method = Swap
		}
	}
	if err := s.check(); err != nil {
		return err
	}
	trials, steps, err := defaultLimits(s.Method, s.Size)
	if err != nil {
		return err
	}
	s.MaxTrials = cmp.Or(s.MaxTrials, trials)
	s.MaxSteps = cmp.Or(s.MaxSteps, steps)
	s.Temperature = cmp.Or(s.Temperature, defaultTemperature)
	s.Cooling = cmp.Or(s.Cooling, math.Pow(coolingOverATrial, 1/float64(s.MaxSteps)))
	return nil
}

func (s *Solver) check() error {
	if err := checkSize(s.Size); err != nil {
		return err
	}
	if err := s.Start.validate(); err != nil {
		return err
	}
	if s.Start != nil && len(s.Start) != s.Size {
		return fmt.Errorf("the start has %d queens, but the size is %d", len(s.Start), s.Size)
	}
	// These are written so that NaN fails them.
	limitsValid := s.MaxTrials >= 0 && s.MaxSteps >= 0
	scheduleValid := s.Temperature >= 0 && s.Cooling >= 0 && s.Cooling <= 1
	if !limitsValid || !scheduleValid {
		return errors.New("limits and temperature must be positive, and cooling between 0 and 1")
	}
	if s.Method == Swap && s.Start.repeatsAColumn() {
		return errors.New("swaps cannot part two queens in one column, so the start must use each column once")
	}
	return nil
}

// repeatsAColumn reports whether two queens share a column. All must be on the board.
func (p Placement) repeatsAColumn() bool {
	used := make([]bool, len(p))
	for _, col := range p {
		if used[col] {
			return true
		}
		used[col] = true
	}
	return false
}

// defaultLimits returns how many trials a method makes for n queens, and how many
// steps in each. docs/queens.md tables the same. Every result fits an int32.
func defaultLimits(method Method, n int) (trials, steps int, err error) {
	switch method {
	case MinConflicts:
		pastEight := min(max(n-8, 0), 1<<28)
		return defaultTrials, 100 + 4*pastEight, nil
	case Anneal:
		side := min(n, 1000)
		return defaultTrials, 100 * side * side, nil
	case Random:
		// A random walk forgets its start, so a fresh one would gain nothing.
		return 1, 10_000, nil
	case Swap:
		// A small board soon reaches a placement that no swap improves, and a
		// large one needs a few thousand swaps whatever its size.
		return defaultTrials, 20 * min(n, 100_000), nil
	}
	return 0, 0, fmt.Errorf("unknown method %q", method)
}
