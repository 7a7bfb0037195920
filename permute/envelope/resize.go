package envelope

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

const tileSide = 16

// invert restores an image that was scrambled at the given size and, if it is
// valid, in the given layout. It uses up m's pixels.
func (o Options) invert(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme, size image.Point, l imgio.Layout) (_ *imgio.Image, err error) {
	if size != image.Pt(m.Width, m.Height) {
		if m, err = o.resize(m, size, scheme); err != nil {
			return nil, err
		}
	}
	// An editor may have changed the type. Stages that mix values need it back.
	if out, exact := m.Convert(l); exact || scheme.ChangesValues() {
		m = out
	}
	return transform(ctx, m, key, scheme, o.Jobs, (*permute.Plan).Invert)
}

// resize scales an image back to the size at which it was scrambled. Tiles are
// pieces of a picture and want a smooth filter; shuffled pixels must not mix.
func (o Options) resize(m *imgio.Image, size image.Point, scheme permute.Scheme) (*imgio.Image, error) {
	if size.X < 1 || size.Y < 1 || int64(size.X) > o.maxPixels()/int64(size.Y)/int64(len(m.Frames)) {
		return nil, fmt.Errorf("the original size, %d×%d, is %w for the limit of %d pixels", size.X, size.Y, imgio.ErrTooLarge, o.maxPixels())
	}
	filter := imaging.NearestNeighbor
	if scheme.SurvivesJPEG() {
		filter = imaging.Lanczos
	}
	out := *m
	out.Width, out.Height, out.Frames = size.X, size.Y, slices.Clone(m.Frames)
	out.Layout = imgio.Layout{Color: imgio.RGBA, Depth: 8}
	for i := range m.Frames {
		out.Frames[i].Pix = imaging.Resize(m.Std(i), size.X, size.Y, filter).Pix
	}
	narrow, _ := out.Convert(imgio.Layout{Color: m.Expand().Color, Depth: 8})
	return narrow, nil
}

// mendSeams redraws the two lines on either side of each seam between tiles,
// which shrinking has mixed with a stranger, from the lines beyond them. It does
// nothing unless m was restored by tiles from an image that arrived smaller.
func mendSeams(m *imgio.Image, scheme permute.Scheme, arrived image.Point) {
	if shrunk := arrived.X < m.Width || arrived.Y < m.Height; !shrunk || !scheme.SurvivesJPEG() || m.Depth != 8 {
		return
	}
	size := m.PixelSize()
	stride := m.Width * size
	for _, f := range m.Frames {
		bridge := func(at, step int) {
			before, after := int(f.Pix[at-2*step]), int(f.Pix[at+step])
			f.Pix[at-step], f.Pix[at] = byte((2*before+after+1)/3), byte((before+2*after+1)/3)
		}
		for y := range m.Height {
			for x := tileSide; x+1 < m.Width; x += tileSide {
				for c := range size {
					bridge(y*stride+x*size+c, size)
				}
			}
		}
		for y := tileSide; y+1 < m.Height; y += tileSide {
			for i := range stride {
				bridge(y*stride+i, stride)
			}
		}
	}
}
