package envelope

import (
	"context"
	"image"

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

// transform uses up m's pixels.
func transform(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme, jobs int, run direction) (*imgio.Image, error) {
	if scheme.ChangesValues() {
		m = m.Expand()
	}
	for i := range m.Frames {
		plan, err := permute.NewPlan(key.Frame(i), scheme, m.Width, m.Height)
		if err != nil {
			return nil, err
		}
		r := permute.Raster{Pix: m.Frames[i].Pix, PixelSize: m.PixelSize()}
		if m.Color.HasAlpha() {
			r.AlphaSize = m.Depth / 8
		}
		if err := run(plan, ctx, &r, jobs); err != nil {
			return nil, err
		}
		m.Frames[i].Pix = r.Pix
	}
	return m, nil
}
