package knight

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"
)

func runAll(ctx context.Context, s Search) (walks []Walk, total Summary, err error) {
	total, err = s.Run(ctx, func(w Walk) error {
		walks = append(walks, w)
		return w.Verify()
	})
	return walks, total, err
}

func TestCounts(t *testing.T) {
	for b, want := range map[Board][2]int64{
		{1, 1}: {1, 0}, {4, 4}: {0, 0}, {3, 4}: {16, 0}, {3, 7}: {104, 0}, {3, 8}: {792, 0},
		{3, 10}: {6096, 16}, {4, 5}: {164, 0}, {5, 5}: {1728, 0}, {6, 6}: {6637920, 9862},
	} {
		for i, closed := range []bool{false, true} {
			if got, err := Count(t.Context(), b, closed); got != want[i] || err != nil {
				t.Errorf("Count(%v, %v) = %d, %v; want %d", b, closed, got, err, want[i])
			}
		}
	}
	if _, err := Count(t.Context(), Board{8, 8}, false); err == nil {
		t.Error("8×8 was not refused")
	}
}

func TestRandomWalkStatistics(t *testing.T) {
	lengths := func(b Board, n int64) map[int]int64 {
		s := Search{Goal: Goal{Board: b}, Seed: 7, Tours: math.MaxInt32, MinMoves: b.Area(), MaxIterations: n}
		total, err := s.Run(t.Context(), func(Walk) error { return nil })
		if !errors.Is(err, ErrGaveUp) || total.Iterations != n {
			t.Fatalf("%v: %d iterations, %v", b, total.Iterations, err)
		}
		return total.Lengths
	}
	within := func(what string, got int64, want float64) {
		if math.Abs(float64(got)-want) > 4*math.Sqrt(want) {
			t.Errorf("%s: %d walks, want about %.0f", what, got, want)
		}
	}
	const n = 6_000_000
	within("3×4 complete", lengths(Board{3, 4}, n/100)[12], n/100/6.0)
	within("5×5 complete", lengths(Board{5, 5}, n)[25], n*4.12e-4)
	within("6×6 complete", lengths(Board{6, 6}, n)[36], n*3.322e-5)
	var squares, long int64
	for length, walks := range lengths(Board{8, 8}, n) {
		squares += int64(length) * walks
		if length >= 60 {
			long += walks
		}
	}
	within("8×8 reaching 60", long, n/8400.0)
	if mean := float64(squares) / n; math.Abs(mean-34.56) > 0.03 {
		t.Errorf("8×8 mean length %.3f, want 34.56", mean)
	}
}

func TestSprinterMakesTheWanderersWalks(t *testing.T) {
	sprinters := 0
	for w := 4; w <= 21; w++ {
		for h := 3; w*h <= 64; h++ {
			plain := &wanderer{graph: newGraph(Board{w, h}), start: int32(h%2) - 1, seed: 9}
			fast := newSprinter(plain)
			if fast == nil {
				if max(w, h) <= 8 {
					t.Errorf("%d×%d has no fast path", w, h)
				}
				continue
			}
			sprinters++
			var got, want [300]int32
			fast.measure(5, got[:])
			if plain.measure(5, want[:]); got != want {
				t.Errorf("%d×%d: lengths differ", w, h)
			}
		}
	}
	if sprinters < 30 {
		t.Errorf("only %d boards compared", sprinters)
	}
}

func TestJobsDoNotChangeTheResult(t *testing.T) {
	s := Search{Goal: Goal{Board: Board{6, 6}}, Seed: 1, Tours: 9, Jobs: 1}
	walks, total, err := runAll(t.Context(), s)
	if err != nil || total.Tours != 9 || walks[len(walks)-1].Iteration != total.Iterations {
		t.Fatalf("%+v, %v", total, err)
	}
	s.Jobs = 3
	if again, totalAgain, _ := runAll(t.Context(), s); !reflect.DeepEqual(walks, again) || !reflect.DeepEqual(total, totalAgain) {
		t.Error("three jobs found other walks than one")
	}
}

func TestEveryMethodMeetsItsGoal(t *testing.T) {
	for method, boards := range map[Method][]Board{
		MethodRandom:     {{1, 1}, {3, 4}, {5, 5}, {6, 6}, {3, 10}},
		MethodBacktrack:  {{1, 1}, {3, 4}, {5, 5}, {5, 6}, {3, 10}, {4, 9}, {8, 8}, {13, 13}, {30, 30}},
		MethodWarnsdorff: {{1, 1}, {3, 7}, {5, 6}, {3, 10}, {3, 40}, {4, 31}, {5, 40}, {8, 8}, {41, 41}, {256, 256}},
		MethodTiled:      {{1, 1}, {8, 8}, {9, 101}},
	} {
		for _, b := range boards {
			for _, goal := range []Goal{{b, nil, false}, {b, nil, true}, {b, &Square{2, 0}, false}, {b, &Square{2, 2}, true}} {
				if goal.Check() != nil {
					continue
				}
				walks, _, err := runAll(t.Context(), Search{Goal: goal, Method: method, Seed: 4})
				if err == nil {
					err = checkTour(goal, walks[len(walks)-1].Squares)
				}
				if err != nil {
					t.Errorf("%s on %+v: %v", method, goal, err)
				}
			}
		}
	}
}

func TestSearchStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := Search{Goal: Goal{Board: Board{20, 20}}, Method: MethodRandom, Progress: func(total Summary) {
		if total.Iterations > 0 {
			cancel()
		}
	}}
	if _, total, err := runAll(ctx, s); !errors.Is(err, context.Canceled) || total.Iterations == 0 {
		t.Errorf("after %d iterations: %v", total.Iterations, err)
	}
}

func TestHopeless(t *testing.T) {
	tests := []struct {
		method        Method
		width, height int
		want          bool
	}{
		{method: MethodRandom, width: 8, height: 8, want: false},
		{method: MethodRandom, width: 16, height: 4, want: false},
		{method: MethodRandom, width: 13, height: 5, want: true},
		{method: MethodRandom, width: 17, height: 3, want: true},
		{method: MethodRandom, width: 3, height: 17, want: true},
		{method: MethodRandom, width: math.MaxInt, height: math.MaxInt, want: true},
		{method: MethodTiled, width: 100, height: 100, want: false},
		{method: "", width: 100, height: 100, want: false},
	}
	for _, test := range tests {
		b := Board{Width: test.width, Height: test.height}
		search := Search{Goal: Goal{Board: b}, Method: test.method}
		if got := search.Hopeless(); got != test.want {
			t.Errorf("%q on %v: got %v, want %v", test.method, b, got, test.want)
		}
	}
}
