package jpeg

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

// randomBlocks returns blocks with from 1 to 64 coefficients of up to limit.
func randomBlocks(rng *rand.Rand, count, limit int) []denseBlock {
	blocks := make([]denseBlock, count)
	for i := range blocks {
		for range 1 + rng.IntN(64) {
			blocks[i][rng.IntN(64)] = int16(rng.IntN(2*limit+1) - limit)
		}
	}
	return blocks
}

func randomQuant(rng *rand.Rand, limit int) *[64]uint16 {
	var quant [64]uint16
	for k := range quant {
		quant[k] = uint16(1 + rng.IntN(limit))
	}
	return &quant
}

// definedSample computes a sample by the formula of T.81, section A.3.3.
func definedSample(block *denseBlock, quant *[64]uint16, x, y int) float64 {
	basis := func(frequency, position int) float64 {
		if frequency == 0 {
			return 1 / math.Sqrt2
		}
		return math.Cos(float64((2*position+1)*frequency) * math.Pi / 16)
	}
	sum := 0.0
	for k, coefficient := range block {
		sum += float64(coefficient) * float64(quant[k]) * basis(k%8, x) * basis(k/8, y)
	}
	return min(max(sum/4+128, 0), 255)
}

func TestInverseDCTFollowsTheDefinition(t *testing.T) {
	const tolerance = 0.75 // of which a half is the rounding to whole levels
	rng := rand.New(rand.NewPCG(1, 1))
	quant := randomQuant(rng, 4)
	for _, block := range randomBlocks(rng, 200, 60) {
		var samples [64]byte
		inverseDCTPortable(samples[:], 8, []denseBlock{block}, quant)
		for i, got := range samples {
			want := definedSample(&block, quant, i%8, i/8)
			if math.Abs(float64(got)-want) > tolerance {
				t.Fatalf("sample %d of %v is %d, want %.2f", i, block, got, want)
			}
		}
	}
}

func TestInverseDCTMatchesItsPortableTwin(t *testing.T) {
	const (
		count  = 500
		stride = 8*count + 3
	)
	rng := rand.New(rand.NewPCG(2, 2))
	for _, limit := range []int{2, 10, 100, math.MaxInt16} { // the last two are absurd
		blocks := randomBlocks(rng, count, limit)
		quant := randomQuant(rng, 2*limit)
		got := make([]byte, 8*stride)
		want := make([]byte, 8*stride)
		inverseDCT(got, stride, blocks, quant)
		inverseDCTPortable(want, stride, blocks, quant)
		if !bytes.Equal(got, want) {
			t.Errorf("the samples differ for coefficients of up to %d", limit)
		}
	}
}

func BenchmarkInverseDCT(b *testing.B) {
	const count = 500
	rng := rand.New(rand.NewPCG(3, 3))
	blocks := randomBlocks(rng, count, 20)
	quant := randomQuant(rng, 4)
	samples := make([]byte, 64*count)
	b.Run("chosen", func(b *testing.B) {
		b.SetBytes(int64(len(samples)))
		for b.Loop() {
			inverseDCT(samples, 8*count, blocks, quant)
		}
	})
	b.Run("portable", func(b *testing.B) {
		b.SetBytes(int64(len(samples)))
		for b.Loop() {
			inverseDCTPortable(samples, 8*count, blocks, quant)
		}
	})
}
