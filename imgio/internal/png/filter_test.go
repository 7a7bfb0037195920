package png

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

// plainPaeth is the predictor as section 9.4 defines it.
func plainPaeth(left, above, corner int) int {
	estimate := left + above - corner
	distance := func(v int) int { return max(estimate-v, v-estimate) }
	nearest := left
	for _, v := range []int{above, corner} {
		if distance(v) < distance(nearest) {
			nearest = v
		}
	}
	return nearest
}

func TestPaethIsTheStandards(t *testing.T) {
	for left := range 256 {
		for above := range 256 {
			for corner := range 256 {
				got := paeth(left, above, corner)
				want := plainPaeth(left, above, corner)
				if got != want {
					t.Fatalf("paeth(%d, %d, %d) = %d, want %d", left, above, corner, got, want)
				}
			}
		}
	}
}

func TestFiltersInvert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pixelSize := rapid.SampledFrom([]int{1, 2, 3, 4, 6, 8}).Draw(t, "pixelSize")
		n := pixelSize * rapid.IntRange(1, 20).Draw(t, "width")
		anyRow := rapid.SliceOfN(rapid.Byte(), n, n)
		row := anyRow.Draw(t, "row")
		above := anyRow.Draw(t, "above")
		for filter := byte(filterNone); filter <= filterPaeth; filter++ {
			filtered := make([]byte, n)
			applyFilter(filter, filtered, row, above, pixelSize)
			back := make([]byte, n)
			unfilter(filter, back, filtered, above, pixelSize)
			if !bytes.Equal(back, row) {
				t.Fatalf("filter %d gives back %v", filter, back)
			}
		}
	})
}
