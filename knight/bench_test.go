package knight

import (
	"fmt"
	"math"
	"testing"
)

// plainWalk is a random walk on 8×8 as a textbook writes it, with an array and a
// loop. It returns the walk's length.
func plainWalk(rng Rand) int {
	const side = 8
	var visited [side][side]bool
	at := Square{X: rng.IntN(side), Y: rng.IntN(side)}
	for length := 1; ; length++ {
		visited[at.Y][at.X] = true
		var open [numMoves]Square
		count := 0
		for _, move := range knightMoves {
			x := at.X + move.dx
			y := at.Y + move.dy
			if 0 <= x && x < side && 0 <= y && y < side && !visited[y][x] {
				open[count] = Square{X: x, Y: y}
				count++
			}
		}
		if count == 0 {
			return length
		}
		at = open[rng.IntN(count)]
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
			search := Search{
				Goal:          Goal{Board: board(8, 8)},
				Tours:         math.MaxInt32,
				MaxIterations: int64(b.N),
				Jobs:          jobs,
			}
			_, total, err := runAll(b.Context(), search)
			if total.Iterations != int64(b.N) {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkTiled(b *testing.B) {
	for _, side := range []int{1024, 4096} {
		for _, mix := range []int{0, 4} {
			b.Run(fmt.Sprintf("side=%d/mix=%d", side, mix), func(b *testing.B) {
				benchmarkTwoTours(b, Search{Goal: Goal{Board: board(side, side)}, Mix: mix})
			})
		}
	}
}

// benchmarkTwoTours gives the time for a square, and how alike two seeds' tours are.
func benchmarkTwoTours(b *testing.B, search Search) {
	tourOf := func(seed uint64) []int32 {
		rng := newGenerator(seed, 1)
		return search.tiled(b.Context(), search.Goal, &rng)
	}
	var one, other []int32
	for b.Loop() {
		one = tourOf(0)
		other = tourOf(1)
	}
	squares := float64(b.N) * float64(len(one)+len(other))
	b.ReportMetric(float64(b.Elapsed())/squares, "ns/square")
	b.ReportMetric(100*sharedMoves(one, other), "%shared")
}

func BenchmarkFamily(b *testing.B) {
	rng := seeded(1)
	for b.Loop() {
		if _, err := Family(board(8, 8), 1024, rng); err != nil {
			b.Fatal(err)
		}
	}
}
