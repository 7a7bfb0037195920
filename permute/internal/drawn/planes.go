package drawn

import (
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
)

// HasText reports whether any frame of m has text that a computer drew. It works on up to jobs
// cores, or on all if jobs is 0.
func HasText(m *imgio.Image, jobs int) bool {
	for i := range m.Frames {
		frame := m.Still(i)
		if hasText(brightnessOf(frame), channelsOf(frame), jobs) {
			return true
		}
	}
	return false
}

// BlocksHaveText is HasText for a JPEG. Of a photograph it decodes only a few blocks.
func BlocksHaveText(blocks *jpeg.Coefficients, jobs int) bool {
	var planes []plane
	for i := range blocks.Planes {
		read := func(area image.Rectangle) *image.Gray {
			const side = 8
			end := area.Max.Add(image.Pt(side-1, side-1))
			return blocks.Samples(i, image.Rectangle{Min: area.Min.Div(side), Max: end.Div(side)})
		}
		planes = append(planes, plane{size: blocks.PlaneSize(i), read: read})
	}
	return hasText(planes[0], planes, jobs)
}

// A plane is one channel of a picture, in 8 bits.
type plane struct {
	size image.Point
	read func(area image.Rectangle) *image.Gray // returns at least the area
}

func planeOf(m *imgio.Image, tone func(pixel int) uint8) plane {
	read := func(area image.Rectangle) *image.Gray {
		tones := image.NewGray(area)
		for y := range area.Dy() {
			first := (area.Min.Y+y)*m.Width + area.Min.X
			for x := range area.Dx() {
				tones.Pix[y*tones.Stride+x] = tone(first + x)
			}
		}
		return tones
	}
	return plane{size: m.Size(), read: read}
}

func brightnessOf(m *imgio.Image) plane {
	return planeOf(m, func(pixel int) uint8 { return uint8(m.ColorAt(m.Pix(), pixel).G >> 8) })
}

func channelsOf(m *imgio.Image) []plane { return []plane{brightnessOf(m)} }
