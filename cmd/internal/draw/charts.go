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

// plot draws a title and a frame whose x axis runs over a sample's range.
func plot(title string, height float64, xLabel, yLabel string, xTop, yTop int) (s *Scene, at, size Point) {
	at, size = Point{54, 50}, Point{256, height}
	s = newScene(at.X+size.X+24, at.Y+size.Y+44, title)
	s.heading(16, 15, title, "")
	s.line(1, muted, at.minus(Point{1, 0}), Point{at.X - 1, at.Y + size.Y + 1}, at.plus(size).plus(Point{0, 1}))
	for _, share := range []float64{0, 0.5, 1} {
		s.label(Point{at.X + share*size.X, at.Y + size.Y + 13}, 12, alignCentre, muted, strconv.Itoa(int(math.Ceil(share*float64(xTop)))))
		s.label(Point{at.X - 6, at.Y + (1-share)*size.Y}, 12, alignRight, muted, strconv.Itoa(int(math.Ceil(share*float64(yTop)))))
	}
	s.label(Point{at.X + size.X/2, at.Y + size.Y + 31}, 12, alignCentre, muted, xLabel)
	s.label(Point{at.X, at.Y - 12}, 12, alignLeft, muted, yLabel)
	return s, at, size
}

// Histogram plots the colour channels, in 256 bins.
func Histogram(title string, channels []analysis.Channel) *Scene {
	bins, top := map[string][]int{}, 1
	for _, c := range channels {
		if c.Name == "alpha" {
			continue
		}
		bins[c.Name] = make([]int, 256)
		for value, n := range c.Histogram {
			bins[c.Name][value*256/len(c.Histogram)] += n
		}
		top = max(top, slices.Max(bins[c.Name]))
	}
	s, at, size := plot(title, 130, "value", "pixels", len(channels[0].Histogram)-1, top)
	for _, c := range channels {
		var points []Point
		for value, n := range bins[c.Name] {
			points = append(points, Point{at.X + float64(value) + 0.5, at.Y + size.Y*(1-float64(n)/float64(top))})
		}
		if points != nil {
			s.line(1.2, map[string]color.NRGBA{"gray": ink, "red": red, "green": green, "blue": blue}[c.Name], points...)
		}
	}
	return s
}

// Scatter plots the first channel of every pixel of an 8-bit image against that
// of the pixel to its right. Darker points stand for more pairs.
func Scatter(title string, m *imgio.Image) *Scene {
	counts, size := make([]int, 256*256), m.PixelSize()
	for row := range slices.Chunk(m.Pix(), m.Width*size) {
		for i := size; i < len(row); i += size {
			counts[(255-int(row[i]))*256+int(row[i-size])]++
		}
	}
	density, most := image.NewGray(image.Rect(0, 0, 256, 256)), math.Log(float64(max(slices.Max(counts), 2)))
	for i, n := range counts {
		if density.Pix[i] = 255; n > 0 {
			density.Pix[i] = uint8(200 * (1 - math.Log(float64(n))/most))
		}
	}
	s, at, extent := plot(title, 256, "value at (x, y)", "value at (x + 1, y)", 255, 255)
	s.picture(at, extent.X, extent.Y, func(int) image.Image { return density })
	return s
}
