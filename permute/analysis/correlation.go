package analysis

import "math"

// A Correlation holds Pearson's r between each pixel and a neighbour.
type Correlation struct {
	Horizontal Value `json:"horizontal"` // (x+1, y)
	Vertical   Value `json:"vertical"`   // (x, y+1)
	Diagonal   Value `json:"diagonal"`   // (x+1, y+1)
	Knight     Value `json:"knight"`     // (x±1, y+2) and (x±2, y+1), pooled
}

// An offset leads from a pixel to a neighbour. It never leads upwards, so that
// each pair of pixels counts once.
type offset struct{ dx, dy int }

var knightOffsets = []offset{{dx: 1, dy: 2}, {dx: -1, dy: 2}, {dx: 2, dy: 1}, {dx: -2, dy: 1}}

func correlations(p plane) Correlation {
	return Correlation{
		Horizontal: correlation(p, offset{dx: 1}),
		Vertical:   correlation(p, offset{dy: 1}),
		Diagonal:   correlation(p, offset{dx: 1, dy: 1}),
		Knight:     correlation(p, knightOffsets...),
	}
}

// correlation returns Pearson's r over all pairs of samples that lie one of the offsets apart.
func correlation(p plane, offsets ...offset) Value {
	sums := pairSums{origin: int64(p.samples[0])}
	for _, o := range offsets {
		// Only the columns from left up to right have their neighbour inside the image.
		left := max(0, -o.dx)
		right := min(p.width, p.width-o.dx)
		if left >= right {
			continue
		}
		for y := range p.height - o.dy {
			pixels := p.row(y)[left:right]
			neighbours := p.row(y + o.dy)[left+o.dx : right+o.dx]
			sums.add(pixels, neighbours)
		}
	}
	return sums.pearson()
}

// pairSums holds Σa, Σb, Σa², Σb² and Σab over n pairs of samples (a, b).
type pairSums struct {
	// The origin is taken from every sample, which does not change r. If it is
	// one of the samples, a flat image has a variance of exactly 0, and a nearly
	// flat one keeps its precision.
	origin int64

	n, a, b, aa, bb, ab float64
}

// add takes in the pairs (first[i], second[i]). It sums them in integers, which is exact.
func (s *pairSums) add(first, second []uint16) {
	second = second[:len(first)] // spares the loop a check of bounds
	var sumA, sumB, sumAA, sumBB, sumAB int64
	for i := range first {
		a := int64(first[i]) - s.origin
		b := int64(second[i]) - s.origin
		sumA += a
		sumB += b
		sumAA += a * a
		sumBB += b * b
		sumAB += a * b
	}
	s.n += float64(len(first))
	s.a += float64(sumA)
	s.b += float64(sumB)
	s.aa += float64(sumAA)
	s.bb += float64(sumBB)
	s.ab += float64(sumAB)
}

// pearson returns r = cov(a, b) / √(var(a) var(b)), where cov(a, b) is
// E[ab] − E[a] E[b], and var(a) is cov(a, a).
func (s *pairSums) pearson() Value {
	meanA := s.a / s.n
	meanB := s.b / s.n
	varianceA := s.aa/s.n - meanA*meanA
	varianceB := s.bb/s.n - meanB*meanB
	covariance := s.ab/s.n - meanA*meanB
	return Value(covariance / math.Sqrt(varianceA*varianceB))
}
