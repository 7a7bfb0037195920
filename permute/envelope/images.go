package envelope

import (
	"context"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/permuter"
)

// Apply returns a scrambled copy of m, with the pixels that [Encrypt] writes for a list of
// stages. The zero scheme is "default": no image in memory has a key of its own.
// A scheme that changes values expands the image first.
func Apply(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return permuter.Apply(ctx, m.Clone(), key, scheme)
}

// Invert undoes [Apply], but for the expansion.
func Invert(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return permuter.Invert(ctx, m.Clone(), key, scheme)
}

// ScrambleImage returns a scrambled copy of img as an *image.NRGBA, or as an
// *image.NRGBA64 if it needs 16 bits. It has the pixels that [Apply] gives
// for an image with an alpha channel.
func ScrambleImage(img image.Image, key permute.Key, scheme permute.Scheme) (image.Image, error) {
	m := imgio.FromStd(img)
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGBA, Depth: m.Depth})
	m, err := permuter.Apply(context.Background(), m, key, scheme)
	if err != nil {
		return nil, err
	}
	return m.Std(0), nil
}

// RestoreImage undoes [ScrambleImage], and restores a file that [Encrypt] wrote with a
// list of stages and another package has decoded. With no header to check, a wrong key gives noise
// and no error.
//
// The stage xor depends on how many channels the image was scrambled with, and
// saving and decoding may change that number. RestoreImage takes the channels of
// img's type, unless those give noise and others give a picture. So an original
// that is pure noise itself comes back only if its channels stayed as they were.
// [Decrypt] has the header, and needs no such judgement.
func RestoreImage(img image.Image, key permute.Key, scheme permute.Scheme) (image.Image, error) {
	ctx := context.Background()
	scrambled := imgio.FromStd(img)
	best, err := Invert(ctx, scrambled, key, scheme)
	if err != nil {
		return nil, err
	}
	isPicture := func(m *imgio.Image) bool { return looks.Restored(m, nil, scheme).Verdict == looks.Picture }
	if !scheme.ChangesValues() || isPicture(best) {
		return best.Std(0), nil
	}

	// image/png saves an opaque RGBA image as RGB, and decodes grey with alpha as RGBA.
	for _, color := range []imgio.Color{imgio.RGBA, imgio.GrayAlpha} {
		other, exact := scrambled.Convert(imgio.Layout{Color: color, Depth: scrambled.Depth})
		if !exact || other == scrambled {
			continue
		}
		candidate, err := permuter.Invert(ctx, other, key, scheme)
		if err != nil {
			return nil, err
		}
		if isPicture(candidate) {
			return candidate.Std(0), nil
		}
	}
	return best.Std(0), nil
}
