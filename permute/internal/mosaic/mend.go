package mosaic

import (
	"cmp"
	"math"
	"slices"

	"example.com/scramble/internal/parallel"
)

// A margin keeps a stranger's colour out of a cell. It cannot keep out the ripples
// that JPEG leaves around the sharp seam between two cells, since they fill whole
// blocks. In a sky they would show as a faint grid.
//
// So the noise near the seams is measured in the picture's smoothest cells, and is
// taken out by Lee's filter. That pulls a pixel towards the mean of its
// surroundings by as much as the noise explains how they vary. Detail varies far
// more than the noise does, and stays.

const (
	// rippleReach is how far from a seam, in pixels, the ripples are sought.
	rippleReach = 12

	// A margin of this many pixels holds nearly all of them.
	ampleMargin = 6

	// The filter averages over this many pixels to each side. Colour is stored more
	// coarsely than brightness, and its ripples are longer.
	brightnessRadius = 2
	colourRadius     = 4

	// Some seams are much sharper than others, so the filter allows for this many
	// times the mean noise.
	noiseAllowance = 4
)

// A plane is one channel of a picture, lying on its longer side.
type plane struct {
	width, height int
	values        []float32
}

func (p plane) like() plane {
	p.values = make([]float32, len(p.values))
	return p
}

// A seamMap says, for each line of the restored picture along one axis, which cell
// it lies in and how many lines lie between it and the nearest seam.
type seamMap struct{ cell, distance []int }

func (l Layout) seamMap(length, outputLength, reach int) seamMap {
	perLine := float64(length) / float64(outputLength)
	var m seamMap
	for line := range outputLength {
		cell, inCell := math.Modf((float64(line) + 0.5) * perLine / float64(l.cell))
		distance := min(inCell, 1-inCell) * float64(l.cell) / perLine
		m.cell = append(m.cell, int(cell))
		m.distance = append(m.distance, min(int(distance), reach))
	}
	return m
}

// mend takes the ripples out of a restored picture of 8-bit samples.
func (s Location) mend(picture view) {
	reach := min(rippleReach, int(float64(s.cell)*s.Scale()/3))
	if reach < 2 || float64(s.margin)*s.Scale() >= ampleMargin {
		return
	}
	m := mender{
		Layout: s.Layout,
		reach:  reach,
		x:      s.seamMap(s.long, picture.width, reach),
		y:      s.seamMap(s.short, picture.height, reach),
	}
	planes := picture.split()
	parallel.Each(len(planes), len(planes), func(i int) {
		radius := colourRadius
		if i == 0 {
			radius = brightnessRadius
		}
		m.filter(planes[i], radius)
	})
	picture.join(planes)
}

type mender struct {
	Layout
	reach int // a pixel this far from every seam is taken to have no ripples
	x, y  seamMap
}

func (m mender) distance(x, y int) int { return min(m.x.distance[x], m.y.distance[y]) }

func (m mender) cellAt(x, y int) int { return m.y.cell[y]*m.columns + m.x.cell[x] }

// filter is Lee's filter.
func (m mender) filter(p plane, radius int) {
	mean := p.blurred(radius)
	squares := p.like()
	for i, v := range p.values {
		squares.values[i] = (v - mean.values[i]) * (v - mean.values[i])
	}
	noise := m.noiseByDistance(squares)
	variance := squares.blurred(radius)

	for y := range p.height {
		for x := range p.width {
			i := y*p.width + x
			if allowed := noiseAllowance * noise[m.distance(x, y)]; allowed > 0 {
				pull := allowed / max(variance.values[i], allowed)
				p.values[i] += pull * (mean.values[i] - p.values[i])
			}
		}
	}
}

// noiseByDistance returns how much more the smoothest quarter of the cells varies
// at each distance from a seam than far from any.
func (m mender) noiseByDistance(squares plane) []float32 {
	// A real edge near a seam must not pass for a great deal of noise.
	const loudestRipple = 10 * 10

	type profile struct{ sums, counts [rippleReach + 1]float32 }
	cells := make([]profile, m.columns*m.rows)
	for y := range squares.height {
		for x := range squares.width {
			cell := &cells[m.cellAt(x, y)]
			cell.sums[m.distance(x, y)] += min(squares.values[y*squares.width+x], loudestRipple)
			cell.counts[m.distance(x, y)]++
		}
	}
	inner := func(p profile) float32 { return p.sums[m.reach] / p.counts[m.reach] }
	cells = slices.DeleteFunc(cells, func(p profile) bool { return p.counts[m.reach] == 0 })
	slices.SortStableFunc(cells, func(a, b profile) int { return cmp.Compare(inner(a), inner(b)) })

	var smooth profile
	for _, cell := range cells[:len(cells)/4] {
		for distance := range m.reach + 1 {
			smooth.sums[distance] += cell.sums[distance]
			smooth.counts[distance] += cell.counts[distance]
		}
	}
	noise := make([]float32, m.reach+1)
	for distance := range m.reach {
		if smooth.counts[distance] > 0 {
			noise[distance] = smooth.sums[distance]/smooth.counts[distance] - inner(smooth)
		}
	}
	return noise
}

// blurred returns the mean of the square around each value, as far as it lies in the plane.
func (p plane) blurred(radius int) plane {
	out := p.like()
	columnSums := make([]float32, p.width)
	for y := range p.height {
		first, last := max(y-radius, 0), min(y+radius, p.height-1)
		clear(columnSums)
		for row := first; row <= last; row++ {
			for x, v := range p.values[row*p.width:][:p.width] {
				columnSums[x] += v
			}
		}
		for x := range p.width {
			window := columnSums[max(x-radius, 0):min(x+radius+1, p.width)]
			var sum float32
			for _, v := range window {
				sum += v
			}
			out.values[y*p.width+x] = sum / float32(len(window)*(last-first+1))
		}
	}
	return out
}

// These are the shares of red, green and blue in JPEG's brightness.
const redShare, greenShare, blueShare = 0.299, 0.587, 0.114

// split returns the brightness and, for colour, how far red and blue lie from it.
func (v view) split() []plane {
	planes := make([]plane, v.colourSize)
	for i := range planes {
		planes[i] = plane{width: v.width, height: v.height, values: make([]float32, v.width*v.height)}
	}
	v.eachPixel(func(i int, pixel []byte) {
		if len(planes) == 1 {
			planes[0].values[i] = float32(pixel[0])
			return
		}
		red, green, blue := float32(pixel[0]), float32(pixel[1]), float32(pixel[2])
		brightness := redShare*red + greenShare*green + blueShare*blue
		planes[0].values[i] = brightness
		planes[1].values[i] = red - brightness
		planes[2].values[i] = blue - brightness
	})
	return planes
}

// join is the inverse of split.
func (v view) join(planes []plane) {
	v.eachPixel(func(i int, pixel []byte) {
		brightness := planes[0].values[i]
		if len(planes) == 1 {
			pixel[0] = toSample(brightness)
			return
		}
		red := brightness + planes[1].values[i]
		blue := brightness + planes[2].values[i]
		green := (brightness - redShare*red - blueShare*blue) / greenShare
		pixel[0], pixel[1], pixel[2] = toSample(red), toSample(green), toSample(blue)
	})
}

func (v view) eachPixel(visit func(index int, pixel []byte)) {
	for y := range v.height {
		for x := range v.width {
			visit(y*v.width+x, v.pix[v.offset(x, y):])
		}
	}
}

func toSample(value float32) byte { return byte(min(max(int(value+0.5), 0), math.MaxUint8)) }
