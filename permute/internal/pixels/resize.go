package pixels

import (
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// resize scales an image back to the size at which it was scrambled.
func resize(c *mode.Call, m *imgio.Image, size image.Point, scheme permute.Scheme) (*imgio.Image, error) {
	if err := c.CheckSize("original size", size, len(m.Frames)); err != nil {
		return nil, err
	}

	// Shuffled pixels must not mix. Tiles are pieces of a picture, and want a smooth filter.
	filter := imaging.NearestNeighbor
	if scheme.SurvivesJPEG() {
		filter = imaging.Lanczos
	}

	resized := *m
	resized.Width, resized.Height = size.X, size.Y
	resized.Layout = imgio.Layout{Color: imgio.RGBA, Depth: 8}
	resized.Frames = slices.Clone(m.Frames)
	for i := range m.Frames {
		resized.Frames[i].Pix = imaging.Resize(m.Std(i), size.X, size.Y, filter).Pix
	}
	withOwnChannels, _ := resized.Convert(imgio.Layout{Color: m.Expand().Color, Depth: 8})
	return withOwnChannels, nil
}

// mendWhole redraws the two lines on either side of each seam between tiles,
// which shrinking has mixed with a stranger, from the lines beyond them. It does
// nothing unless m was restored by tiles from an image that arrived smaller.
func mendWhole(m *imgio.Image, scheme permute.Scheme, arrived image.Point) {
	shrunk := arrived.X < m.Width || arrived.Y < m.Height
	if !shrunk || !scheme.SurvivesJPEG() || m.Depth != 8 {
		return
	}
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

// recut gives a cropped or framed image its original size again, with its top
// left corner in place. What is missing is left blank.
func recut(c *mode.Call, m *imgio.Image, size image.Point) (*imgio.Image, error) {
	if err := c.CheckSize("original size", size, len(m.Frames)); err != nil {
		return nil, err
	}
	whole := *m
	whole.Width, whole.Height = size.X, size.Y
	whole.Frames = slices.Clone(m.Frames)

	fromStride := m.Width * m.PixelSize()
	toStride := size.X * m.PixelSize()
	for i, frame := range m.Frames {
		pix := make([]byte, size.Y*toStride)
		for y := range min(m.Height, size.Y) {
			copy(pix[y*toStride:][:toStride], frame.Pix[y*fromStride:][:fromStride])
		}
		whole.Frames[i].Pix = pix
	}
	return &whole, nil
}

// mendSeams is mendWhole for each region, or with none for all of m.
func mendSeams(m *imgio.Image, list rects.List, scheme permute.Scheme, arrived image.Point) {
	if len(list) == 0 {
		mendWhole(m, scheme, arrived)
	}
	if arrived.X >= m.Width && arrived.Y >= m.Height {
		return
	}
	for _, r := range list {
		part := rects.CutOut(m, r)
		mendWhole(part, scheme, image.Point{}) // any smaller size says that it was shrunk
		rects.Paste(m, part, r)
	}
}
