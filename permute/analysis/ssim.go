package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/scramble/imgio"
)

// The parameters that Wang, Bovik, Sheikh and Simoncelli gave SSIM.
const (
	windowSide  = 11
	windowSigma = 1.5
	k1          = 0.01
	k2          = 0.03
)

// SSIM returns the mean structural similarity of each channel that [Compare]
// lists, over every place where an 11×11 Gaussian window with σ = 1.5 fits, with
// K1 = 0.01 and K2 = 0.03. It is undefined for an image smaller than the window.
func SSIM(a, b *imgio.Image) (channels []Value, err error) {
	return byChannel(a, b, ssim)
}

// moments are weighted means of the samples a and b, of a² + b², and of ab.
type moments struct{ a, b, squares, product float64 }

// similarity returns the SSIM of one window,
//
//	  (2 μa μb + c1) (2 σab + c2)
//	---------------------------------
//	(μa² + μb² + c1) (σa² + σb² + c2)
//
// where μ is a mean, σ² a variance and σab the covariance. The constants
// c = (K F)² keep the ratio steady where the window is dark or flat.
func (m moments) similarity(c1, c2 float64) float64 {
	squaredMeans := m.a*m.a + m.b*m.b
	variances := m.squares - squaredMeans
	covariance := m.product - m.a*m.b

	numerator := (2*m.a*m.b + c1) * (2*covariance + c2)
	denominator := (squaredMeans + c1) * (variances + c2)
	return numerator / denominator
}

// A kernel holds the weights along one side of the window. They add up to 1.
type kernel [windowSide]float64

func gaussian() *kernel {
	var weights kernel
	var total float64
	for i := range weights {
		distance := float64(i-windowSide/2) / windowSigma
		weights[i] = math.Exp(-distance * distance / 2)
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return &weights
}

// mean returns the weighted mean of the first windowSide items of a line.
func (k *kernel) mean(line []moments) moments {
	var sum moments
	for i, m := range line[:windowSide] {
		sum.a += k[i] * m.a
		sum.b += k[i] * m.b
		sum.squares += k[i] * m.squares
		sum.product += k[i] * m.product
	}
	return sum
}

// A column remembers the last windowSide items of a line that runs down the
// image. It stores each item twice, windowSide apart, so that the last ones
// always lie side by side and in order.
type column [2 * windowSide]moments

// push stores the item of row y, and returns the items that end with it.
func (c *column) push(y int, m moments) []moments {
	slot := y % windowSide
	c[slot] = m
	c[slot+windowSide] = m
	return c[slot+1:]
}

// ssim averages the similarity of all windows.
func ssim(p, q plane) Value {
	windowsAcross := p.width - windowSide + 1
	windowsDown := p.height - windowSide + 1
	if windowsAcross < 1 || windowsDown < 1 {
		return Value(math.NaN())
	}
	// Narrow strips keep their columns in the cache, and share the work between the cores.
	const stripWidth, mostStrips = 64, 256
	strips := min((windowsAcross-1)/stripWidth+1, mostStrips)
	edge := func(strip int) int { return int(int64(windowsAcross) * int64(strip) / int64(strips)) }
	sums := inParallel(upTo(strips), func(strip int) float64 {
		return sumSimilarities(p, q, edge(strip), edge(strip+1))
	})
	return Value(floats.Sum(sums) / float64(windowsAcross) / float64(windowsDown))
}

// sumSimilarities takes the windows whose first column is from left up to right. A Gaussian
// window is separable: its mean is the mean, down a column, of the means across its rows.
// That takes 22 products for each moment of a window instead of 121.
func sumSimilarities(p, q plane, left, right int) float64 {
	weights := gaussian()
	c1 := math.Pow(k1*float64(p.peak), 2)
	c2 := math.Pow(k2*float64(p.peak), 2)

	row := make([]moments, right-left+windowSide-1)
	columns := make([]column, right-left)
	var sum float64
	for y := range p.height {
		rowA, rowB := p.row(y)[left:], q.row(y)[left:]
		for x := range row {
			a, b := float64(rowA[x]), float64(rowB[x])
			row[x] = moments{a: a, b: b, squares: a*a + b*b, product: a * b}
		}
		for x := range columns {
			across := weights.mean(row[x:])
			down := columns[x].push(y, across)
			if y >= windowSide-1 {
				sum += weights.mean(down).similarity(c1, c2)
			}
		}
	}
	return sum
}
