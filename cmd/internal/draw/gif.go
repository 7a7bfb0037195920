package draw

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
)

// maxFrames is the most frames in an animation. A scene with more steps skips some.
const maxFrames = 200

// These times are in hundredths of a second, as GIF has them.
const (
	playingTime = 1200 // of a whole animation, if the next two allow it
	minDelay    = 6
	maxDelay    = 70
	finalDelay  = 300
)

// GIF writes the scene as an animation that rests on its last step.
func (s *Scene) GIF(w io.Writer) error {
	p := newPainter(1)
	palette := commonColours(p.paint(s, 0), p.paint(s, s.Steps/2), p.paint(s, s.lastStep()))
	colours := quantiser{palette: palette, nearest: map[color.RGBA]uint8{}}
	frames := min(s.Steps, maxFrames)
	delay := min(max(playingTime/frames, minDelay), maxDelay)

	var animation gif.GIF
	var previous *image.Paletted
	for frame := range frames {
		step := s.lastStep() * frame / max(frames-1, 1)
		current := colours.convert(p.paint(s, step))
		animation.Image = append(animation.Image, changedPart(previous, current))
		animation.Delay = append(animation.Delay, delay)
		previous = current
	}
	animation.Delay[frames-1] = finalDelay
	return gif.EncodeAll(w, &animation)
}

// changedPart cuts off the right and the bottom of a frame, as far as they are
// the same as in the one before. At least one pixel is left.
func changedPart(previous, current *image.Paletted) *image.Paletted {
	if previous == nil {
		return current
	}
	changed := image.Rect(0, 0, 1, 1)
	for i, index := range current.Pix {
		if index != previous.Pix[i] {
			changed.Max.X = max(changed.Max.X, i%current.Stride+1)
			changed.Max.Y = i/current.Stride + 1
		}
	}
	return current.SubImage(changed).(*image.Paletted)
}

// bytesPerPixel is that of an image.RGBA.
const bytesPerPixel = 4

// colourOf returns the colour of a pixel of a scene, which is always opaque.
func colourOf(pixel []byte) color.RGBA {
	return color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: 0xff}
}

// A quantiser gives each pixel the nearest colour of a palette.
type quantiser struct {
	palette color.Palette
	nearest map[color.RGBA]uint8 // the answers so far, since a search of the palette is slow
}

func (q quantiser) convert(m *image.RGBA) *image.Paletted {
	out := image.NewPaletted(m.Rect, q.palette)

	// Most pixels repeat the one before, and need no look-up. The first cannot,
	// since the zero colour is not opaque.
	var previous color.RGBA
	var index uint8
	for i := range out.Pix {
		if colour := colourOf(m.Pix[bytesPerPixel*i:]); colour != previous {
			index = q.indexOf(colour)
			previous = colour
		}
		out.Pix[i] = index
	}
	return out
}

func (q quantiser) indexOf(colour color.RGBA) uint8 {
	index, known := q.nearest[colour]
	if !known {
		index = uint8(q.palette.Index(colour))
		q.nearest[colour] = index
	}
	return index
}

// commonColours returns up to 256 colours: the commonest of each small cube of
// colour space, commonest first.
func commonColours(samples ...*image.RGBA) color.Palette {
	const maxColours, cubeSide = 256, 12

	counts := map[color.RGBA]int{}
	for _, m := range samples {
		for pixel := range slices.Chunk(m.Pix, bytesPerPixel) {
			counts[colourOf(pixel)]++
		}
	}
	// Ties go by value, so that the file does not depend on the order of a map.
	commonestFirst := func(a, b color.RGBA) int {
		return cmp.Or(
			cmp.Compare(counts[b], counts[a]),
			cmp.Compare(a.R, b.R),
			cmp.Compare(a.G, b.G),
			cmp.Compare(a.B, b.B),
		)
	}

	var palette color.Palette
	taken := map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		cube := color.RGBA{R: c.R / cubeSide, G: c.G / cubeSide, B: c.B / cubeSide}
		if !taken[cube] && len(palette) < maxColours {
			taken[cube] = true
			palette = append(palette, c)
		}
	}
	return palette
}
