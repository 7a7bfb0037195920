package queens

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// pairwise is the definition of a conflict.
func pairwise(p Placement) (n int64) {
	for i := range p {
		for j := range i {
			if d := p[i] - p[j]; d == 0 || d == i-j || d == j-i {
				n++
			}
		}
	}
	return n
}

func TestCount(t *testing.T) {
	for i, want := range []int64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512} {
		if testing.Short() && i >= 13 {
			break
		}
		if got, err := Count(t.Context(), i+1); got != want || err != nil {
			t.Errorf("Count(%d) = %d, %v; want %d", i+1, got, err, want)
		}
	}
}

func TestKnownBoards(t *testing.T) {
	for text, want := range map[string]int64{
		"1,3,5,7,2,0,6,4": 0, "1,3,5,7,6,0,4,2": 5, "4,2,7,3,6,0,1,5": 1, "[1 3 0 2]": 0, "0": 0, "(0,0)": 0,
		"[(1, 3), (0, 1), (2, 5), (3, 7), (4, 6), (5, 0), (6, 4), (7, 2)]": 5,
	} {
		p, err := Parse(text)
		var listed int64
		for range p.Attacks() {
			listed++
		}
		if err != nil || p.Conflicts() != want || listed != want {
			t.Errorf("%s: %d conflicts, %d listed, %v; want %d", text, p.Conflicts(), listed, err, want)
		}
	}
	for _, text := range []string{"", "1,2,3,4", "0,x", "-1,0", "(0,1) (0,0)", "(0,1) (1,0) 2", "(0,1)(2,0)"} {
		if p, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, p)
		}
	}
}

func TestEveryStepReportsTrueConflicts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Solver{
			Size:      rapid.IntRange(4, 24).Draw(t, "size"),
			Method:    rapid.SampledFrom([]Method{MinConflicts, Anneal, Random, Swap}).Draw(t, "method"),
			MaxTrials: rapid.IntRange(1, 3).Draw(t, "trials"),
			MaxSteps:  rapid.IntRange(1, 80).Draw(t, "steps"),
		}
		var replay Placement
		lowest, steps := int64(math.MaxInt64), int64(0)
		s.Observe = func(step Step, p Placement) {
			if step.Number == 0 {
				replay = slices.Clone(p)
			} else if steps++; step.Accepted {
				if replay[step.Row] = step.To; step.Partner >= 0 {
					replay[step.Partner] = step.From
				}
			}
			if !slices.Equal(replay, p) || step.Conflicts != pairwise(p) {
				t.Fatalf("%+v on %v, replayed as %v", step, p, replay)
			}
			if s.Method == Swap && step.Number > 0 && step.Row != step.Partner {
				other := slices.Clone(p)
				other[step.Row], other[step.Partner] = p[step.Partner], p[step.Row]
				if gain := pairwise(other) - pairwise(p); step.Accepted && gain <= 0 || !step.Accepted && gain < 0 {
					t.Fatalf("%+v was judged wrongly on %v", step, p)
				}
			}
			lowest = min(lowest, step.Conflicts)
		}
		r, err := s.Solve(context.Background(), seeded(rapid.Int().Draw(t, "seed")))
		if err != nil || r.Conflicts != lowest || pairwise(r.Placement) != lowest || r.Steps != steps {
			t.Fatalf("%+v, %v; the best seen had %d conflicts", r, err, lowest)
		}
	})
}

func TestSuccessRates(t *testing.T) {
	const runs = 2000
	for method, want := range map[Method]float64{MinConflicts: 0.78, Random: 0.045} {
		solved, rng := 0.0, seeded(1)
		for range runs {
			if r, _ := (Solver{Size: 8, Method: method, MaxTrials: 1}).Solve(t.Context(), rng); r.Conflicts == 0 {
				solved++
			}
		}
		if got := solved / runs; math.Abs(got-want) > 3.5*math.Sqrt(want*(1-want)/runs) {
			t.Errorf("%s solves %.3f of boards, want %.3f", method, got, want)
		}
	}
}

func TestFirstIndexTiesRarelySolve(t *testing.T) {
	const runs = 2000
	solved, rng := 0.0, seeded(1)
	for range runs {
		s := Solver{Start: (&Solver{Size: 8}).firstBoard(1, rng).Placement, MaxTrials: 1}
		if r, _ := s.Solve(t.Context(), keepFirst{}); r.Conflicts == 0 {
			solved++
		}
	}
	if got := solved / runs; math.Abs(got-0.09) > 0.025 {
		t.Errorf("first-index ties solve %.3f of boards, want 0.09", got)
	}
}

// keepFirst never lets a later tie win.
type keepFirst struct{}

func (keepFirst) IntN(n int) int { return n - 1 }

func TestDefaultsSolve(t *testing.T) {
	for method, sizes := range map[Method]int{"": 300, Swap: 300, Anneal: 24} {
		for n := 4; n <= sizes; n++ {
			for seed := range 10 {
				r, err := Solver{Size: n, Method: method}.Solve(t.Context(), seeded(seed))
				if err != nil || len(r.Placement) != n || pairwise(r.Placement) != 0 {
					t.Fatalf("%q, size %d, seed %d: %d conflicts, %v", method, n, seed, r.Conflicts, err)
				}
			}
			if testing.Short() && n > 40 {
				break
			}
		}
	}
}

func TestLayout(t *testing.T) {
	for _, n := range []int{1, 4, 5, 6, 7, 64, 451, 6000} {
		if p, err := Layout(n, seeded(n)); err != nil || len(p) != n || pairwise(p) != 0 {
			t.Errorf("size %d: %v", n, err)
		}
	}
	for _, n := range []int{2, 3} {
		if _, err := Layout(n, seeded(1)); !errors.Is(err, ErrNoSolution) {
			t.Errorf("size %d: %v", n, err)
		}
	}
}
