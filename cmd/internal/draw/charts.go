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

var channelColours = map[string]color.NRGBA{"gray": ink, "red": red, "green": green, "blue": blue}

// Histogram plots the colour channels, in 256 bins.
func Histogram(title string, channels []analysis.Channel) *Scene {
	const height, lineWidth = 130, 1.2

	var colours []color.NRGBA
	var counts []int // the bins of one channel after another
	for _, channel := range channels {
		if channel.Name == "alpha" {
			continue
		}
		bins := make([]int, levels)
		for value, count := range channel.Histogram {
			bins[value*levels/len(channel.Histogram)] += count
		}
		counts = append(counts, bins...)
		colours = append(colours, channelColours[channel.Name])
	}

	values := axis{name: "value", top: float64(len(channels[0].Histogram) - 1), samples: true}
	top := readableTop(counts)
	c := newChart(title, pt(levels, height), plotText, values, axis{name: "pixels", top: float64(top)})
	if fullest := slices.Max(counts); fullest > top {
		c.note("cut off: the peak is " + strconv.Itoa(fullest))
	}
	for i, colour := range colours {
		points := make([]Point, levels)
		for bin, count := range counts[i*levels:][:levels] {
			share := min(float64(count)/float64(top), 1)
			points[bin] = chartCorner.plus(pt(float64(bin)+0.5, height*(1-share)))
		}
		c.line(lineWidth, colour, points...)
	}
	return c.Scene
}

// readableTop returns the height of a histogram's axis. That is the highest count, unless
// a few tower over the rest, as those of a white background do, and would flatten them.
func readableTop(counts []int) int {
	const towerShare, towerHeight = 50, 3 // one in 50 bins, three times as high as the next

	used := slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(count int) bool { return count == 0 })
	if len(used) == 0 {
		return 1
	}
	fullest := used[len(used)-1]
	highestOfRest := used[len(used)-1-len(used)/towerShare]
	if fullest > towerHeight*highestOfRest {
		return 2 * highestOfRest
	}
	return fullest
}

// A Direction leads from a pixel to a neighbour.
type Direction struct {
	Name      string
	dx, dy    int
	neighbour string
}

// Directions are those that papers plot.
var Directions = []Direction{
	{Name: "horizontal", dx: 1, neighbour: "(x + 1, y)"},
	{Name: "vertical", dy: 1, neighbour: "(x, y + 1)"},
	{Name: "diagonal", dx: 1, dy: 1, neighbour: "(x + 1, y + 1)"},
}

// Scatter plots the first channel of every pixel against that of its neighbour. Darker
// points stand for more pairs.
func Scatter(title string, m *imgio.Image, d Direction) *Scene {
	m = m.Expand()
	density := densityImage(countPairs(m, d))
	peak := math.Exp2(float64(m.Depth)) - 1
	x := axis{name: "value at (x, y)", top: peak, samples: true}
	y := axis{name: "value at " + d.neighbour, top: peak, samples: true}
	c := newChart(title, pt(levels, levels), plotText, x, y)
	c.picture(chartCorner, c.size, func(int) image.Image { return density })
	return c.Scene
}

// countPairs counts the pairs at each point of the plot, row by row from the top. A sample's
// first byte is its high one.
func countPairs(m *imgio.Image, d Direction) []int {
	counts := make([]int, levels*levels)
	pix, size := m.Pix(), m.PixelSize()
	step := (d.dy*m.Width + d.dx) * size
	for y := range m.Height - d.dy {
		for x := range m.Width - d.dx {
			i := (y*m.Width + x) * size
			counts[(levels-1-int(pix[i+step]))*levels+int(pix[i])]++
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
