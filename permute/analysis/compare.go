package analysis

import (
	"math"

	"example.com/scramble/imgio"
)

// A Difference compares one channel of two images.
type Difference struct {
	Name string `json:"name"`
	MSE  Value  `json:"mse"`
	PSNR Value  `json:"psnr"` // in dB; infinite for equal channels
	NPCR Value  `json:"npcr"` // the percentage of pixels that differ
	UACI Value  `json:"uaci"` // the mean difference, as a percentage of the range
	GDD  Value  `json:"gdd"`  // how much rougher the second image is, from -1 to 1
}

// Compare returns the differences between two images of one size, by channel.
// If their types differ, it compares them in the wider.
func Compare(a, b *imgio.Image) (channels []Difference, err error) {
	channels, _, err = CompareAll(a, b)
	return channels, err
}

// CompareAll is [Compare], and also gives the difference of the whole images, over the
// samples of all colour channels together.
func CompareAll(a, b *imgio.Image) (channels []Difference, all Difference, err error) {
	sums, err := byChannel(a, b, sumDifferences)
	if err != nil {
		return nil, Difference{}, err
	}
	pooled := differenceSums{name: allChannels, peak: sums[0].peak}
	for _, s := range sums {
		channels = append(channels, s.difference())
		if s.name != alphaChannel {
			pooled.add(s)
		}
	}
	return channels, pooled.difference(), nil
}

// differenceSums are sums over samples, with d = |a − b| at each.
type differenceSums struct {
	name string
	peak float64

	samples, changed, sum, sumOfSquares float64
	roughnessA, roughnessB              float64
}

func sumDifferences(a, b plane) differenceSums {
	var changed, sum, sumOfSquares int64
	for i := range a.samples {
		d := int64(a.samples[i]) - int64(b.samples[i])
		d = max(d, -d)
		changed += min(d, 1)
		sum += d
		sumOfSquares += d * d
	}
	return differenceSums{
		name:         a.name,
		peak:         float64(a.peak),
		samples:      float64(len(a.samples)),
		changed:      float64(changed),
		sum:          float64(sum),
		sumOfSquares: float64(sumOfSquares),
		roughnessA:   roughness(a),
		roughnessB:   roughness(b),
	}
}

// roughness sums the squared differences between each inner pixel and its four neighbours.
// Its mean is the grey difference GD.
func roughness(p plane) float64 {
	var total float64
	for y := 1; y < p.height-1; y++ {
		above, row, below := p.row(y-1), p.row(y), p.row(y+1)
		var sum int64
		for x := 1; x < p.width-1; x++ {
			here := int64(row[x])
			up, down := here-int64(above[x]), here-int64(below[x])
			left, right := here-int64(row[x-1]), here-int64(row[x+1])
			sum += up*up + down*down + left*left + right*right
		}
		total += float64(sum)
	}
	return total
}

func (s *differenceSums) add(other differenceSums) {
	s.samples += other.samples
	s.changed += other.changed
	s.sum += other.sum
	s.sumOfSquares += other.sumOfSquares
	s.roughnessA += other.roughnessA
	s.roughnessB += other.roughnessB
}

// difference computes
//
//	MSE  = Σ d² / N
//	PSNR = 10 log₁₀(F² / MSE)
//	NPCR = 100 · #{d ≠ 0} / N
//	UACI = 100 · Σ d / (N F)
//	GDD  = (GD(b) − GD(a)) / (GD(b) + GD(a))
func (s *differenceSums) difference() Difference {
	mse := s.sumOfSquares / s.samples
	return Difference{
		Name: s.name,
		MSE:  Value(mse),
		PSNR: Value(10 * math.Log10(s.peak*s.peak/mse)),
		NPCR: Value(100 * s.changed / s.samples),
		UACI: Value(100 * s.sum / s.samples / s.peak),
		GDD:  Value((s.roughnessB - s.roughnessA) / (s.roughnessB + s.roughnessA)),
	}
}

// Critical holds the values within which NPCR and UACI fall, with probability
// 1 - Alpha, for two images of independent uniform noise (Wu, Noonan and Agaian).
type Critical struct {
	Alpha   float64 `json:"alpha"`
	NPCRMin Value   `json:"npcr_min"`
	UACIMin Value   `json:"uaci_min"`
	UACIMax Value   `json:"uaci_max"`
}

// CriticalValues returns the limits for images of so many pixels and bits a sample.
func CriticalValues(pixels, depth int, alpha float64) Critical {
	// Each statistic is a mean over N independent pixels, and so nearly normal.
	n := float64(pixels)
	f := math.Exp2(float64(depth)) - 1

	// Two uniform samples differ with probability F/(F+1). So NPCR has that mean,
	// and a standard deviation of √(F/N)/(F+1). Only too low a value fails.
	npcrShortfall := normalQuantile(1-alpha) * math.Sqrt(f/n)
	npcrMin := 100 * (f - npcrShortfall) / (f + 1)

	// The distance d between two uniform samples has E[d] = F(F+2)/(3(F+1)) and
	// E[d²] = F(F+2)/6. UACI is the mean of d/F, and can fail on either side.
	uaciMean := (f + 2) / (3*f + 3)
	uaciVariance := (f + 2) * (f*f + 2*f + 3) / (18 * (f + 1) * (f + 1) * n * f)
	uaciMargin := normalQuantile(1-alpha/2) * math.Sqrt(uaciVariance)

	return Critical{
		Alpha:   alpha,
		NPCRMin: Value(npcrMin),
		UACIMin: Value(100 * (uaciMean - uaciMargin)),
		UACIMax: Value(100 * (uaciMean + uaciMargin)),
	}
}

// normalQuantile returns the z below which a standard normal variable falls with probability p.
func normalQuantile(p float64) float64 {
	return math.Sqrt2 * math.Erfinv(2*p-1)
}

// Passes reports whether a difference passes each of the two tests.
func (c Critical) Passes(d Difference) (npcr, uaci bool) {
	npcr = d.NPCR >= c.NPCRMin
	uaci = c.UACIMin <= d.UACI && d.UACI <= c.UACIMax
	return npcr, uaci
}
