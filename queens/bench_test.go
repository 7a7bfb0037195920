package queens

import (
	"fmt"
	"testing"
)

// plainSosicGu follows the 1994 paper: draw columns at random until one has
// free diagonals, then swap each attacked queen until both of a pair are safe.
func plainSosicGu(n int, rng Rand) Placement {
	p, rising, falling := make(Placement, n), make([]int32, 2*n), make([]int32, 2*n)
	for i := range p {
		p[i] = i
	}
	count := func(row int, by int32) {
		rising[row+p[row]] += by
		falling[row-p[row]+n] += by
	}
	attacked := func(row int) bool { return rising[row+p[row]] > 1 || falling[row-p[row]+n] > 1 }
	swap := func(i, j int) {
		count(i, -1)
		count(j, -1)
		p[i], p[j] = p[j], p[i]
		count(i, 1)
		count(j, 1)
	}
	placed := 0
	for tries := 0; placed < n && tries < n*308/100; tries++ {
		if j := placed + rng.IntN(n-placed); rising[placed+p[j]] == 0 && falling[placed-p[j]+n] == 0 {
			p[placed], p[j] = p[j], p[placed]
			count(placed, 1)
			placed++
		}
	}
	for row := placed; row < n; row++ {
		count(row, 1)
	}
	for row := placed; row < n; row++ {
		for attacked(row) {
			if j := rng.IntN(n); j != row {
				if swap(row, j); attacked(row) || attacked(j) {
					swap(row, j)
				}
			}
		}
	}
	return p
}

func BenchmarkThreeMillion(b *testing.B) {
	const n = 3_000_000
	for name, solve := range map[string]func(Rand) Placement{
		"plain": func(rng Rand) Placement { return plainSosicGu(n, rng) },
		"swap": func(rng Rand) Placement {
			r, _ := Solver{Size: n}.Solve(b.Context(), rng)
			return r.Placement
		},
	} {
		b.Run(name, func(b *testing.B) {
			var p Placement
			for rng := seeded(1); b.Loop(); {
				p = solve(rng)
			}
			if len(p) != n || p.Conflicts() != 0 {
				b.Fatal("not solved")
			}
		})
	}
}

func plainCount(all, columns, left, right uint32) (n int64) {
	if columns == all {
		return 1
	}
	for free := all &^ (columns | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		n += plainCount(all, columns|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return n
}

func BenchmarkCount16(b *testing.B) {
	for name, count := range map[string]func() int64{
		"plain": func() int64 { return plainCount(1<<16-1, 0, 0, 0) },
		"Count": func() int64 { n, _ := Count(b.Context(), 16); return n },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if n := count(); n != 14772512 {
					b.Fatal(n)
				}
			}
		})
	}
}

func BenchmarkCrossover(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		for _, method := range []Method{MinConflicts, Swap} {
			b.Run(fmt.Sprint(method, "/", n), func(b *testing.B) {
				for rng := seeded(1); b.Loop(); {
					if r, err := (Solver{Size: n, Method: method}).Solve(b.Context(), rng); err != nil || r.Conflicts != 0 {
						b.Fatal("not solved")
					}
				}
			})
		}
	}
}
