package jpeg

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// The plain way to shift is one coefficient at a time.
func TestShiftingMovesEachFrequencyByItsOwnDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 500).Draw(t, "width"), rapid.IntRange(1, 300).Draw(t, "height"))
		sparseness := rapid.SampledFrom([]int{1, 3, 60}).Draw(t, "sparseness")
		rng := rand.New(rand.NewPCG(1, 2))
		grey := &Coefficients{Frame: Frame{components: []component{{h: 1, v: 1}}}}
		c := grey.Redrawn(size, 1, func(int, image.Point) (b Block) {
			for k := range b {
				if rng.IntN(sparseness) == 0 {
					b[k] = int16(rng.IntN(2*maxMagnitude+1) - maxMagnitude)
				}
			}
			return b
		})
		plane := &c.Planes[0]
		blocks := len(plane.DC)
		var shifts Shifts
		for k := range shifts {
			shifts[k] = rng.IntN(blocks)
		}

		first := []Arrangement{{Signs: make([]uint64, blocks)}}
		for i, source := range rng.Perm(blocks) {
			first[0].AC = append(first[0].AC, int32(source))
			first[0].Signs[i] = rng.Uint64()
		}
		first[0].DC = first[0].AC
		rearranged, err := c.Rearranged(first, 0)
		if err != nil {
			t.Fatal(err)
		}

		want := make([]Block, blocks)
		for i := range blocks {
			for k, value := range rearranged.Planes[0].Block(image.Pt(i%plane.Columns, i/plane.Columns)) {
				want[(i+shifts[k])%blocks][k] = value
			}
		}
		moved, err := c.Shifted(first, []Shifts{shifts}, 0)
		if err != nil {
			t.Fatal(err)
		}
		for i := range blocks {
			if got := moved.Planes[0].Block(image.Pt(i%plane.Columns, i/plane.Columns)); got != want[i] {
				t.Fatalf("block %d is %v, want %v", i, got, want[i])
			}
		}
		if moved.Histograms(0) != c.Histograms(0) {
			t.Fatal("the histograms have changed")
		}
	})
}
