package knight

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"
)

func TestJobsDoNotChangeTheResult(t *testing.T) {
	search := Search{Goal: Goal{Board: board(6, 6)}, Seed: 1, Tours: 9, Jobs: 1}
	wantWalks, wantTotal, err := runAll(t.Context(), search)
	if err != nil || wantTotal.Tours != 9 {
		t.Fatalf("%+v, %v", wantTotal, err)
	}
	if last := wantWalks[len(wantWalks)-1]; last.Iteration != wantTotal.Iterations {
		t.Errorf("the search counted %d iterations, and was done at %d", wantTotal.Iterations, last.Iteration)
	}

	search.Jobs = 3
	walks, total, err := runAll(t.Context(), search)
	if err != nil || !reflect.DeepEqual(walks, wantWalks) || !reflect.DeepEqual(total, wantTotal) {
		t.Errorf("three jobs found other walks than one (error: %v)", err)
	}
}

func TestEveryMethodMeetsItsGoal(t *testing.T) {
	boardsOf := map[Method][]Board{
		MethodRandom: {board(1, 1), board(3, 4), board(5, 5), board(6, 6), board(3, 10)},
		MethodBacktrack: {
			board(1, 1), board(3, 4), board(5, 5), board(5, 6), board(3, 10),
			board(4, 9), board(8, 8), board(13, 13), board(30, 30),
		},
		MethodWarnsdorff: {
			board(1, 1), board(3, 7), board(5, 6), board(3, 10), board(3, 40),
			board(4, 31), board(5, 40), board(8, 8), board(41, 41), board(256, 256),
		},
		MethodTiled: {board(1, 1), board(8, 8), board(9, 101)},
	}
	for method, boards := range boardsOf {
		for _, b := range boards {
			wantGoalMet(t, method, Goal{Board: b})
			wantGoalMet(t, method, Goal{Board: b, Closed: true})
			wantGoalMet(t, method, Goal{Board: b, Start: &Square{X: 2, Y: 0}})
			wantGoalMet(t, method, Goal{Board: b, Start: &Square{X: 2, Y: 2}, Closed: true})
		}
	}
}

// wantGoalMet checks that a method finds a tour for a goal, if there is one.
func wantGoalMet(t *testing.T, method Method, goal Goal) {
	t.Helper()
	if goal.Check() != nil {
		return
	}
	walks, _, err := runAll(t.Context(), Search{Goal: goal, Method: method, Seed: 4})
	if err == nil {
		err = checkTour(goal, walks[len(walks)-1].Squares)
	}
	if err != nil {
		t.Errorf("%s on %+v: %v", method, goal, err)
	}
}

func TestSearchStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	search := Search{Goal: Goal{Board: board(20, 20)}, Method: MethodRandom}
	search.Progress = func(total Summary) {
		if total.Iterations > 0 {
			cancel()
		}
	}
	total, err := search.Run(ctx, nil)
	if !errors.Is(err, context.Canceled) || total.Iterations == 0 {
		t.Errorf("after %d iterations: %v", total.Iterations, err)
	}
}

func TestRunWithoutACallbackGivesTheSameTotals(t *testing.T) {
	for _, method := range []Method{MethodRandom, MethodWarnsdorff, MethodBacktrack, MethodTiled} {
		search := Search{Goal: Goal{Board: board(5, 5)}, Method: method, Tours: 3}
		_, want, err := runAll(t.Context(), search)
		if err != nil {
			t.Fatal(err)
		}
		got, err := search.Run(t.Context(), nil)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", method, got, err, want)
		}
	}
}

func TestSettingsOutOfRangeStillFindATour(t *testing.T) {
	const least, most = math.MinInt, math.MaxInt
	for _, method := range []Method{MethodRandom, MethodTiled} {
		for _, search := range []Search{
			{Tours: least, MinMoves: least, Mix: least, MaxIterations: least, Jobs: least},
			{MinMoves: most, MaxIterations: most, Jobs: most},
		} {
			search.Board = board(3, 4)
			search.Method = method
			_, total, err := runAll(t.Context(), search)
			if err != nil || total.Tours != 1 {
				t.Errorf("%+v: %d tours, %v", search, total.Tours, err)
			}
		}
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
		b := board(test.width, test.height)
		search := Search{Goal: Goal{Board: b}, Method: test.method}
		if got := search.Hopeless(); got != test.want {
			t.Errorf("%q on %v: got %v, want %v", test.method, b, got, test.want)
		}
	}
}
