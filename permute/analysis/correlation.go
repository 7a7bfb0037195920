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

const directions = 4

// offsetsByDirection are in the order of a Correlation's fields.
var offsetsByDirection = [directions][]offset{
	{{dx: 1}},
	{{dy: 1}},
	{{dx: 1, dy: 1}},
	{{dx: 1, dy: 2}, {dx: -1, dy: 2}, {dx: 2, dy: 1}, {dx: -2, dy: 1}},
}

func correlationOf(sums [directions]pairSums) Correlation {
	return Correlation{
		Horizontal: sums[0].pearson(),
		Vertical:   sums[1].pearson(),
		Diagonal:   sums[2].pearson(),
		Knight:     sums[3].pearson(),
	}
}

// Strongest returns the largest of the four, without its sign.
func (c Correlation) Strongest() Value {
	return max(c.Horizontal, -c.Horizontal, c.Vertical, -c.Vertical, c.Diagonal, -c.Diagonal, c.Knight, -c.Knight)
}

func sumPairs(p plane) [directions]pairSums {
	sums := inParallel(offsetsByDirection[:], func(offsets []offset) pairSums { return sumPairsApart(p, offsets) })
	return [directions]pairSums(sums)
}

// sumPairsApart takes all pairs of samples that lie one of the offsets apart.
func sumPairsApart(p plane, offsets []offset) pairSums {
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
	return sums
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

// merge takes in the pairs of other sums. Moving their origin by d adds d to each sample.
func (s *pairSums) merge(other pairSums) {
	if s.n == 0 {
		*s = other
		return
	}
	d := float64(other.origin - s.origin)
	s.n += other.n
	s.a += other.a + other.n*d
	s.b += other.b + other.n*d
	s.aa += other.aa + 2*d*other.a + other.n*d*d
	s.bb += other.bb + 2*d*other.b + other.n*d*d
	s.ab += other.ab + d*(other.a+other.b) + other.n*d*d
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
