package study

import (
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// MendSeams does nothing unless m was restored by tiles from an image that arrived smaller. It
// then mends each region, or with none all of m.
func MendSeams(m *imgio.Image, list rects.List, scheme permute.Scheme, arrived image.Point) {
	shrunk := arrived.X < m.Width || arrived.Y < m.Height
	if !shrunk || !scheme.SurvivesJPEG() || m.Depth != 8 {
		return
	}
	for place, part := range list.Parts(m) {
		mend(part)
		if len(list) > 0 {
			rects.Paste(m, part, list[place])
		}
	}
}

// mend redraws the two lines on either side of each seam between tiles, which shrinking has
// mixed with a stranger, from the lines beyond them.
func mend(m *imgio.Image) {
	size := m.PixelSize()
	stride := m.Width * size
	for _, frame := range m.Frames {
		for y := range m.Height {
			for x := permute.TileSide; x+1 < m.Width; x += permute.TileSide {
				for channel := range size {
					bridge(frame.Pix, y*stride+x*size+channel, size)
				}
			}
		}
		for y := permute.TileSide; y+1 < m.Height; y += permute.TileSide {
			for i := range stride {
				bridge(frame.Pix, y*stride+i, stride)
			}
		}
	}
}

// bridge redraws the sample just after a seam, and the one a step before it, on
// the straight line between their outer neighbours.
func bridge(pix []byte, afterSeam, step int) {
	before := int(pix[afterSeam-2*step])
	after := int(pix[afterSeam+step])
	pix[afterSeam-step] = byte((2*before + after + 1) / 3)
	pix[afterSeam] = byte((before + 2*after + 1) / 3)
}
