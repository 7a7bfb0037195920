package pixels

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
	"example.com/scramble/permute/internal/seal"
)

// A guess is an image without a header, restored by one scheme.
type guess struct {
	image  *imgio.Image
	scheme permute.Scheme
	order  float64 // how much it looks like a picture
}

// restoreBlind restores an image that has no header.
func restoreBlind(ctx context.Context, c *mode.Call, f *mode.File) (mode.Restored, error) {
	m, err := f.TiledImage()
	if err != nil {
		return mode.Restored{}, err
	}
	r := newRestorer(c, c.Key)
	arrived := m.Size()
	size := cmp.Or(r.OriginalSize, arrived)
	regions, err := rects.Clip(r.Regions, size)
	if err != nil {
		return mode.Restored{}, err
	}
	var asArrived looks.Texture // it matters only for an image that has its size
	if size == arrived {
		asArrived = looks.Of(m, regions)
	}
	cut := looks.WasCut(m, regions, size)

	schemes, err := r.likelySchemes(asArrived, regions, size)
	if err != nil {
		return mode.Restored{}, err
	}
	best, err := r.bestGuess(ctx, m, schemes, regions, size)
	if err != nil {
		return mode.Restored{}, err
	}
	texture := looks.Of(best.image, regions)
	mendSeams(best.image, regions, best.scheme, arrived)

	r.Note(mode.NoteUnverified, "the image has no header, so the seed and the result are unverified; "+
		"used the scheme %v", best.scheme)
	if size != arrived {
		r.Note(imgio.NoteInexact, "scaled the image from %d×%d back to %d×%d", arrived.X, arrived.Y, size.X, size.Y)
	}
	failed := texture.IsScrambled()
	const likelyCause = "the seed, the scheme or the size is probably wrong"
	if texture.IsNoise() {
		r.Note(mode.NoteUnverified, "the result still looks like noise: "+likelyCause)
	} else if failed {
		r.Note(mode.NoteUnverified, "the result still looks scrambled: "+likelyCause)
	}

	switch {
	case failed && cut:
		r.Note(mode.NoteUnverified, "the image looks cropped and not resized, and nothing undoes that; get the whole picture")
	case size != arrived:
	case m.Lossy && failed:
		r.Note(mode.NoteMaybeShrunk, "the file is a JPEG or another lossy format, as chat apps send, "+
			"and only the schemes mosaic and tiles survive being compressed again")
	case m.Lossy:
		r.Note(mode.NoteMaybeShrunk, "the file is a JPEG or another lossy format, so the result is not exact")
	case failed && asArrived.IsBlurredNoise() && !asArrived.IsPatchwork():
		r.Note(mode.NoteResized, "the image looks resized")
	case failed:
		r.Note(mode.NoteSettingsNeeded, "its size or its scheme may be another")
	}
	if failed {
		r.HintAtRegions()
	}
	h := header.Describe(best.image, r.key, best.scheme, regions)
	return mode.Restored{Image: best.image, Header: h, LooksScrambled: failed}, nil
}

// bestGuess restores m by each scheme, and keeps the result that looks most like
// a picture. It overwrites m's pixels.
func (r *restorer) bestGuess(
	ctx context.Context, m *imgio.Image, schemes []permute.Scheme, regions rects.List, size image.Point,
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
		next := guess{image: restored, scheme: scheme, order: looks.Order(restored, regions)}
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
	for pixel := range slices.Chunk(m.Pix(), 4) {
		if pixel[0] != pixel[1] || pixel[0] != pixel[2] {
			return false
		}
	}
	return true
}

// checkRestorableBlind refuses to write a scrambled image without a header if
// Decrypt, given the same options, would then misjudge it.
func checkRestorableBlind(ctx context.Context, c *mode.Call, m *imgio.Image, regions rects.List) error {
	refuse := func(mistake string) error {
		return fmt.Errorf("%w: %s has no room for the header, and without it this image would be %s",
			imgio.ErrInexact, c.Format.Name(), mistake)
	}
	if seal.IsMarked(m) {
		return refuse("taken for a sealed one")
	}

	// BMP has 8 bits a sample, and a colour image of very few pixels may come out grey.
	mixesChannels := c.Scheme.ChangesValues() && !c.Scheme.SurvivesJPEG()
	if mixesChannels && (m.Depth > 8 || m.Color == imgio.RGBA && isGrey(m)) {
		return refuse("restored with the wrong channels or depth")
	}

	r := newRestorer(c, c.Key)
	schemes, err := r.likelySchemes(looks.Of(m, regions), regions, m.Size())
	if err != nil || len(schemes) == 1 {
		return err
	}
	best, err := r.bestGuess(ctx, m.Clone(), schemes, regions, m.Size())
	if err == nil && best.scheme != c.Scheme {
		return refuse("taken for " + best.scheme.String())
	}
	return err
}

// likelySchemes returns the scheme that the options or the key call for. With
// none, it returns the default, and also tiles unless the image is plainly noise.
func (r *restorer) likelySchemes(scrambled looks.Texture, regions rects.List, size image.Point) ([]permute.Scheme, error) {
	given, err := fit(regions, r.key, r.Scheme, size)
	if err != nil {
		return nil, err
	}
	if given != (permute.Scheme{}) {
		return []permute.Scheme{given}, nil
	}

	// Resizing smooths noise, so the texture of a resized image tells nothing.
	resized := r.OriginalSize != image.Point{}
	if !resized && scrambled.IsNoise() {
		return []permute.Scheme{given}, nil
	}
	return []permute.Scheme{given, mode.SchemeNamed("tiles")}, nil
}
