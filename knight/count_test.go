package knight

import "testing"

func TestCountsAreThePublishedOnes(t *testing.T) {
	tests := []struct {
		board            Board
		directed, closed int64
	}{
		{board: board(1, 1), directed: 1},
		{board: board(4, 4), directed: 0},
		{board: board(3, 4), directed: 16},
		{board: board(3, 7), directed: 104},
		{board: board(3, 8), directed: 792},
		{board: board(3, 10), directed: 6096, closed: 16},
		{board: board(4, 5), directed: 164},
		{board: board(5, 5), directed: 1728},
		{board: board(6, 6), directed: 6637920, closed: 9862},
	}
	for _, test := range tests {
		directed, err := Count(t.Context(), test.board, false)
		if err != nil || directed != test.directed {
			t.Errorf("%v: %d tours, %v; want %d", test.board, directed, err, test.directed)
		}
		closed, err := Count(t.Context(), test.board, true)
		if err != nil || closed != test.closed {
			t.Errorf("%v: %d closed tours, %v; want %d", test.board, closed, err, test.closed)
		}
	}
	if _, err := Count(t.Context(), board(8, 8), false); err == nil {
		t.Error("8×8 was not refused")
	}
}

// plainCount counts the tours that go on from s, with no pruning.
func plainCount(b Board, s Square, visited []bool, left int) int64 {
	if !b.contains(s) || visited[b.index(s)] {
		return 0
	}
	if left == 1 {
		return 1
	}
	visited[b.index(s)] = true
	var total int64
	for move := range numMoves {
		total += plainCount(b, s.after(move), visited, left-1)
	}
	visited[b.index(s)] = false
	return total
}

func TestPruningLosesNoTour(t *testing.T) {
	for _, b := range []Board{board(3, 4), board(7, 3), board(4, 5), board(3, 8)} {
		for sq := range int32(b.Area()) {
			want := plainCount(b, b.Square(sq), make([]bool, b.Area()), b.Area())
			if got := countFrom(t.Context(), b, sq, false); got != want {
				t.Errorf("%v from %v: %d tours, want %d", b, b.Square(sq), got, want)
			}
		}
	}
}
