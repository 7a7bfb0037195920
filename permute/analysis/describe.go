package analysis

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// A Channel holds the statistics of one channel of one image.
type Channel struct {
	Name        string      `json:"name"`         // gray, red, green, blue or alpha
	Entropy     Value       `json:"entropy"`      // in bits
	ChiSquare   Value       `json:"chi_square"`   // against a flat histogram
	P           Value       `json:"chi_square_p"` // the chance of so high a ChiSquare in uniform noise
	Correlation Correlation `json:"correlation"`
	Histogram   []int       `json:"-"`
}

// Describe returns the statistics of each channel.
func Describe(m *imgio.Image) (channels []Channel) {
	for _, p := range planes(picture.First(m)) {
		channels = append(channels, describe(p))
	}
	return channels
}

func describe(p plane) Channel {
	histogram := make([]int, p.peak+1)
	for _, sample := range p.samples {
		histogram[sample]++
	}
	pixels := float64(len(p.samples))
	chi := chiSquare(histogram, pixels)
	return Channel{
		Name:        p.name,
		Entropy:     Value(entropy(histogram, pixels)),
		ChiSquare:   Value(chi),
		P:           Value(chiSquareTail(chi, p.peak)), // F + 1 counts with a fixed sum leave F free
		Correlation: correlations(p),
		Histogram:   histogram,
	}
}

// entropy returns Shannon's H = Σ p log₂(1/p), where p is the share of the
// pixels that have one value. A value that never occurs adds nothing.
func entropy(histogram []int, pixels float64) float64 {
	var bits float64
	for _, count := range histogram {
		if count > 0 {
			n := float64(count)
			bits += n / pixels * math.Log2(pixels/n)
		}
	}
	return bits
}

// chiSquare returns Pearson's χ² = Σ (count − E)² / E, where E = N / (F + 1)
// is each value's count in a flat histogram.
func chiSquare(histogram []int, pixels float64) float64 {
	expected := pixels / float64(len(histogram))
	var sum float64
	for _, count := range histogram {
		excess := float64(count) - expected
		sum += excess * excess / expected
	}
	return sum
}

// chiSquareTail returns the chance that a χ² variable with k degrees of freedom
// exceeds x. That is Q(k/2, x/2), the regularised upper incomplete gamma function.
func chiSquareTail(x float64, k int) float64 {
	return mathext.GammaIncRegComp(float64(k)/2, x/2)
}
