package knight

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
)

// tiledTour returns the tour that Tiled gives, or why it gave none or a wrong one.
func tiledTour(goal Goal, seed uint64) ([]int32, error) {
	runs, err := Tiled(goal, seeded(seed))
	if err != nil {
		return nil, err
	}
	var tour []int32
	for run := range runs {
		tour = append(tour, run...)
	}
	return tour, checkTour(goal, tour)
}

// wantTourIf checks that Tiled meets a goal if it is possible, and refuses it if not.
func wantTourIf(t *testing.T, possible bool, goal Goal, seed uint64) {
	t.Helper()
	var want error
	if !possible {
		want = ErrNoTour
	}
	if _, err := tiledTour(goal, seed); !errors.Is(err, want) {
		t.Errorf("%v, start %v, closed %v: got %v, want %v", goal.Board, goal.Start, goal.Closed, err, want)
	}
}

// publishedTours says which tours a board of m×n has, for m ≤ n, as the theorems do.
func publishedTours(m, n int) (open, closed bool) {
	even := m*n%2 == 0
	switch m {
	case 1:
		return n == 1, false
	case 2:
		return false, false
	case 3:
		return n == 4 || n >= 7, even && n >= 10
	case 4:
		return n >= 5, false
	default:
		return true, even
	}
}

func TestEveryBoardHasATourOrTheRightRefusal(t *testing.T) {
	for width := 1; width <= 40; width++ {
		for height := 1; height <= 40; height++ {
			b := board(width, height)
			seed := uint64(width*100 + height)
			open, closed := publishedTours(b.sides())
			wantTourIf(t, open, Goal{Board: b}, seed)
			wantTourIf(t, closed, Goal{Board: b, Closed: true}, seed)
		}
	}
}

// beginsATour searches a small board exhaustively, and judges a larger one by its colours.
func beginsATour(t *testing.T, b Board, s Square) bool {
	if b.Area() <= 28 {
		return countFrom(t.Context(), b, b.index(s), false) > 0
	}
	short, _ := b.sides()
	switch {
	case short < 3:
		return false
	case b.Width == 4:
		return s.X == 0 || s.X == 3
	case b.Height == 4:
		return s.Y == 0 || s.Y == 3
	default:
		return b.Area()%2 == 0 || (s.X+s.Y)%2 == 0
	}
}

func TestEveryStartHasATourOrTheRightRefusal(t *testing.T) {
	for width := 1; width <= 40; width++ {
		for height := 1; height <= 40; height++ {
			b := board(width, height)
			short, long := b.sides()
			if long > 12 && short != 3 && short != 4 {
				continue
			}
			for index := range int32(b.Area()) {
				start := b.Square(index)
				wantTourIf(t, beginsATour(t, b, start), Goal{Board: b, Start: &start}, uint64(index))
			}
		}
	}
}

func TestLongBoards(t *testing.T) {
	for _, b := range []Board{
		board(3, 20001), board(20000, 3), board(4, 20003),
		board(5, 20000), board(20001, 5), board(6, 20000), board(7, 9999),
		board(751, 499), board(2001, 1500),
	} {
		wantTourIf(t, true, Goal{Board: b}, 1)
	}
}

func TestSeedsGiveOtherTours(t *testing.T) {
	for _, b := range []Board{board(3, 100), board(4, 100), board(5, 100), board(63, 63)} {
		fromCorner := Goal{Board: b, Start: &Square{}}
		if slices.Equal(tiledSquares(fromCorner, seeded(1)), tiledSquares(fromCorner, seeded(2))) {
			t.Errorf("%v: two seeds give one tour", b)
		}
	}
}

// No seed is known to make a merge fail, so this test leaves a tile without links.
func TestAFailedMergeIsUndone(t *testing.T) {
	near := span{lo: 0, hi: 6}
	far := span{lo: 6, hi: 12}
	tile := rectangle{x: far, y: far}
	rng := seeded(1)
	tours := &pool{path: newSmallPath(tile.shape())}

	l := newLinks(board(12, 12))
	l.copyTour(rectangle{x: near, y: far}, tours.closedTour(rng))
	l.copyTour(tile, tours.closedTour(rng))
	before := slices.Clone(l.at)

	if l.mergeTile(tile, keptEdges{left: true, above: true}, rng) {
		t.Error("the tile merged with the empty one above it")
	}
	if !slices.Equal(l.at, before) {
		t.Error("the merge to the left was not undone")
	}
	if !l.mergeTile(tile, keptEdges{left: true}, rng) || slices.Equal(l.at, before) {
		t.Error("the tile does not merge to the left, so there was nothing to undo")
	}
}

func TestFamily(t *testing.T) {
	tests := []struct {
		board         Board
		size, atLeast int // how many tours, and how many of them distinct
	}{
		{board: board(8, 8), size: 1024, atLeast: 1024},
		{board: board(7, 8), size: 200, atLeast: 200},
		{board: board(20, 20), size: 40, atLeast: 40},
		{board: board(3, 4), size: 40, atLeast: 2},
		{board: board(1, 1), size: 40, atLeast: 1},
		{board: board(8, 8), size: 0, atLeast: 0},
	}
	for _, test := range tests {
		tours, err := Family(test.board, test.size, seeded(3))
		if err != nil || len(tours) != test.size {
			t.Fatalf("%v: %d tours, %v", test.board, len(tours), err)
		}
		distinct := map[string]bool{}
		for _, tour := range tours {
			if err := checkTour(Goal{Board: test.board}, tour); err != nil {
				t.Fatal(err)
			}
			distinct[fmt.Sprint(tour)] = true
		}
		if len(distinct) < test.atLeast {
			t.Errorf("%v: %d distinct tours, want %d", test.board, len(distinct), test.atLeast)
		}
	}
}

func TestKeyedToursRefuseOddArguments(t *testing.T) {
	b := board(8, 8)
	for _, n := range []int{-1, math.MinInt, math.MaxInt} {
		if _, err := Family(b, n, seeded(1)); err == nil {
			t.Errorf("a family of %d was not refused", n)
		}
	}
	if _, err := Family(b, 1, nil); !errors.Is(err, errNoRand) {
		t.Errorf("Family with a nil Rand: %v", err)
	}
	if _, err := Tiled(Goal{Board: b}, nil); !errors.Is(err, errNoRand) {
		t.Errorf("Tiled with a nil Rand: %v", err)
	}
}
