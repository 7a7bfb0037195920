package knight_test

import (
	"errors"
	"testing"

	"example.com/scramble/knight"
)

// No file depends on a search, but people keep a seed to get its log again. The
// digests come from the first release. Change one only on purpose, and say so in
// docs/tours.md.
func TestSeedsKeepTheirLogs(t *testing.T) {
	corner := &knight.Square{}
	tests := []struct {
		method knight.Method
		goal   knight.Goal
		mix    int
		want   string
	}{
		{method: "", goal: knight.Goal{Board: board(8, 8)}, want: "5961dc2c348eb5af"},
		{method: "", goal: knight.Goal{Board: board(9, 8)}, want: "135d201083b03086"},
		{method: "", goal: knight.Goal{Board: board(8, 8)}, mix: 1, want: "bfc9b198cc938891"},
		{method: "random", goal: knight.Goal{Board: board(5, 5), Start: corner}, want: "fd138cd8100d662b"},
		{method: "random", goal: knight.Goal{Board: board(6, 5), Closed: true}, want: "a91f59978a3eabc4"},
		{method: "random", goal: knight.Goal{Board: board(3, 7)}, want: "053886e6ddf85f6a"},
		{method: "random", goal: knight.Goal{Board: board(9, 9)}, want: "f862d5cc118aa7d2"},
		{method: "warnsdorff", goal: knight.Goal{Board: board(8, 8)}, want: "abc5c2ed5e3c9ab4"},
		{method: "warnsdorff", goal: knight.Goal{Board: board(10, 3), Closed: true}, want: "6d67b5ae3ece8954"},
		{method: "warnsdorff", goal: knight.Goal{Board: board(4, 31)}, want: "980f9dcc5cd1561b"},
		{method: "warnsdorff", goal: knight.Goal{Board: board(5, 40), Start: corner}, want: "221a98111c342ab4"},
		{method: "warnsdorff", goal: knight.Goal{Board: board(50, 41), Closed: true}, want: "9d1fed3776c3cf92"},
		{method: "backtrack", goal: knight.Goal{Board: board(5, 5)}, want: "0a6d68530853bdbe"},
		{method: "backtrack", goal: knight.Goal{Board: board(6, 6), Closed: true}, want: "a4844e3da69fec43"},
		{method: "backtrack", goal: knight.Goal{Board: board(4, 12), Start: corner}, want: "ee996717676c6a73"},
		{method: "backtrack", goal: knight.Goal{Board: board(20, 20), Closed: true}, want: "ee1cc855be5fb654"},
		{method: "tiled", goal: knight.Goal{Board: board(40, 31)}, want: "6f1fc748ef49bd99"},
		{method: "tiled", goal: knight.Goal{Board: board(64, 64)}, mix: 4, want: "6148a2a7b4496c3e"},
		{method: "tiled", goal: knight.Goal{Board: board(33, 21)}, mix: 2, want: "c0eec20e692f3ef7"},
		{method: "tiled", goal: knight.Goal{Board: board(5, 6)}, mix: 4, want: "46e1c6e9cc48e327"},
		{method: "tiled", goal: knight.Goal{Board: board(4, 200)}, mix: 3, want: "900c6cf28cdb1cce"},
		{method: "tiled", goal: knight.Goal{Board: board(300, 3)}, mix: 3, want: "c91f8adde6cc5f08"},
	}
	for _, test := range tests {
		got := newTranscript()
		for seed := range uint64(3) {
			got.recordSearch(t, knight.Search{
				Goal:          test.goal,
				Method:        test.method,
				Mix:           test.mix,
				Seed:          seed,
				Tours:         4,
				MaxIterations: 70_000,
			})
		}
		if got.digest() != test.want {
			t.Errorf("%q on %v: got digest %s, want %s", test.method, test.goal.Board, got.digest(), test.want)
		}
	}
}

// recordSearch records the log of a search and its totals.
func (t *transcript) recordSearch(test *testing.T, search knight.Search) {
	total, err := search.Run(test.Context(), func(w knight.Walk) error {
		t.record(string(knight.AppendLine(nil, w)))
		return nil
	})
	if err != nil && !errors.Is(err, knight.ErrGaveUp) {
		test.Fatal(err)
	}
	t.record(total.Method, total.Iterations, total.Tours, total.Lengths, err)
}
