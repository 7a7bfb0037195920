package queens

import (
	"math"
	"testing"

	"example.com/scramble/internal/slow"
)

// plainCount is backtracking with bit sets as a textbook writes it. all has a bit
// for each column, and the other sets are the attacked squares of the next row.
func plainCount(all, columns, downRight, downLeft uint32) int64 {
	if columns == all {
		return 1
	}
	var total int64
	for free := all &^ (columns | downRight | downLeft); free != 0; free &= free - 1 {
		queen := free & -free
		total += plainCount(all, columns|queen, (downRight|queen)<<1, (downLeft|queen)>>1)
	}
	return total
}

func TestCountsAreThePublishedOnes(t *testing.T) {
	published := []int64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512}
	if !slow.On() {
		published = published[:13]
	}
	for i, want := range published {
		n := i + 1
		if got, err := Count(t.Context(), n); err != nil || got != want {
			t.Errorf("size %d: %d solutions, %v; want %d", n, got, err, want)
		}
	}
}

func TestShortcutsLoseNoSolution(t *testing.T) {
	for n := 1; n <= 11; n++ {
		want := plainCount(1<<n-1, 0, 0, 0)
		if got := (partial{}).completions(firstColumns(n)); got != want {
			t.Errorf("size %d: %d solutions, want %d", n, got, want)
		}
	}
}

func TestCountRefusesSizesOutOfRange(t *testing.T) {
	for _, n := range []int{math.MinInt, -1, 0, 21, math.MaxInt} {
		if _, err := Count(t.Context(), n); err == nil {
			t.Errorf("size %d was not refused", n)
		}
	}
}
