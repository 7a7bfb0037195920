package draw

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// levels is the number of values of an 8-bit sample. A chart is a pixel wide for each.
const levels = 256

// chartCorner is the upper left corner of the area between a chart's axes.
var chartCorner = pt(54, 50)

// An axis runs from 0 to top.
type axis struct {
	name string
	top  int
}

// tick returns the value at a share of the axis.
func (a axis) tick(share float64) string {
	return strconv.Itoa(int(math.Ceil(share * float64(a.top))))
}

// newChart draws a title, and the axes around an area of the given height.
func newChart(title string, height float64, x, y axis) *Scene {
	const rightMargin, bottomMargin, textSize = 24, 44, 12
	left, top := chartCorner.X, chartCorner.Y
	right := left + levels
	bottom := top + height

	s := newScene(right+rightMargin, bottom+bottomMargin, title)
	s.heading(16, 15, title, "")
	s.line(1, muted, pt(left-1, top), pt(left-1, bottom+1), pt(right, bottom+1))
	for _, share := range []float64{0, 0.5, 1} {
		s.label(pt(left+share*levels, bottom+13), textSize, alignCentre, muted, x.tick(share))
		s.label(pt(left-6, top+(1-share)*height), textSize, alignRight, muted, y.tick(share))
	}
	s.label(pt(left+levels/2, bottom+31), textSize, alignCentre, muted, x.name)
	s.label(pt(left, top-12), textSize, alignLeft, muted, y.name)
	return s
}

var channelColours = map[string]color.NRGBA{"gray": ink, "red": red, "green": green, "blue": blue}

// Histogram plots the colour channels, in 256 bins.
func Histogram(title string, channels []analysis.Channel) *Scene {
	const height, lineWidth = 130, 1.2

	type series struct {
		colour color.NRGBA
		bins   []int
	}
	var all []series
	fullest := 1
	for _, channel := range channels {
		if channel.Name == "alpha" {
			continue
		}
		bins := make([]int, levels)
		for value, count := range channel.Histogram {
			bins[value*levels/len(channel.Histogram)] += count
		}
		fullest = max(fullest, slices.Max(bins))
		all = append(all, series{colour: channelColours[channel.Name], bins: bins})
	}

	values := axis{name: "value", top: len(channels[0].Histogram) - 1}
	s := newChart(title, height, values, axis{name: "pixels", top: fullest})
	for _, c := range all {
		points := make([]Point, levels)
		for bin, count := range c.bins {
			share := float64(count) / float64(fullest)
			points[bin] = chartCorner.plus(pt(float64(bin)+0.5, height*(1-share)))
		}
		s.line(lineWidth, c.colour, points...)
	}
	return s
}

// Scatter plots the first channel of every pixel of an 8-bit image against that
// of the pixel to its right. Darker points stand for more pairs.
func Scatter(title string, m *imgio.Image) *Scene {
	density := densityImage(countPairs(m))
	x := axis{name: "value at (x, y)", top: levels - 1}
	y := axis{name: "value at (x + 1, y)", top: levels - 1}
	s := newChart(title, levels, x, y)
	s.picture(chartCorner, pt(levels, levels), func(int) image.Image { return density })
	return s
}

// countPairs counts the pairs at each point of the plot, row by row from the top.
func countPairs(m *imgio.Image) []int {
	counts := make([]int, levels*levels)
	pixelSize := m.PixelSize()
	for row := range slices.Chunk(m.Pix(), m.Width*pixelSize) {
		for right := pixelSize; right < len(row); right += pixelSize {
			x := int(row[right-pixelSize])
			y := levels - 1 - int(row[right])
			counts[y*levels+x]++
		}
	}
	return counts
}

// densityImage shades the counts on a logarithmic scale, from light grey for one
// pair to black for the most. A point with none is white.
func densityImage(counts []int) *image.Gray {
	const noPair, onePair = 255, 200
	density := image.NewGray(image.Rect(0, 0, levels, levels))
	logOfMost := math.Log(float64(max(slices.Max(counts), 2)))
	for i, count := range counts {
		density.Pix[i] = noPair
		if count > 0 {
			density.Pix[i] = uint8(onePair * (1 - math.Log(float64(count))/logOfMost))
		}
	}
	return density
}
