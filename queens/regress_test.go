package queens_test

import (
	"testing"

	"example.com/scramble/queens"
)

// No file depends on a solver, but people keep a seed to get its trace and its
// diagrams again. The digests come from the first release. Change one only on
// purpose, and say so in docs/queens.md.
func TestSeedsKeepTheirSteps(t *testing.T) {
	start := queens.Placement{1, 3, 5, 7, 6, 0, 4, 2}
	tests := []struct {
		solver queens.Solver
		want   string
	}{
		{solver: queens.Solver{Size: 1}, want: "df1ddb9478c46286"},
		{solver: queens.Solver{Size: 8}, want: "efab8e4f3a2b88c7"},
		{solver: queens.Solver{Size: 60}, want: "c6e2459a4da7b3e4"},
		{solver: queens.Solver{Size: 1001}, want: "3a9cef34d5b336a2"},
		{solver: queens.Solver{Start: start}, want: "80fb69bd9f561617"},
		{solver: queens.Solver{Size: 30, MaxTrials: 3, MaxSteps: 5}, want: "0cd6317e87a21ee9"},
		{solver: queens.Solver{Method: "anneal", Size: 10}, want: "89f4935012590568"},
		{solver: queens.Solver{Method: "anneal", Size: 12, MaxTrials: 3, MaxSteps: 99}, want: "6aacb8cffd8af2bd"},
		{solver: queens.Solver{Method: "anneal", Size: 8, Temperature: 2, Cooling: 0.99}, want: "4bf1303fee3eaad2"},
		{solver: queens.Solver{Method: "random", Size: 8}, want: "b23eca3f35d1109e"},
		{solver: queens.Solver{Method: "random", Size: 9, MaxTrials: 4, MaxSteps: 50}, want: "aa48b716ded582c8"},
		{solver: queens.Solver{Method: "swap", Size: 6}, want: "fc8d023c6a3d337f"},
		{solver: queens.Solver{Method: "swap", Size: 300}, want: "ceffba932c99ccda"},
		{solver: queens.Solver{Method: "swap", Start: start}, want: "3104df8e12ceb576"},
		{solver: queens.Solver{Method: "swap", Size: 50, MaxTrials: 3, MaxSteps: 4}, want: "f00e632223e13d79"},
	}
	for _, test := range tests {
		got := newTranscript()
		solver := test.solver
		solver.Observe = func(s queens.Step, p queens.Placement) {
			got.record(s.Trial, s.Number, s.Row, s.From, s.To, s.Partner, s.Accepted, s.Conflicts, p)
		}
		for range 4 {
			r, err := solver.Solve(t.Context(), got)
			if err != nil {
				t.Fatal(err)
			}
			got.record(r.Method, r.Placement, r.Conflicts, r.Trials, r.Steps)
		}
		if got.digest() != test.want {
			t.Errorf("%+v: got digest %s, want %s", test.solver, got.digest(), test.want)
		}
	}
}
