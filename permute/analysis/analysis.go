// Package analysis computes the statistics by which image ciphers are judged.
//
// Every figure is over all pixels, or all pairs, of an image's first frame; none
// is sampled. Palettes are expanded and samples below 8 bits widened to 8.
package analysis

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/mathext"

	"example.com/scramble/imgio"
)

// A Value is a statistic. One that is NaN or infinite is undefined, as a flat
// image's correlation is, and is null in JSON.
type Value float64

// defined reports whether v is a finite number.
func (v Value) defined() bool { return !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0) }

// Text returns v with the given number of decimals, or "undefined". With -1 it
// gives as many as v has.
func (v Value) Text(decimals int) string {
	switch {
	case !v.defined():
		return "undefined"
	case decimals < 0:
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	}
	return strconv.FormatFloat(float64(v), 'f', decimals, 64)
}

// MarshalJSON writes a number, or null.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.defined() {
		return []byte("null"), nil
	}
	return []byte(v.Text(-1)), nil
}

// A Channel holds the statistics of one channel of one image.
type Channel struct {
	Name        string      `json:"name"`         // gray, red, green, blue or alpha
	Entropy     Value       `json:"entropy"`      // in bits
	ChiSquare   Value       `json:"chi_square"`   // against a flat histogram
	P           Value       `json:"chi_square_p"` // the chance of so high a ChiSquare in uniform noise
	Correlation Correlation `json:"correlation"`
	Histogram   []int       `json:"-"`
}

// A Correlation holds Pearson's r between each pixel and a neighbour.
type Correlation struct {
	Horizontal Value `json:"horizontal"` // (x+1, y)
	Vertical   Value `json:"vertical"`   // (x, y+1)
	Diagonal   Value `json:"diagonal"`   // (x+1, y+1)
	Knight     Value `json:"knight"`     // (x±1, y+2) and (x±2, y+1), pooled
}

// A plane is one channel's samples.
type plane struct {
	name          string
	width, height int
	top           int // the largest possible sample
	samples       []uint16
}

func firstFrame(m *imgio.Image) *imgio.Image {
	first := *m
	first.Frames = m.Frames[:1]
	return first.Expand()
}

func planes(m *imgio.Image) []plane {
	names := []string{"gray", "alpha"}
	if m.Color.Channels() > 2 {
		names = []string{"red", "green", "blue", "alpha"}
	}
	list, pix, size := make([]plane, m.Color.Channels()), m.Pix(), m.PixelSize()
	for c := range list {
		samples := make([]uint16, m.Width*m.Height)
		for i := range samples {
			if m.Depth == 8 {
				samples[i] = uint16(pix[i*size+c])
			} else {
				samples[i] = uint16(pix[i*size+2*c])<<8 | uint16(pix[i*size+2*c+1])
			}
		}
		list[c] = plane{names[c], m.Width, m.Height, 1<<m.Depth - 1, samples}
	}
	return list
}

// Describe returns the statistics of each channel.
func Describe(m *imgio.Image) (channels []Channel) {
	for _, p := range planes(firstFrame(m)) {
		c := Channel{Name: p.name, Histogram: make([]int, p.top+1)}
		for _, v := range p.samples {
			c.Histogram[v]++
		}
		total := float64(len(p.samples))
		expected := total / float64(p.top+1)
		for _, count := range c.Histogram {
			n := float64(count)
			if c.ChiSquare += Value((n - expected) * (n - expected) / expected); n > 0 {
				c.Entropy += Value(n / total * math.Log2(total/n))
			}
		}
		c.P = Value(mathext.GammaIncRegComp(float64(p.top)/2, float64(c.ChiSquare)/2))
		c.Correlation = Correlation{
			Horizontal: p.correlation(offset{1, 0}),
			Vertical:   p.correlation(offset{0, 1}),
			Diagonal:   p.correlation(offset{1, 1}),
			Knight:     p.correlation(offset{1, 2}, offset{-1, 2}, offset{2, 1}, offset{-2, 1}),
		}
		channels = append(channels, c)
	}
	return channels
}

type offset struct{ dx, dy int }

// correlation sums in integers, about the first sample, so that a flat image
// has a variance of exactly 0 and a nearly flat one keeps its precision.
func (p plane) correlation(offsets ...offset) Value {
	var n, sumA, sumB, sumAA, sumBB, sumAB float64
	centre := int64(p.samples[0])
	for _, o := range offsets {
		width := p.width - max(o.dx, -o.dx)
		for y := 0; y+o.dy < p.height && width > 0; y++ {
			first, second := p.samples[y*p.width+max(-o.dx, 0):][:width], p.samples[(y+o.dy)*p.width+max(o.dx, 0):][:width]
			var a, b, aa, bb, ab int64
			for x := range first {
				u, v := int64(first[x])-centre, int64(second[x])-centre
				a, b, aa, bb, ab = a+u, b+v, aa+u*u, bb+v*v, ab+u*v
			}
			n, sumA, sumB = n+float64(width), sumA+float64(a), sumB+float64(b)
			sumAA, sumBB, sumAB = sumAA+float64(aa), sumBB+float64(bb), sumAB+float64(ab)
		}
	}
	meanA, meanB := sumA/n, sumB/n
	return Value((sumAB/n - meanA*meanB) / math.Sqrt((sumAA/n-meanA*meanA)*(sumBB/n-meanB*meanB)))
}
