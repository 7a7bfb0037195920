package drawn

import (
	"image"
	"math"
)

// statistics are sums over some pixels, and over the pairs of them that are side by side or one
// above the other.
type statistics struct {
	powers       [5]float64 // of the tones, from the 0th power to the 4th
	pairs        float64
	equalPairs   float64
	squaredSteps float64
}

// measure returns the statistics of a patch, and how far its tones lie from the plane that fits
// them best, as a root mean square.
func measure(patch *image.Gray) (s statistics, deviation float64) {
	width, height := patch.Rect.Dx(), patch.Rect.Dy()
	var counts [256]int
	var pairs, equalPairs, squaredSteps int
	compare := func(a, b uint8) {
		step := int(a) - int(b)
		pairs++
		equalPairs += 1 - min(step*step, 1)
		squaredSteps += step * step
	}
	var across, down slope
	for y := range height {
		row, above := rowOf(patch, y), rowOf(patch, max(y-1, 0))
		for x, tone := range row {
			counts[tone]++
			across.add(x, width, tone)
			down.add(y, height, tone)
			if x > 0 {
				compare(tone, row[x-1])
			}
			if y > 0 {
				compare(tone, above[x])
			}
		}
	}

	s = statistics{pairs: float64(pairs), equalPairs: float64(equalPairs), squaredSteps: float64(squaredSteps)}
	for tone, count := range counts {
		term := float64(count)
		for k := range s.powers {
			s.powers[k] += term
			term *= float64(tone)
		}
	}
	variance, _, _ := s.moments()
	unexplained := variance - (across.explained()+down.explained())/s.powers[0]
	return s, math.Sqrt(max(unexplained, 0))
}

// A slope has the sums that fit tones to their offsets from the middle of a side, by least squares.
type slope struct{ products, squares int }

func (s *slope) add(at, length int, tone uint8) {
	offset := 2*at - (length - 1) // in half pixels
	s.products += offset * int(tone)
	s.squares += offset * offset
}

// explained returns the part of the tones' sum of squares that is due to the slope.
func (s *slope) explained() float64 {
	return float64(s.products) * float64(s.products) / float64(max(s.squares, 1))
}

func (s *statistics) add(other statistics) {
	for k, sum := range other.powers {
		s.powers[k] += sum
	}
	s.pairs += other.pairs
	s.equalPairs += other.equalPairs
	s.squaredSteps += other.squaredSteps
}

// moments returns the second, third and fourth moments of the tones about their mean.
func (s *statistics) moments() (second, third, fourth float64) {
	count := s.powers[0]
	mean, squares, cubes := s.powers[1]/count, s.powers[2]/count, s.powers[3]/count
	second = squares - mean*mean
	third = cubes - 3*mean*squares + 2*mean*mean*mean
	fourth = s.powers[4]/count - 4*mean*cubes + 6*mean*mean*squares - 3*mean*mean*mean*mean
	return second, third, fourth
}

// correlation is that of neighbours: 0 in noise, and nearly 1 where tones change slowly.
func (s *statistics) correlation() float64 {
	variance, _, _ := s.moments()
	return 1 - s.squaredSteps/s.pairs/(2*variance)
}

// skewness is 0 if the tones lie evenly about their mean, and large if a few lie far to one side.
func (s *statistics) skewness() float64 {
	second, third, _ := s.moments()
	return third / (second * math.Sqrt(second))
}

// evenBimodality is the bimodality of tones that are spread evenly.
const evenBimodality = 5.0 / 9

// bimodality is Sarle's coefficient, (skewness² + 1) / kurtosis. It is 1/3 for a bell curve, and 1
// for just two tones, however rare one of them is.
func (s *statistics) bimodality() float64 {
	second, third, fourth := s.moments()
	return (third*third/second + second*second) / fourth
}
