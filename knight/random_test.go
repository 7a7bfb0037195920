package knight

import (
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/scramble/internal/slow"
)

// walkLengths returns how many of n random walks had each length.
func walkLengths(t *testing.T, b Board, n int64) map[int]int64 {
	t.Helper()
	search := Search{Goal: Goal{Board: b}, Seed: 7, Tours: math.MaxInt32, MinMoves: b.Area(), MaxIterations: n}
	total, err := search.Run(t.Context(), nil)
	if !errors.Is(err, ErrGaveUp) || total.Iterations != n {
		t.Fatalf("%v: %d iterations, %v", b, total.Iterations, err)
	}
	return total.Lengths
}

// wantAbout allows a count of rare events four standard deviations.
func wantAbout(t *testing.T, what string, got int64, want float64) {
	t.Helper()
	if math.Abs(float64(got)-want) > 4*math.Sqrt(want) {
		t.Errorf("%s: %d walks, want about %.0f", what, got, want)
	}
}

func TestHowOftenRandomWalksComplete(t *testing.T) {
	slow.Test(t)
	tests := []struct {
		board  Board
		walks  int64
		chance float64
	}{
		{board: board(3, 4), walks: 60_000, chance: 1.0 / 6},
		{board: board(5, 5), walks: 6_000_000, chance: 4.12e-4},
		{board: board(6, 6), walks: 6_000_000, chance: 3.322e-5},
	}
	for _, test := range tests {
		complete := walkLengths(t, test.board, test.walks)[test.board.Area()]
		wantAbout(t, test.board.String(), complete, float64(test.walks)*test.chance)
	}
}

func TestLengthsOfRandomWalksOnAChessboard(t *testing.T) {
	slow.Test(t)
	const n = 6_000_000
	var squares, long int64
	for length, walks := range walkLengths(t, board(8, 8), n) {
		squares += int64(length) * walks
		if length >= 60 {
			long += walks
		}
	}
	wantAbout(t, "reaching 60 squares", long, n/8400.0)
	if mean := float64(squares) / n; math.Abs(mean-34.56) > 0.03 {
		t.Errorf("the mean length is %.3f, want 34.56", mean)
	}
}

func TestBitboardMeasuresThePlainWalks(t *testing.T) {
	const first, walks = 5, 300
	compared := 0
	for width := 4; width <= 21; width++ {
		for height := 3; width*height <= 64; height++ {
			var start *Square // Every second board has a fixed start.
			if height%2 == 1 {
				start = &Square{X: 1, Y: 2}
			}
			plain := newWalker(newGraph(board(width, height)), start, 9)
			fast, ok := newBitboard(plain)
			if !ok {
				if max(width, height) <= 8 {
					t.Errorf("%v has no bitboard", plain.Board)
				}
				continue
			}
			got := make([]int32, walks)
			want := make([]int32, walks)
			fast.measure(first, got)
			plain.measure(first, want)
			if !slices.Equal(got, want) {
				t.Errorf("%v: the lengths differ", plain.Board)
			}
			compared++
		}
	}
	if compared < 30 {
		t.Errorf("only %d boards were compared", compared)
	}
}
