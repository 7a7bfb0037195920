package knight

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// checkTour is a plain check, independent of Walk.Verify.
func checkTour(goal Goal, tour []int32) error {
	b := goal.Board
	if len(tour) != b.Area() {
		return fmt.Errorf("%d squares on %v", len(tour), b)
	}
	if goal.Start != nil && b.Square(tour[0]) != *goal.Start {
		return fmt.Errorf("starts on %v, not %v", b.Square(tour[0]), *goal.Start)
	}
	seen := make([]bool, len(tour))
	for i, sq := range tour {
		if seen[sq] {
			return fmt.Errorf("%v repeats on %v", b.Square(sq), b)
		}
		seen[sq] = true
		next := b.Square(tour[(i+1)%len(tour)])
		if (i+1 < len(tour) || goal.Closed) && distance(b.Square(sq), next) != 5 {
			return fmt.Errorf("%v to %v on %v", b.Square(sq), next, b)
		}
	}
	return nil
}

func tiledTour(goal Goal, seed uint64) ([]int32, error) {
	runs, err := Tiled(goal, seeded(seed))
	if err != nil {
		return nil, err
	}
	tour := collect(goal.Board, runs)
	return tour, checkTour(goal, tour)
}

func TestEveryBoardHasATourOrTheRightRefusal(t *testing.T) {
	for w := 1; w <= 40; w++ {
		for h := 1; h <= 40; h++ {
			m, n := min(w, h), max(w, h)
			noOpen := m == 1 && n > 1 || m == 2 || m == 3 && (n == 3 || n == 5 || n == 6) || m == 4 && n == 4
			noClosed := m*n%2 == 1 || m == 1 || m == 2 || m == 4 || m == 3 && (n == 4 || n == 6 || n == 8)
			for closed, none := range map[bool]bool{false: noOpen, true: noClosed} {
				_, err := tiledTour(Goal{Board: Board{w, h}, Closed: closed}, uint64(w*100+h))
				if none != errors.Is(err, ErrNoTour) || !none && err != nil {
					t.Errorf("%d×%d, closed %v: %v", w, h, closed, err)
				}
			}
		}
	}
}

func TestEveryStartHasATourOrTheRightRefusal(t *testing.T) {
	for w := 1; w <= 40; w++ {
		for h := 1; h <= 40; h++ {
			b := Board{w, h}
			short, long := b.sides()
			if long > 12 && short != 3 && short != 4 {
				continue
			}
			for sq := range int32(b.Area()) {
				s := b.Square(sq)
				_, err := tiledTour(Goal{Board: b, Start: &s}, uint64(sq))
				var none bool
				if b.Area() <= 28 {
					none = countFrom(t.Context(), b, sq, false) == 0
				} else {
					across := s.Y
					if w == 4 {
						across = s.X
					}
					none = short < 3 || b.Area()%2 == 1 && (s.X+s.Y)%2 == 1 || short == 4 && across%3 != 0
				}
				if none != errors.Is(err, ErrNoTour) || !none && err != nil {
					t.Errorf("%v from %v: none = %v, got %v", b, s, none, err)
				}
			}
		}
	}
}

func TestLongBoards(t *testing.T) {
	for _, b := range []Board{{3, 20001}, {20000, 3}, {4, 20003}, {5, 20000}, {20001, 5}, {6, 20000}, {7, 9999}, {751, 499}, {2001, 1500}} {
		if _, err := tiledTour(Goal{Board: b}, 1); err != nil {
			t.Error(err)
		}
	}
}

func TestTiledAndMixedToursAreTours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := Board{rapid.IntRange(3, 70).Draw(t, "w"), rapid.IntRange(3, 70).Draw(t, "h")}
		start := b.Square(rapid.Int32Range(0, int32(b.Area()-1)).Draw(t, "start"))
		s := Search{Goal: Goal{b, &start, rapid.Bool().Draw(t, "closed")}, Method: MethodTiled, Mix: rapid.IntRange(0, 3).Draw(t, "mix")}
		if s.Check() != nil {
			s.Start, s.Closed, s.Board = nil, false, Board{b.Width + 4, b.Height + 4}
		}
		if err := checkTour(s.Goal, s.tiled(t.Context(), s.Goal, seeded(rapid.Uint64().Draw(t, "seed")))); err != nil {
			t.Fatal(err)
		}
	})
}

// sharedMoves returns the share of one tour's moves that the other makes too.
func sharedMoves(a, b []int32) float64 {
	place := make([]int, len(b))
	for i, sq := range b {
		place[sq] = i
	}
	shared := 0
	for i := 1; i < len(a); i++ {
		if gap := place[a[i]] - place[a[i-1]]; gap == 1 || gap == -1 {
			shared++
		}
	}
	return float64(shared) / float64(len(a)-1)
}

func TestSeedsGiveOtherTours(t *testing.T) {
	for _, b := range []Board{{3, 100}, {4, 100}, {5, 100}, {63, 63}} {
		one, _ := tiledTour(Goal{b, &Square{}, false}, 1)
		two, _ := tiledTour(Goal{b, &Square{}, false}, 2)
		if slices.Equal(one, two) {
			t.Errorf("%v: two seeds give one tour", b)
		}
	}
	s := Search{Goal: Goal{Board: Board{256, 256}}, Mix: 4}
	if shared := sharedMoves(s.tiled(t.Context(), s.Goal, seeded(1)), s.tiled(t.Context(), s.Goal, seeded(2))); shared > 1.0/3 {
		t.Errorf("mixed tours share %.3f of their moves", shared)
	}
}

func TestFamily(t *testing.T) {
	for b, distinct := range map[Board]int{{8, 8}: 1024, {7, 8}: 200, {20, 20}: 10, {3, 4}: 0, {1, 1}: 0} {
		tours, err := Family(b, max(distinct, 40), seeded(3))
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for _, tour := range tours {
			if err := checkTour(Goal{Board: b}, tour); err != nil {
				t.Fatal(err)
			}
			seen[fmt.Sprint(tour)] = true
		}
		if len(seen) < distinct {
			t.Errorf("%v: %d distinct tours of %d", b, len(seen), distinct)
		}
	}
}
