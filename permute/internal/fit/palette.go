package fit

import (
	"image/color"
	"math"
	"slices"

	"example.com/scramble/imgio"
)

type rgb [3]byte

// A tally is how many pixels have a colour.
type tally struct {
	colour rgb
	pixels int
}

// A box is a set of colours that will share an entry of the palette.
type box []tally

// eachRun calls visit for each run of equal pixels in a picture that is grey or RGB.
func eachRun(m *imgio.Image, visit func(colour rgb, start, end int)) {
	pix, size := m.Pix(), m.PixelSize()
	at := func(i int) rgb { return rgb{pix[i*size], pix[i*size+size/2], pix[i*size+size-1]} }
	start, colour := 0, at(0)
	for i := 1; i < m.Width*m.Height; i++ {
		if next := at(i); next != colour {
			visit(colour, start, i)
			start, colour = i, next
		}
	}
	visit(colour, start, m.Width*m.Height)
}

func countColours(m *imgio.Image) (all box) {
	places := map[rgb]int{}
	eachRun(m, func(colour rgb, start, end int) {
		place, known := places[colour]
		if !known {
			place = len(all)
			places[colour] = place
			all = append(all, tally{colour: colour})
		}
		all[place].pixels += end - start
	})
	return all
}

// reduce returns the picture whose colours are in the box, with a palette of at most some size. It
// halves the box with the greatest error, again and again. It does not dither, which would not compress.
func reduceBox(all box, m *imgio.Image, size int) *imgio.Image {
	boxes, spreads := []box{all}, []spread{all.spread()}
	for len(boxes) < size {
		worst := 0
		for i, s := range spreads {
			if s.squares > spreads[worst].squares {
				worst = i
			}
		}
		if len(boxes[worst]) == 1 {
			break
		}
		low, high := boxes[worst].halves(spreads[worst])
		boxes[worst], spreads[worst] = low, low.spread()
		boxes, spreads = append(boxes, high), append(spreads, high.spread())
	}

	layout := imgio.Layout{Color: imgio.Paletted, Depth: 8}
	for layout.Depth > 1 && len(boxes) <= 1<<(layout.Depth/2) {
		layout.Depth /= 2
	}
	indexes := make(map[rgb]byte, len(all))
	for i, b := range boxes {
		entry := b.entry(spreads[i])
		layout.Palette = append(layout.Palette, color.NRGBA{R: entry[0], G: entry[1], B: entry[2], A: math.MaxUint8})
		for _, t := range b {
			indexes[t.colour] = byte(i)
		}
	}

	out := imgio.New(m.Width, m.Height, layout).WithMeta(m.Meta)
	eachRun(m, func(colour rgb, start, end int) {
		index, run := indexes[colour], out.Pix()[start:end]
		for i := range run {
			run[i] = index
		}
	})
	return out
}

// A spread says how the pixels of a box lie about their mean.
type spread struct {
	pixels  float64
	mean    [3]float64
	widest  int     // the channel in which they differ most
	squares float64 // the sum of their squared distances from the mean
}

func (b box) spread() (s spread) {
	var sums, squares [3]float64
	for _, t := range b {
		s.pixels += float64(t.pixels)
		for channel, value := range t.colour {
			sums[channel] += float64(t.pixels) * float64(value)
			squares[channel] += float64(t.pixels) * float64(value) * float64(value)
		}
	}
	for channel, sum := range sums {
		s.mean[channel] = sum / s.pixels
		squares[channel] -= sum * s.mean[channel]
		s.squares += squares[channel]
	}
	s.widest = slices.Index(squares[:], slices.Max(squares[:]))
	return s
}

// halves reorders the box, and cuts it at the mean of its widest channel.
func (b box) halves(s spread) (low, high box) {
	cut := 0
	for i, t := range b {
		if float64(t.colour[s.widest]) < s.mean[s.widest] {
			b[cut], b[i] = b[i], b[cut]
			cut++
		}
	}
	return b[:cut], b[cut:]
}

// entry returns the mean colour, unless one colour has most of the pixels. A white page thus stays white.
func (b box) entry(s spread) rgb {
	for _, t := range b {
		if float64(t.pixels) > s.pixels/2 {
			return t.colour
		}
	}
	return rgb{byte(s.mean[0] + 0.5), byte(s.mean[1] + 0.5), byte(s.mean[2] + 0.5)}
}
