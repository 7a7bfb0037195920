package analysis

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// A Channel holds the statistics of one channel of one image.
type Channel struct {
	Name        string      `json:"name"`         // gray, red, green, blue, alpha or all
	Entropy     Value       `json:"entropy"`      // in bits
	ChiSquare   Value       `json:"chi_square"`   // against a flat histogram
	P           Value       `json:"chi_square_p"` // the chance of so high a ChiSquare in uniform noise
	Correlation Correlation `json:"correlation"`
	Histogram   []int       `json:"-"`

	// LocalEntropy is the mean entropy of 30 blocks: see [LocalEntropyLimits]. It is
	// undefined for an image of fewer than 58,080 pixels.
	LocalEntropy Value `json:"local_entropy"`
}

// Describe returns the statistics of each channel.
func Describe(m *imgio.Image) (channels []Channel) {
	channels, _ = DescribeAll(m)
	return channels
}

// DescribeAll is [Describe], and also gives the statistics of the whole image, which are
// those of the samples of all colour channels together.
func DescribeAll(m *imgio.Image) (channels []Channel, all Channel) {
	tallies := inParallel(planes(picture.Bare(m)), tallyOf)
	pooled := tally{name: allChannels, histogram: make([]int, len(tallies[0].histogram))}
	for _, t := range tallies {
		channels = append(channels, t.statistics())
		if t.name != alphaChannel {
			pooled.add(t)
		}
	}
	return channels, pooled.statistics()
}

// A tally is what is counted in one channel or in several.
type tally struct {
	name         string
	channels     int
	samples      int
	histogram    []int
	pairs        [directions]pairSums
	localEntropy Value // the sum over the channels
}

func tallyOf(p plane) tally {
	histogram := make([]int, p.peak+1)
	for _, sample := range p.samples {
		histogram[sample]++
	}
	return tally{
		name:         p.name,
		channels:     1,
		samples:      len(p.samples),
		histogram:    histogram,
		pairs:        sumPairs(p),
		localEntropy: localEntropy(p),
	}
}

func (t *tally) add(other tally) {
	t.channels += other.channels
	t.samples += other.samples
	t.localEntropy += other.localEntropy
	for value, count := range other.histogram {
		t.histogram[value] += count
	}
	for direction, sums := range other.pairs {
		t.pairs[direction].merge(sums)
	}
}

func (t *tally) statistics() Channel {
	samples := float64(t.samples)
	chi := chiSquare(t.histogram, samples)
	freedom := len(t.histogram) - 1 // F + 1 counts with a fixed sum leave F free.
	return Channel{
		Name:         t.name,
		Entropy:      Value(entropy(t.histogram, samples)),
		ChiSquare:    Value(chi),
		P:            Value(chiSquareTail(chi, freedom)),
		Correlation:  correlationOf(t.pairs),
		Histogram:    t.histogram,
		LocalEntropy: t.localEntropy / Value(t.channels),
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
