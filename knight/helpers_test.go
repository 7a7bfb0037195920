package knight

import (
	"context"
	"fmt"
	"math/rand/v2"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func board(width, height int) Board { return Board{Width: width, Height: height} }

// checkTour is the definition of a tour that meets a goal, independent of Walk.Verify.
func checkTour(goal Goal, tour []int32) error {
	const knightsMove = 1*1 + 2*2 // as a squared distance
	b := goal.Board
	if len(tour) != b.Area() {
		return fmt.Errorf("%d squares on %v", len(tour), b)
	}
	if goal.Start != nil && b.Square(tour[0]) != *goal.Start {
		return fmt.Errorf("starts on %v, not %v", b.Square(tour[0]), *goal.Start)
	}
	seen := make([]bool, len(tour))
	for i, index := range tour {
		here := b.Square(index)
		if seen[index] {
			return fmt.Errorf("%v repeats on %v", here, b)
		}
		seen[index] = true

		mustMoveOn := i+1 < len(tour) || goal.Closed
		next := b.Square(tour[(i+1)%len(tour)])
		if mustMoveOn && squaredDistance(here, next) != knightsMove {
			return fmt.Errorf("%v to %v on %v", here, next, b)
		}
	}
	return nil
}

// runAll returns all the walks that a search reports, and fails at one that is not legal.
func runAll(ctx context.Context, s Search) (walks []Walk, total Summary, err error) {
	total, err = s.Run(ctx, func(w Walk) error {
		walks = append(walks, w)
		return w.Verify()
	})
	return walks, total, err
}

// sharedMoves returns the share of one tour's moves that the other makes too.
func sharedMoves(a, b []int32) float64 {
	positionInB := make([]int, len(b))
	for i, sq := range b {
		positionInB[sq] = i
	}
	shared := 0
	for i := 1; i < len(a); i++ {
		gap := positionInB[a[i]] - positionInB[a[i-1]]
		if gap == 1 || gap == -1 {
			shared++
		}
	}
	return float64(shared) / float64(len(a)-1)
}
