package queens

import (
	"fmt"
	"testing"
)

// A plainBoard has one queen in each column, and counts those on each diagonal.
type plainBoard struct {
	queens          Placement
	rising, falling []int32
}

func (b *plainBoard) count(row int, change int32) {
	b.rising[row+b.queens[row]] += change
	b.falling[row-b.queens[row]+len(b.queens)] += change
}

// moreThan reports whether a diagonal through a square has more than limit queens.
func (b *plainBoard) moreThan(limit int32, row, col int) bool {
	return b.rising[row+col] > limit || b.falling[row-col+len(b.queens)] > limit
}

func (b *plainBoard) attacked(row int) bool { return b.moreThan(1, row, b.queens[row]) }

func (b *plainBoard) swap(i, j int) {
	b.count(i, -1)
	b.count(j, -1)
	b.queens[i], b.queens[j] = b.queens[j], b.queens[i]
	b.count(i, +1)
	b.count(j, +1)
}

// plainSosicGu follows the 1994 paper. It draws columns at random until one has
// free diagonals, and then swaps each attacked queen until both of a pair are safe.
func plainSosicGu(n int, rng Rand) Placement {
	b := &plainBoard{queens: make(Placement, n), rising: make([]int32, 2*n), falling: make([]int32, 2*n)}
	for row := range b.queens {
		b.queens[row] = row
	}

	placed := 0
	for draws := n * 308 / 100; placed < n && draws > 0; draws-- {
		drawn := placed + rng.IntN(n-placed)
		if !b.moreThan(0, placed, b.queens[drawn]) {
			b.queens[placed], b.queens[drawn] = b.queens[drawn], b.queens[placed]
			b.count(placed, +1)
			placed++
		}
	}
	for row := placed; row < n; row++ {
		b.count(row, +1)
	}

	for row := placed; row < n; row++ {
		for b.attacked(row) {
			partner := rng.IntN(n)
			if partner == row {
				continue
			}
			b.swap(row, partner)
			if b.attacked(row) || b.attacked(partner) {
				b.swap(row, partner)
			}
		}
	}
	return b.queens
}

// mustSolve returns the solution that a solver finds.
func mustSolve(b *testing.B, solver Solver, rng Rand) Placement {
	result, err := solver.Solve(b.Context(), rng)
	if err != nil || result.Conflicts != 0 {
		b.Fatalf("%d conflicts are left, %v", result.Conflicts, err)
	}
	return result.Placement
}

func BenchmarkThreeMillion(b *testing.B) {
	const n = 3_000_000
	measure := func(b *testing.B, solve func(Rand) Placement) {
		var p Placement
		rng := seeded(1)
		for b.Loop() {
			p = solve(rng)
		}
		if len(p) != n || p.Conflicts() != 0 {
			b.Fatal("the board is not solved")
		}
	}
	b.Run("plain", func(b *testing.B) {
		measure(b, func(rng Rand) Placement { return plainSosicGu(n, rng) })
	})
	b.Run("swap", func(b *testing.B) {
		measure(b, func(rng Rand) Placement { return mustSolve(b, Solver{Size: n}, rng) })
	})
}

func BenchmarkCount16(b *testing.B) {
	const n, want = 16, 14772512
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			if got := plainCount(1<<n-1, 0, 0, 0); got != want {
				b.Fatal(got)
			}
		}
	})
	b.Run("Count", func(b *testing.B) {
		for b.Loop() {
			if got, err := Count(b.Context(), n); err != nil || got != want {
				b.Fatal(got, err)
			}
		}
	})
}

func BenchmarkCrossover(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		for _, method := range []Method{MinConflicts, Swap} {
			b.Run(fmt.Sprint(method, "/", n), func(b *testing.B) {
				rng := seeded(1)
				for b.Loop() {
					mustSolve(b, Solver{Size: n, Method: method}, rng)
				}
			})
		}
	}
}
