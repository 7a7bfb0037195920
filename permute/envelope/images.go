package envelope

import (
	"context"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Apply returns a scrambled copy of m, with the pixels that [Encrypt] writes.
// A scheme that changes values expands the image first.
func Apply(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, forward, m.Clone(), key, scheme)
}

// Invert undoes [Apply], but for the expansion.
func Invert(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, inverse, m.Clone(), key, scheme)
}

// transform overwrites m's pixels.
func transform(
	ctx context.Context, way direction, m *imgio.Image, key permute.Key, scheme permute.Scheme,
) (*imgio.Image, error) {
	scheme, err := key.Fit(scheme, m.Width, m.Height)
	if err != nil {
		return nil, err
	}
	return Options{}.permuter(key).run(ctx, way, m, scheme)
}

// ScrambleImage returns a scrambled copy of img as an *image.NRGBA, or as an
// *image.NRGBA64 if it needs 16 bits. It has the pixels that [Encrypt] writes
// for a file with an alpha channel.
func ScrambleImage(img image.Image, key permute.Key, scheme permute.Scheme) (image.Image, error) {
	m := imgio.FromStd(img)
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGBA, Depth: m.Depth})
	m, err := transform(context.Background(), forward, m, key, scheme)
	if err != nil {
		return nil, err
	}
	return m.Std(0), nil
}

// RestoreImage undoes [ScrambleImage], and restores a file of [Encrypt]'s that
// another package has decoded. With no header to check, a wrong key gives noise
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
	if !scheme.ChangesValues() {
		return best.Std(0), nil
	}

	// image/png saves an opaque RGBA image as RGB, and decodes grey with alpha as RGBA.
	for _, color := range []imgio.Color{imgio.RGBA, imgio.GrayAlpha} {
		other, exact := scrambled.Convert(imgio.Layout{Color: color, Depth: scrambled.Depth})
		if !exact || other == scrambled {
			continue
		}
		candidate, err := transform(ctx, inverse, other, key, scheme)
		if err != nil {
			return nil, err
		}
		if regularity(candidate) > max(regularity(best), beyondChance) {
			best = candidate
		}
	}
	return best.Std(0), nil
}

// beyondChance is a regularity that noise does not reach.
const beyondChance = 8

// regularity measures how far an image is from uniform noise, in standard
// deviations. It takes the steps from each pixel's first byte to the next one's,
// modulo 256. In noise all steps are equally common, so that Pearson's χ² has a
// mean of 255 and a variance of 2·255.
func regularity(m *imgio.Image) float64 {
	const freedom = 255
	pix, size := m.Pix(), m.PixelSize()
	var counts [256]int
	for i := size; i < len(pix); i += size {
		counts[pix[i]-pix[i-size]]++
	}

	steps := len(pix)/size - 1
	if steps == 0 {
		return 0
	}
	expected := float64(steps) / 256
	var chiSquare float64
	for _, count := range counts {
		excess := float64(count) - expected
		chiSquare += excess * excess / expected
	}
	return (chiSquare - freedom) / math.Sqrt(2*freedom)
}
