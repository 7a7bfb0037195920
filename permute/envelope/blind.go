package envelope

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// A guess is an image without a header, restored by one scheme.
type guess struct {
	image  *imgio.Image
	scheme permute.Scheme
	order  float64 // how much it looks like a picture
}

// restoreBlind restores an image that has no header.
func (r *restorer) restoreBlind(ctx context.Context, m *imgio.Image) (*imgio.Image, Result, error) {
	arrived := sizeOf(m)
	size := cmp.Or(r.OriginalSize, arrived)
	regions, err := clipRegions(r.Regions, size)
	if err != nil {
		return nil, Result{}, err
	}
	var asArrived texture // it matters only for an image that has its size
	if size == arrived {
		asArrived = regions.texture(m)
	}
	cut := regions.wasCut(m, size)

	schemes, err := r.likelySchemes(asArrived, regions, size)
	if err != nil {
		return nil, Result{}, err
	}
	best, err := r.bestGuess(ctx, m, schemes, regions, size)
	if err != nil {
		return nil, Result{}, err
	}
	looks := regions.texture(best.image)
	regions.mendSeams(best.image, best.scheme, arrived)

	r.note("the image has no header, so the seed and the result are unverified; used the scheme %v", best.scheme)
	if size != arrived {
		r.note("scaled the image from %d×%d back to %d×%d", arrived.X, arrived.Y, size.X, size.Y)
	}
	failed := looks.isScrambled()
	if looks.isNoise() {
		r.note("the result still looks like noise: the seed, the scheme or the size is probably wrong")
	} else if failed {
		r.note("the result still looks scrambled: the seed, the scheme or the size is probably wrong")
	}

	const sizeHint = "pass --original-size WxH"
	switch {
	case failed && cut:
		r.note("the image looks cropped and not resized, and no flag undoes that; get the whole picture")
	case size != arrived:
	case m.Lossy && failed:
		r.note("the file is a JPEG or another lossy format, as chat apps send: if it was shrunk on the way, %s; "+
			"only --scheme mosaic and tiles survive being compressed again", sizeHint)
	case m.Lossy:
		r.note("the file is a JPEG or another lossy format, so the result is not exact; "+
			"if it was shrunk on the way, %s", sizeHint)
	case failed && asArrived.isBlurredNoise() && !asArrived.isPatchwork():
		r.note("the image looks resized: %s", sizeHint)
	case failed:
		r.note("if it was resized, %s; if it has a scheme of its own, pass --scheme", sizeHint)
	}
	if failed {
		r.hintAtRegions()
	}
	return best.image, Result{Header: describe(best.image, r.key, best.scheme, regions), LooksScrambled: failed}, nil
}

// bestGuess restores m by each scheme, and keeps the result that looks most like
// a picture. It overwrites m's pixels.
func (r *restorer) bestGuess(
	ctx context.Context, m *imgio.Image, schemes []permute.Scheme, regions regionList, size image.Point,
) (guess, error) {
	var best guess
	for i, scheme := range schemes {
		scrambled := m
		if i < len(schemes)-1 {
			scrambled = m.Clone() // the next guess needs the pixels too
		}
		var layout imgio.Layout
		if scheme.ChangesValues() {
			layout = likelyLayout(m)
		}
		restored, err := r.invert(ctx, scrambled, scheme, regions, size, layout)
		if err != nil {
			return guess{}, err
		}
		next := guess{image: restored, scheme: scheme, order: regions.order(restored)}
		if best.image == nil || next.order > best.order {
			best = next
		}
	}
	return best, nil
}

// likelyLayout returns the layout in which an image was scrambled by a stage that
// changes values. Such a stage must be undone with as many channels as it saw,
// and BMP stores grey as a palette, and grey with alpha as RGBA. xor and diffuse
// would have left a colour image colourful, so grey pixels mean a grey image.
func likelyLayout(m *imgio.Image) imgio.Layout {
	colourful := func(c color.NRGBA) bool { return c.R != c.G || c.R != c.B }
	greyPalette := m.Color == imgio.Paletted && !slices.ContainsFunc(m.Palette, colourful)
	transparent := func(c color.NRGBA) bool { return c.A != 0xff }

	switch {
	case greyPalette && slices.ContainsFunc(m.Palette, transparent):
		return imgio.Layout{Color: imgio.GrayAlpha, Depth: 8}
	case greyPalette:
		return imgio.Layout{Color: imgio.Gray, Depth: 8}
	case m.Color == imgio.RGBA && m.Depth == 8 && isGrey(m):
		return imgio.Layout{Color: imgio.GrayAlpha, Depth: 8}
	}
	return imgio.Layout{}
}

// isGrey takes an image of 8-bit RGBA.
func isGrey(m *imgio.Image) bool {
	return row{pix: m.Pix(), sampleSize: 1, channels: 4}.isGrey()
}

// checkRestorableBlind refuses to write a scrambled image without a header if
// Decrypt, given the same options, would then misjudge it.
func (o Options) checkRestorableBlind(ctx context.Context, m *imgio.Image, key permute.Key, regions regionList) error {
	refuse := func(mistake string) error {
		return fmt.Errorf("%w: BMP has no room for the header, and without it this image would be %s",
			imgio.ErrInexact, mistake)
	}
	bare := *m
	bare.Meta = nil
	if isSealed(&bare) {
		return refuse("taken for a sealed one")
	}

	// BMP has 8 bits a sample, and a colour image of very few pixels may come out grey.
	mixesChannels := o.Scheme.ChangesValues() && !o.Scheme.SurvivesJPEG()
	if mixesChannels && (m.Depth > 8 || m.Color == imgio.RGBA && isGrey(m)) {
		return refuse("restored with the wrong channels or depth")
	}

	r := newRestorer(key, Options{Scheme: o.Scheme, Jobs: o.Jobs, MaxPixels: o.MaxPixels})
	schemes, err := r.likelySchemes(regions.texture(m), regions, sizeOf(m))
	if err != nil || len(schemes) == 1 {
		return err
	}
	best, err := r.bestGuess(ctx, m.Clone(), schemes, regions, sizeOf(m))
	if err == nil && best.scheme != o.Scheme {
		return refuse("taken for " + best.scheme.String())
	}
	return err
}

// likelySchemes returns the scheme that the options or the key call for. With
// none, it returns the default, and also tiles unless the image is plainly noise.
func (r *restorer) likelySchemes(scrambled texture, regions regionList, size image.Point) ([]permute.Scheme, error) {
	given, err := regions.fit(r.key, r.Scheme, size)
	if err != nil {
		return nil, err
	}
	if given != (permute.Scheme{}) {
		return []permute.Scheme{given}, nil
	}

	// Resizing smooths noise, so the texture of a resized image tells nothing.
	resized := r.OriginalSize != image.Point{}
	if !resized && scrambled.isNoise() {
		return []permute.Scheme{given}, nil
	}
	return []permute.Scheme{given, schemeNamed("tiles")}, nil
}
