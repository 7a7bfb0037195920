package jpeg

import (
	"image"
	"math/rand/v2"
	"slices"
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

		first, last := randomArrangement(rng, blocks), randomArrangement(rng, blocks)
		rearranged, err := c.Rearranged(first, 0)
		check(t, err)
		plain := blocksOf(&rearranged.Planes[0])

		shifted := grey.Redrawn(size, 1, func(_ int, at image.Point) (b Block) {
			for k := range b {
				source := (at.Y*plane.Columns + at.X - shifts[k] + blocks) % blocks
				b[k] = plain[source][k]
			}
			return b
		})
		want, err := shifted.Rearranged(last, 0)
		check(t, err)

		moved, err := c.Shifted(first, last, []Shifts{shifts}, 0)
		check(t, err)
		if !slices.Equal(blocksOf(&moved.Planes[0]), blocksOf(&want.Planes[0])) {
			t.Fatal("the blocks differ")
		}
		if moved.Histograms(0) != c.Histograms(0) {
			t.Fatal("the histograms have changed")
		}
	})
}

func randomArrangement(rng *rand.Rand, blocks int) []Arrangement {
	var a Arrangement
	for _, source := range rng.Perm(blocks) {
		a.AC = append(a.AC, int32(source))
		a.Signs = append(a.Signs, rng.Uint64())
	}
	a.DC = a.AC
	return []Arrangement{a}
}

func blocksOf(p *Plane) (blocks []Block) {
	for i := range p.DC {
		blocks = append(blocks, p.Block(image.Pt(i%p.Columns, i/p.Columns)))
	}
	return blocks
}
