package envelope

import (
	"fmt"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// tileSide is the side of the pieces that the stage tiles moves.
const tileSide = 16

// checkSize holds an image that is about to be made to the limit on pixels.
func (o Options) checkSize(what string, size image.Point, frames int) error {
	pixelsPerFrame := o.maxPixels() / int64(frames)
	if size.X < 1 || size.Y < 1 || int64(size.X) > pixelsPerFrame/int64(size.Y) {
		return fmt.Errorf("the %s, %d×%d, is %w for the limit of %d pixels",
			what, size.X, size.Y, imgio.ErrTooLarge, o.maxPixels())
	}
	return nil
}

// resize scales an image back to the size at which it was scrambled.
func (o Options) resize(m *imgio.Image, size image.Point, scheme permute.Scheme) (*imgio.Image, error) {
	if err := o.checkSize("original size", size, len(m.Frames)); err != nil {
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

// mendSeams redraws the two lines on either side of each seam between tiles,
// which shrinking has mixed with a stranger, from the lines beyond them. It does
// nothing unless m was restored by tiles from an image that arrived smaller.
func mendSeams(m *imgio.Image, scheme permute.Scheme, arrived image.Point) {
	shrunk := arrived.X < m.Width || arrived.Y < m.Height
	if !shrunk || !scheme.SurvivesJPEG() || m.Depth != 8 {
		return
	}
	size := m.PixelSize()
	stride := m.Width * size
	for _, frame := range m.Frames {
		for y := range m.Height {
			for x := tileSide; x+1 < m.Width; x += tileSide {
				for channel := range size {
					bridge(frame.Pix, y*stride+x*size+channel, size)
				}
			}
		}
		for y := tileSide; y+1 < m.Height; y += tileSide {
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
