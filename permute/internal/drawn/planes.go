package drawn

import (
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/jpeg"
)

// HasText reports whether any frame of m has text that a computer drew. It works on up to jobs
// cores, or on all if jobs is 0.
func HasText(m *imgio.Image, jobs int) bool {
	for i := range m.Frames {
		frame := m.Still(i)
		if !isMostlyGrain(brightnessOf(frame)) && anyHasStrokes(channelsOf(frame), jobs) {
			return true
		}
	}
	return false
}

// BlocksHaveText is HasText for a JPEG. Of a photograph it decodes only a few blocks.
func BlocksHaveText(blocks *jpeg.Coefficients, jobs int) bool {
	var components []plane
	for i := range blocks.Planes {
		read := func(area image.Rectangle) *image.Gray { return blocks.Samples(i, area) }
		components = append(components, plane{size: blocks.PlaneSize(i), read: read})
	}
	// The first component is brightness, or else red or cyan, which have as much grain.
	return !isMostlyGrain(components[0]) && anyHasStrokes(components, jobs)
}

func anyHasStrokes(channels []plane, jobs int) bool {
	// A picture may be stored on its side, and so may a label in it.
	inEitherDirection := func(channel plane) bool {
		return hasStrokes(channel, jobs) || hasStrokes(channel.transposed(), jobs)
	}
	return slices.ContainsFunc(channels, inEitherDirection)
}

// A plane has one tone of 8 bits for each pixel, and is read a part at a time.
type plane struct {
	size image.Point
	read func(area image.Rectangle) *image.Gray
}

func (p plane) bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

// transposed returns the plane with its rows as columns.
func (p plane) transposed() plane {
	read := func(area image.Rectangle) *image.Gray {
		stored := p.read(image.Rect(area.Min.Y, area.Min.X, area.Max.Y, area.Max.X))
		tones := image.NewGray(area)
		for x := range area.Dx() {
			for y, tone := range rowOf(stored, x) {
				tones.Pix[y*tones.Stride+x] = tone
			}
		}
		return tones
	}
	return plane{size: image.Pt(p.size.Y, p.size.X), read: read}
}

// rowOf returns a row of tones, counted from their top.
func rowOf(tones *image.Gray, y int) []uint8 { return tones.Pix[y*tones.Stride:][:tones.Rect.Dx()] }

// planeOf returns a plane of m's size. fill gives the tones of the pixels from the first onwards.
func planeOf(m *imgio.Image, fill func(tones []uint8, first int)) plane {
	read := func(area image.Rectangle) *image.Gray {
		tones := image.NewGray(area)
		for y := range area.Dy() {
			fill(rowOf(tones, y), (area.Min.Y+y)*m.Width+area.Min.X)
		}
		return tones
	}
	return plane{size: m.Size(), read: read}
}

// brightnessOf returns m as it looks on grey, so that grain which cannot be seen proves nothing.
func brightnessOf(m *imgio.Image) plane {
	const opaque, grey = 0xffff, 0x8000
	return planeOf(m, func(tones []uint8, first int) {
		for i := range tones {
			c := m.ColorAt(m.Pix(), first+i)
			luma := (299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)) / 1000
			seen := (luma*uint32(c.A) + grey*uint32(opaque-c.A)) / opaque
			tones[i] = uint8(seen >> 8)
		}
	})
}

// channelsOf returns each of m's colours, and its alpha. Text may be in any one of them.
func channelsOf(m *imgio.Image) (channels []plane) {
	if m.Palette != nil || m.Key != nil || m.Depth < 8 {
		m, _ = m.Convert(raster.Direct(m.Color != raster.Gray, m.Transparent(), 8))
	}
	pixelSize := m.PixelSize()
	for highByte := 0; highByte < pixelSize; highByte += m.SampleSize() {
		channels = append(channels, planeOf(m, func(tones []uint8, first int) {
			samples := m.Pix()[first*pixelSize+highByte:]
			for i := range tones {
				tones[i] = samples[i*pixelSize]
			}
		}))
	}
	return channels
}
