package knight

import (
	"fmt"
	"math"
	"testing"
)

// plainWalk is the search as a textbook writes it: an array and a loop.
func plainWalk(rng Rand) (length int) {
	var visited [8][8]bool
	at := Square{rng.IntN(8), rng.IntN(8)}
	for {
		visited[at.Y][at.X] = true
		length++
		var open [8]Square
		n := 0
		for _, l := range leaps {
			if x, y := at.X+l.X, at.Y+l.Y; x >= 0 && x < 8 && y >= 0 && y < 8 && !visited[y][x] {
				open[n] = Square{x, y}
				n++
			}
		}
		if n == 0 {
			return length
		}
		at = open[rng.IntN(n)]
	}
}

// BenchmarkWalk gives the time of one random walk on 8×8.
func BenchmarkWalk(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		rng := seeded(1)
		for b.Loop() {
			plainWalk(rng)
		}
	})
	for _, jobs := range []int{1, 2, 4} {
		b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
			s := Search{Goal: Goal{Board: Board{8, 8}}, Tours: math.MaxInt32, MaxIterations: int64(b.N), Jobs: jobs}
			if _, total, err := runAll(b.Context(), s); total.Iterations != int64(b.N) {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkTiled(b *testing.B) {
	for _, side := range []int{1024, 4096} {
		for _, mix := range []int{0, 4} {
			b.Run(fmt.Sprintf("side=%d/mix=%d", side, mix), func(b *testing.B) {
				s := Search{Goal: Goal{Board: Board{side, side}}, Mix: mix}
				var tours [2][]int32
				for b.Loop() {
					for seed := range tours {
						rng := newDice(uint64(seed), 1)
						tours[seed] = s.tiled(b.Context(), s.Goal, &rng)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(2*side*side), "ns/square")
				b.ReportMetric(100*sharedMoves(tours[0], tours[1]), "%shared")
			})
		}
	}
}

func BenchmarkFamily(b *testing.B) {
	rng := seeded(1)
	for b.Loop() {
		if _, err := Family(Board{8, 8}, 1024, rng); err != nil {
			b.Fatal(err)
		}
	}
}
