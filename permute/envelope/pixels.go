package envelope

import (
	"context"
	"errors"
	"image"
	"io"
	"runtime/debug"
	"sync"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Apply returns a scrambled copy of m, with the pixels that [Encrypt] writes.
// A scheme that changes values expands the image first.
func Apply(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, m.Clone(), key, scheme, 0, (*permute.Plan).Apply)
}

// Invert undoes [Apply], but for the expansion.
func Invert(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, m.Clone(), key, scheme, 0, (*permute.Plan).Invert)
}

// ScrambleImage returns a scrambled copy of img as an *image.NRGBA, or as an
// *image.NRGBA64 if it needs 16 bits.
func ScrambleImage(img image.Image, key permute.Key, scheme permute.Scheme) (image.Image, error) {
	return transformStd(img, key, scheme, (*permute.Plan).Apply)
}

// RestoreImage undoes [ScrambleImage]. With no header to check, a wrong key
// gives noise and no error.
func RestoreImage(img image.Image, key permute.Key, scheme permute.Scheme) (image.Image, error) {
	return transformStd(img, key, scheme, (*permute.Plan).Invert)
}

type direction func(*permute.Plan, context.Context, *permute.Raster, int) error

func transformStd(img image.Image, key permute.Key, scheme permute.Scheme, run direction) (image.Image, error) {
	m := imgio.FromStd(img)
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGBA, Depth: m.Depth})
	m, err := transform(context.Background(), m, key, scheme, 0, run)
	if err != nil {
		return nil, err
	}
	return m.Std(0), nil
}

// decodeAndPlan finds the tours and queens while the file inflates. The key keeps
// the plan, for transform to find.
func decodeAndPlan(src io.Reader, opts *imgio.DecodeOptions, key permute.Key, expected func(width, height int, meta imgio.Metadata) (permute.Scheme, error)) (*imgio.Image, error) {
	var planning sync.WaitGroup
	opts.Sized = func(width, height int, meta imgio.Metadata) {
		if scheme, err := expected(width, height, meta); err == nil && opts.Jobs != 1 {
			planning.Go(func() { _, _ = permute.NewPlan(key, scheme, width, height) })
		}
	}
	m, err := imgio.Decode(src, opts)
	if err != nil {
		return nil, err
	}
	planning.Wait()
	if m.Lossy && len(m.Pix()) > 1<<24 {
		debug.FreeOSMemory() // the decoder's planes, before transform takes a second buffer
	}
	return m, nil
}

// transform uses up m's pixels.
func transform(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme, jobs int, run direction) (*imgio.Image, error) {
	if m.Width < 1 || m.Height < 1 {
		return nil, errors.New("the image is empty")
	}
	if scheme.ChangesValues() {
		m = m.Expand()
	}
	r := permute.Raster{PixelSize: m.PixelSize(), Spare: imgio.New(m.Width, m.Height, m.Layout).Pix()}
	if m.Color.HasAlpha() {
		r.AlphaSize = m.Depth / 8
	}
	for i := range m.Frames {
		plan, err := permute.NewPlan(key.Frame(i), scheme, m.Width, m.Height)
		if err != nil {
			return nil, err
		}
		r.Pix = m.Frames[i].Pix
		if err := run(plan, ctx, &r, jobs); err != nil {
			return nil, err
		}
		m.Frames[i].Pix = r.Pix
	}
	return m, nil
}
