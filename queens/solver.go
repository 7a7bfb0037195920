package queens

import (
	"context"
	"math"
	"math/rand/v2"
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

	// Observe, if set, sees the start of each trial and every step. It must not
	// change the placement, and must copy it if it wants to keep it.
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
//
// If rng is nil, Solve draws from a randomly seeded generator, so that each call
// makes another search.
func (s Solver) Solve(ctx context.Context, rng Rand) (Result, error) {
	if err := s.prepare(); err != nil {
		return Result{}, err
	}
	if rng == nil {
		rng = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	result := Result{Method: s.Method, Conflicts: math.MaxInt64}
	for result.Conflicts > 0 && result.Trials < s.MaxTrials {
		result.Trials++
		if err := s.trial(ctx, &result, rng); err != nil {
			return result, err
		}
	}
	return result, nil
}

// trial makes one fresh start and then takes steps, until the board is solved or
// the steps run out. It improves the result with what it sees.
func (s *Solver) trial(ctx context.Context, result *Result, rng Rand) error {
	const stepsBetweenChecks = 64

	b := newBoard(s.firstPlacement(result.Trials, rng))
	takeStep := s.stepper(b)
	best := bestKeeper{result: result, board: b}
	defer best.finish()

	// Step 0 stands for the first board, and moves nothing.
	step := Step{Row: none, From: none, To: none, Partner: none, Accepted: true}
	for number := 0; ; number++ {
		best.see(step.Row, step.From)
		if s.Observe != nil {
			step.Trial = result.Trials
			step.Number = number
			step.Conflicts = b.conflicts
			s.Observe(step, b.queens)
		}
		if number%stepsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if b.conflicts == 0 || number == s.MaxSteps {
			return nil
		}
		step = takeStep(rng)
		result.Steps++
	}
}

func (s *Solver) firstPlacement(trial int, rng Rand) Placement {
	switch {
	case trial == 1 && s.Start != nil:
		return slices.Clone(s.Start)
	case s.Method == Swap:
		return greedyPlacement(s.Size, rng)
	default:
		return randomPlacement(s.Size, rng)
	}
}

// stepper returns the function that takes one step of the method on b.
func (s *Solver) stepper(b *board) func(Rand) Step {
	switch s.Method {
	case MinConflicts:
		return b.minConflictsStep
	case Random:
		return b.randomStep
	case Swap:
		return newSwapper(b).step
	default:
		a := &annealer{board: b, temperature: s.Temperature, cooling: s.Cooling}
		return a.step
	}
}

// A bestKeeper keeps the best placement of a trial in a result.
//
// The plain way is to copy the board whenever it improves, but on a large board
// that costs more than the search. So the keeper copies late. It waits for a step
// that makes the best board worse, copies the board then, and undoes that step in
// the copy. Such a step moved one queen, since a swap is made only for a gain.
type bestKeeper struct {
	result  *Result
	board   *board
	pending bool // the board is the best so far, and the result has no copy of it
}

// see looks at the board after a step that moved a row's queen from a column.
func (k *bestKeeper) see(row, from int) {
	switch {
	case k.board.conflicts < k.result.Conflicts:
		k.result.Conflicts = k.board.conflicts
		k.pending = true
	case k.board.conflicts > k.result.Conflicts && k.pending:
		k.result.Placement = append(k.result.Placement[:0], k.board.queens...)
		k.result.Placement[row] = from
		k.pending = false
	}
}

// finish ends the trial. If its last board is the best, the result takes that over.
func (k *bestKeeper) finish() {
	if k.pending {
		k.result.Placement = k.board.queens
	}
}
