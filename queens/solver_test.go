package queens

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/internal/slow"
)

var allMethods = []Method{MinConflicts, Anneal, Random, Swap}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// A replay follows a search from its steps alone, and checks each in the plain way.
type replay struct {
	t      *rapid.T
	board  Placement
	steps  int64
	lowest int64 // the fewest conflicts so far
}

func (r *replay) observe(step Step, p Placement) {
	if step.Number == 0 {
		r.board = slices.Clone(p)
	} else {
		r.take(step)
	}
	if !slices.Equal(r.board, p) || step.Conflicts != plainConflicts(p) {
		r.t.Fatalf("%+v gave %v, and is replayed as %v", step, p, r.board)
	}
	r.lowest = min(r.lowest, step.Conflicts)
}

func (r *replay) take(step Step) {
	r.steps++
	moved := slices.Clone(r.board)
	moved[step.Row] = step.To
	if step.Partner != none {
		moved[step.Partner] = step.From
		helps := plainConflicts(moved) < plainConflicts(r.board)
		if step.Accepted != helps {
			r.t.Fatalf("%+v was judged wrongly on %v", step, r.board)
		}
	}
	if step.Accepted {
		r.board = moved
	}
}

// This holds the solver's three tricks against the plain ways: the counts of the
// lines, the judging of a swap without making it, and the late copy of the best board.
func TestEveryStepReportsTrueConflicts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seen := &replay{t: t, lowest: math.MaxInt64}
		solver := Solver{
			Size:      rapid.IntRange(4, 24).Draw(t, "size"),
			Method:    rapid.SampledFrom(allMethods).Draw(t, "method"),
			MaxTrials: rapid.IntRange(1, 3).Draw(t, "trials"),
			MaxSteps:  rapid.IntRange(1, 80).Draw(t, "steps"),
			Observe:   seen.observe,
		}
		result, err := solver.Solve(t.Context(), seeded(rapid.Int().Draw(t, "seed")))
		if err != nil || result.Steps != seen.steps {
			t.Fatalf("%+v, %v; want %d steps", result, err, seen.steps)
		}
		if result.Conflicts != seen.lowest || plainConflicts(result.Placement) != seen.lowest {
			t.Fatalf("%+v; the best board seen had %d conflicts", result, seen.lowest)
		}
	})
}

// wantSuccessRate allows the share of solved boards 3.5 standard deviations.
func wantSuccessRate(t *testing.T, want float64, solve func() (Result, error)) {
	t.Helper()
	const runs = 2000
	solved := 0
	for range runs {
		result, err := solve()
		if err != nil {
			t.Fatal(err)
		}
		if result.Conflicts == 0 {
			solved++
		}
	}
	got := float64(solved) / runs
	deviation := math.Sqrt(want * (1 - want) / runs)
	if math.Abs(got-want) > 3.5*deviation {
		t.Errorf("%.3f of the boards are solved, want %.3f", got, want)
	}
}

func TestSuccessRates(t *testing.T) {
	slow.Test(t)
	for method, want := range map[Method]float64{MinConflicts: 0.78, Random: 0.045} {
		rng := seeded(1)
		wantSuccessRate(t, want, func() (Result, error) {
			return Solver{Size: 8, Method: method, MaxTrials: 1}.Solve(t.Context(), rng)
		})
	}
}

// keepFirst is a Rand that never lets a later tie win.
type keepFirst struct{}

func (keepFirst) IntN(n int) int { return n - 1 }

func TestFirstIndexTiesRarelySolve(t *testing.T) {
	rng := seeded(1)
	wantSuccessRate(t, 0.09, func() (Result, error) {
		return Solver{Start: randomPlacement(8, rng), MaxTrials: 1}.Solve(t.Context(), keepFirst{})
	})
}

func wantSolved(t *testing.T, solver Solver, rng Rand) Placement {
	t.Helper()
	result, err := solver.Solve(t.Context(), rng)
	if err != nil || len(result.Placement) != solver.Size || plainConflicts(result.Placement) != 0 {
		t.Fatalf("%q, size %d: %+v, %v", solver.Method, solver.Size, result, err)
	}
	return result.Placement
}

func TestDefaultsSolve(t *testing.T) {
	for method, largest := range map[Method]int{"": 300, Swap: 300, Anneal: 24} {
		if !slow.On() {
			largest = min(largest, 40)
		}
		for n := 4; n <= largest; n++ {
			for seed := range 10 {
				wantSolved(t, Solver{Size: n, Method: method}, seeded(seed))
			}
		}
	}
}

func TestWithoutARandEachCallMakesAnotherSearch(t *testing.T) {
	one := wantSolved(t, Solver{Size: 100}, nil)
	other := wantSolved(t, Solver{Size: 100}, nil)
	if slices.Equal(one, other) {
		t.Errorf("two calls found %v", one)
	}
}

func TestACancelledSearchReturnsItsBestBoard(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := Solver{Size: 50}.Solve(ctx, seeded(1))
	if !errors.Is(err, context.Canceled) || len(result.Placement) != 50 {
		t.Fatalf("%+v, %v", result, err)
	}
	if want := plainConflicts(result.Placement); result.Conflicts != want {
		t.Errorf("%d conflicts, want %d", result.Conflicts, want)
	}
}

func TestOddSettingsAreRefused(t *testing.T) {
	for _, solver := range []Solver{
		{},
		{Size: -1},
		{Size: math.MaxInt},
		{Size: 8, Method: "guess"},
		{Size: 8, MaxTrials: -1},
		{Size: 8, MaxSteps: -1},
		{Size: 8, Temperature: -1},
		{Size: 8, Temperature: math.NaN()},
		{Size: 8, Cooling: 2},
		{Size: 8, Cooling: math.NaN()},
		{Size: 8, Start: Placement{}},
		{Size: 8, Start: Placement{1, 3, 0, 2}},
		{Start: Placement{1, 2, 3, 4}},
		{Start: Placement{-1, 0, 1, 2}, Method: Swap},
		{Start: Placement{0, 0, 1, 2}, Method: Swap},
	} {
		if result, err := solver.Solve(t.Context(), seeded(1)); err == nil {
			t.Errorf("%+v gave %+v", solver, result)
		}
	}
}
