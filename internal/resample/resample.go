// Package resample scales a part of a picture by a filter such as Lanczos's.
//
// The part may have its edges between pixels, as one that was found in a scaled picture has.
// Libraries do not take that, and keep a copy of the whole picture between their two passes.
package resample

import (
	"image"
	"math"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/parallel"
)

// A Filter weighs a pixel by its distance, which is counted in pixels of the coarser picture.
type Filter struct {
	Reach  float64 // at least a half
	Weight func(distance float64) float64
}

// Lobes is the reach of Lanczos's filter.
const Lobes = 3

// Lanczos is the filter for pictures.
var Lanczos = Filter{Reach: Lobes, Weight: lanczos}

// A Span is a stretch along one axis, on which pixel x reaches from x to x+1. One whose start
// lies after its end gives a mirror image.
type Span struct{ Start, End float64 }

// At returns the position that lies some share of the way along the span.
func (s Span) At(share float64) float64 { return s.Start + share*(s.End-s.Start) }

// Length is never negative.
func (s Span) Length() float64 { return math.Abs(s.End - s.Start) }

// To returns the whole first frame of m at another size. It takes what [Filter.Part] takes.
func To(m *raster.Image, size image.Point, jobs int) *raster.Image {
	return Lanczos.Part(m, Span{End: float64(m.Width)}, Span{End: float64(m.Height)}, size, jobs)
}

// Part returns a part of the first frame of m at some size, with no metadata. The picture is grey
// or RGB, of 8 bits. Beyond its edges it repeats its outermost pixels.
func (f Filter) Part(m *raster.Image, across, down Span, size image.Point, jobs int) *raster.Image {
	columns := f.mixes(across, size.X, m.Width)
	rows := f.mixes(down, size.Y, m.Height)
	left, right := m.Width, 0
	for _, column := range columns {
		left = min(left, column.first)
		right = max(right, column.first+len(column.weights))
	}

	out := raster.New(size.X, size.Y, m.Layout)
	channels := m.PixelSize()
	parallel.Ranges(jobs, size.Y, func(first, end int) {
		line := make([]int32, m.Stride())
		for y := first; y < end; y++ {
			rows[y].ofRows(line[left*channels:right*channels], m.Pix()[left*channels:], m.Stride())
			if channels == 1 {
				mixGrey(out.Row(y), line, columns)
			} else {
				mixRGB(out.Row(y), line, columns)
			}
		}
	})
	return out
}

// weightBits is the precision of a weight. A sample, two weights and the filter's overshoot fit in 63 bits.
const weightBits = 14

// A mix makes one line of the output from adjacent lines of the input.
type mix struct {
	first   int
	weights []int32
}

// mixes returns one for each of count lines that divide a span, in an input of so many lines.
func (f Filter) mixes(s Span, count, lines int) []mix {
	stretch := max(s.Length()/float64(count), 1) // Shrinking widens the filter, or fine detail would alias.
	list := make([]mix, count)
	for i := range list {
		centre := s.At((float64(i)+0.5)/float64(count)) - 0.5
		list[i] = f.mixAround(centre, stretch, lines)
	}
	return list
}

func (f Filter) mixAround(centre, stretch float64, lines int) mix {
	inside := func(line int) int { return min(max(line, 0), lines-1) }
	lowest := int(math.Ceil(centre - f.Reach*stretch))
	highest := int(math.Floor(centre + f.Reach*stretch))
	first := inside(lowest)

	exact := make([]float64, inside(highest)-first+1)
	var total float64
	for line := lowest; line <= highest; line++ {
		weight := f.Weight((float64(line) - centre) / stretch)
		exact[inside(line)-first] += weight
		total += weight
	}

	// Rounding the running sum, and not each weight, keeps a flat colour exactly as it is.
	weights := make([]int32, len(exact))
	var sum float64
	var given int32
	for i, weight := range exact {
		sum += weight
		weights[i] = int32(math.Round(sum/total*(1<<weightBits))) - given
		given += weights[i]
	}
	return mix{first: first, weights: weights}
}

func lanczos(x float64) float64 {
	if math.Abs(x) < 1e-9 {
		return 1
	}
	angle := math.Pi * x
	return Lobes * math.Sin(angle) * math.Sin(angle/Lobes) / (angle * angle)
}

// ofRows fills a line from the rows of a picture.
func (m mix) ofRows(line []int32, pix []byte, stride int) {
	clear(line)
	row := func(i int) []byte { return pix[(m.first+i)*stride:][:len(line)] }

	// Four rows at a time take half as long, since the line is read and written less often.
	i := 0
	for ; i+4 <= len(m.weights); i += 4 {
		a, b, c, d := row(i), row(i+1), row(i+2), row(i+3)
		wa, wb, wc, wd := m.weights[i], m.weights[i+1], m.weights[i+2], m.weights[i+3]
		for x := range line {
			line[x] += wa*int32(a[x]) + wb*int32(b[x]) + wc*int32(c[x]) + wd*int32(d[x])
		}
	}
	for ; i < len(m.weights); i++ {
		weight := m.weights[i]
		for x, sample := range row(i) {
			line[x] += weight * int32(sample)
		}
	}
}

func mixGrey(out []byte, line []int32, columns []mix) {
	for x, column := range columns {
		from := line[column.first:][:len(column.weights)]
		var sum int64
		for i, weight := range column.weights {
			sum += int64(weight) * int64(from[i])
		}
		out[x] = toSample(sum)
	}
}

func mixRGB(out []byte, line []int32, columns []mix) {
	for x, column := range columns {
		from := line[3*column.first:]
		var red, green, blue int64
		for i, weight := range column.weights {
			pixel := (*[3]int32)(from[3*i:])
			red += int64(weight) * int64(pixel[0])
			green += int64(weight) * int64(pixel[1])
			blue += int64(weight) * int64(pixel[2])
		}
		out[3*x], out[3*x+1], out[3*x+2] = toSample(red), toSample(green), toSample(blue)
	}
}

// toSample rounds a sum that has been weighted twice.
func toSample(sum int64) byte {
	const half = 1 << (2*weightBits - 1)
	return byte(min(max((sum+half)>>(2*weightBits), 0), math.MaxUint8))
}
