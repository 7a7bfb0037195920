package looks

import (
	"image"
	"iter"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
)

// shades sort the pixels of a picture into two kinds.
type shades struct {
	size  image.Point
	light []uint8 // 0 or 1 for each pixel, in reading order
}

// shadesOf sorts the pixels in two ways. The mean level suits a photo. The middle of the
// range finds sparse ink on a background that is itself a little noisy.
func shadesOf(m *imgio.Image) []shades {
	lowest, highest, sum := int32(math.MaxInt32), int32(0), int64(0)
	for row := range levelsOf(m) {
		for _, level := range row {
			lowest, highest = min(lowest, level), max(highest, level)
			sum += int64(level)
		}
	}
	pixels := m.Width * m.Height
	thresholds := []int32{int32(sum / int64(pixels)), (lowest + highest) / 2}

	sorted := []shades{{m.Size(), make([]uint8, pixels)}, {m.Size(), make([]uint8, pixels)}}
	at := 0
	for row := range levelsOf(m) {
		for way, threshold := range thresholds {
			light := sorted[way].light[at:][:len(row)]
			for x, level := range row {
				light[x] = uint8(uint32(threshold-level) >> 31) // The sign bit needs no branch.
			}
		}
		at += len(row)
	}
	return sorted
}

// halvesOf sorts the pixels by the highest bit of their first sample, which inverting changes.
func halvesOf(m *imgio.Image) shades {
	m = m.Expand()
	pix, pixelSize := m.Pix(), m.PixelSize()
	sorted := shades{m.Size(), make([]uint8, m.Width*m.Height)}
	for i := range sorted.light {
		sorted.light[i] = pix[i*pixelSize] >> 7
	}
	return sorted
}

// weights make one level of a pixel's samples. They differ, so that the colours of a drawing do.
var weights = map[imgio.Color][]int32{
	imgio.Gray:      {1},
	imgio.GrayAlpha: {1, 2},
	imgio.RGB:       {3, 6, 1},
	imgio.RGBA:      {3, 6, 1, 12},
}

// levelsOf yields the levels of the first frame's pixels, in reading order and some at a time.
func levelsOf(m *imgio.Image) iter.Seq[[]int32] {
	const pixelsAtATime = 1 << 14
	return func(yield func([]int32) bool) {
		levels := make([]int32, min(pixelsAtATime, m.Width*m.Height))
		for rest := m.Pix(); len(rest) > 0; {
			count := min(len(levels), len(rest)/m.PixelSize())
			part := raster.Of(count, 1, m.Layout, rest[:count*m.PixelSize()])
			rest = rest[len(part.Pix()):]

			weigh(levels[:count], part.Expand())
			if !yield(levels[:count]) {
				return
			}
		}
	}
}

func weigh(levels []int32, m *imgio.Image) {
	pix, pixelSize, sampleSize := m.Pix(), m.PixelSize(), m.Depth/8
	clear(levels)
	for channel, weight := range weights[m.Color] {
		for place := range sampleSize {
			samples := pix[channel*sampleSize+place:]
			weight := weight << (8 * (sampleSize - 1 - place))
			for i := range levels {
				levels[i] += weight * int32(samples[i*pixelSize])
			}
		}
	}
	if m.Color.HasAlpha() { // The colour of a transparent pixel may be anything.
		for i := range levels {
			alpha := pix[(i+1)*pixelSize-sampleSize:]
			if alpha[0] == 0 && alpha[sampleSize-1] == 0 {
				levels[i] = 0
			}
		}
	}
}

// pairs is a table of neighbours, by the shade of the first and of the second.
type pairs struct{ counts [2][2]float64 }

func (p pairs) total() float64 {
	return p.counts[0][0] + p.counts[0][1] + p.counts[1][0] + p.counts[1][1]
}

// The steps from a pixel to its neighbours.
var (
	right    = image.Pt(1, 0)
	down     = image.Pt(0, 1)
	diagonal = image.Pt(1, 1)
	steps    = []image.Point{right, down, diagonal}
)

// apart counts all pairs of pixels that lie a step apart.
func (s shades) apart(step image.Point) pairs {
	var all, firsts, seconds, both int
	width := s.size.X - step.X
	for y := 0; y+step.Y < s.size.Y && width > 0; y++ {
		row := s.light[y*s.size.X:][:width]
		next := s.light[(y+step.Y)*s.size.X+step.X:][:width]
		for x, first := range row {
			firsts += int(first)
			seconds += int(next[x])
			both += int(first & next[x])
		}
		all += width
	}
	return pairs{[2][2]float64{
		{float64(all - firsts - seconds + both), float64(seconds - both)},
		{float64(firsts - both), float64(both)},
	}}
}

// acrossSeams counts the pairs on either side of the squares' edges. Those along one edge
// are far from independent, so together they count as one.
func (s shades) acrossSeams(pitch int) (p pairs) {
	weight := 1 / float64(pitch)
	for y := range s.size.Y {
		row := s.light[y*s.size.X:][:s.size.X]
		for x := pitch; x < len(row); x += pitch {
			p.counts[row[x-1]][row[x]] += weight
		}
		if y > 0 && y%pitch == 0 {
			for x, above := range s.light[(y-1)*s.size.X:][:s.size.X] {
				p.counts[above][row[x]] += weight
			}
		}
	}
	return p
}

// besideSeams counts one pair for each edge between two squares: the commoner shade in a strip
// on either side. Grain and dithering even out in a strip, and so does what shrinking has smeared.
func (s shades) besideSeams(pitch int) (p pairs) {
	whole := image.Rectangle{Max: s.size}
	commoner := func(strip image.Rectangle) (shade int, found bool) {
		strip = strip.Intersect(whole)
		excess := 0
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for _, light := range s.light[y*s.size.X:][strip.Min.X:strip.Max.X] {
				excess += 2*int(light) - 1
			}
		}
		return min(max(excess, 0), 1), excess != 0
	}
	depth := pitch / 4
	for y := 0; y < s.size.Y; y += pitch {
		for x := 0; x < s.size.X; x += pitch {
			left, top := image.Rect(x, y, x+depth, y+pitch), image.Rect(x, y, x+pitch, y+depth)
			for step, strip := range map[image.Point]image.Rectangle{right: left, down: top} {
				first, hasFirst := commoner(strip.Sub(step.Mul(depth)))
				second, hasSecond := commoner(strip)
				if hasFirst && hasSecond {
					p.counts[first][second]++
				}
			}
		}
	}
	return p
}
