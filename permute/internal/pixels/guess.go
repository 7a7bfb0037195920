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

// A blind is an image without a header.
type blind struct {
	*mode.Call
	image   *imgio.Image
	size    image.Point // at which it was scrambled
	regions rects.List
}

// guesses tries the scheme that the options or the key call for. With none, it tries the
// picture's own key, the seed's, and tiles.
func guesses(c *mode.Call, f *mode.File) ([]mode.Guess, error) {
	m, err := f.TiledImage()
	if err != nil {
		return nil, err
	}
	b := blind{Call: c, image: m, size: cmp.Or(c.OriginalSize, m.Size())}
	b.regions, err = rects.Clip(c.Regions, b.size)
	if err != nil {
		return nil, err
	}
	scheme, err := fit(b.regions, c.Key, c.Scheme, b.size)
	if err != nil {
		return nil, err
	}

	given := b.by(scheme, seedsKey)
	tiles := b.by(mode.SchemeNamed("tiles"), seedsKey)
	switch {
	case c.IsStudy():
		return []mode.Guess{given}, nil
	case c.OldFormat, len(b.regions) > 0: // Regions with a key of their own have labels.
		return []mode.Guess{given, tiles}, nil
	}
	return []mode.Guess{b.by(scheme, ownKey), given, tiles}, nil
}

// The kinds of key that a seed gives.
type keyKind int

const (
	seedsKey keyKind = iota
	ownKey
)

func (b blind) by(scheme permute.Scheme, kind keyKind) mode.Guess {
	return func(ctx context.Context) (looks.Judgement, func() mode.Restored, error) {
		m, err := b.copyAtItsSize(scheme)
		if err != nil {
			return looks.Judgement{}, nil, err
		}
		h := header.Describe(m, b.Key, scheme, b.regions)
		if kind == ownKey {
			h = h.Salted(header.SaltOf(m, b.Jobs))
		}
		var layout imgio.Layout
		if scheme.ChangesValues() {
			layout = likelyLayout(b.image)
		}
		m, err = newRestorer(b.Call, b.KeyOf(h)).invert(ctx, m, scheme, b.regions, b.size, layout)
		if err != nil {
			return looks.Judgement{}, nil, err
		}

		judgement := looks.Restored(m, b.regions, scheme)
		if b.image.Solid() && !scheme.ChangesValues() { // Every permutation gives this very picture.
			judgement.Verdict = looks.Picture
		}
		finish := func() mode.Restored {
			b.noteInexact()
			mendSeams(m, b.regions, scheme, b.image.Size())
			return mode.Restored{Image: m, Header: h}
		}
		return judgement, finish, nil
	}
}

// copyAtItsSize leaves the file's pixels for the next guess.
func (b blind) copyAtItsSize(scheme permute.Scheme) (*imgio.Image, error) {
	if b.size == b.image.Size() {
		return b.image.Clone(), nil
	}
	return resize(b.Call, b.image, b.size, scheme)
}

func (b blind) noteInexact() {
	if arrived := b.image.Size(); arrived != b.size {
		b.Note(imgio.NoteInexact, "scaled the image from %d×%d back to %d×%d", arrived.X, arrived.Y, b.size.X, b.size.Y)
	} else if b.image.Lossy {
		b.Note(imgio.NoteInexact, "the file is a JPEG or another lossy format, so the result is not exact")
	}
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
// Decrypt, given the same options, would then misread it.
func checkRestorableBlind(c *mode.Call, m *imgio.Image) error {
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
	return nil
}
