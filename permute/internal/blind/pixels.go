package blind

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/pixels"
	"example.com/scramble/permute/internal/study"
)

// A picture is an image whose pixels may have been moved.
type picture struct {
	job   mode.Job
	image *imgio.Image
	size  image.Point // at which it was scrambled
}

// pixelGuesses tries the scheme that the options or the key call for. With none, it tries the
// picture's own key, the seed's, and tiles.
func pixelGuesses(j mode.Job, key *mode.Key, f *mode.File) ([]guess, error) {
	m, err := f.TiledImage()
	if err != nil {
		return nil, err
	}
	p := picture{job: j, image: m, size: cmp.Or(j.OriginalSize, m.Size())}
	given, err := study.Cipher(j, key, p.size)
	if err != nil {
		return nil, err
	}
	tiles := given
	tiles.Scheme = mode.SchemeNamed("tiles")

	switch {
	case j.Study:
		return []guess{p.by(given)}, nil
	case j.OldFormat, len(j.Regions) > 0: // Regions with a key of their own have labels.
		return []guess{p.by(given), p.by(tiles)}, nil
	}
	return []guess{p.byOwnKey(key), p.by(given), p.by(tiles)}, nil
}

func (p picture) by(c pixels.Cipher) guess {
	return func(ctx context.Context) (result, error) {
		m, err := p.copyAtItsSize(c.Scheme)
		if err != nil {
			return result{}, err
		}
		return p.undo(ctx, c, m)
	}
}

func (p picture) byOwnKey(key *mode.Key) guess {
	return func(ctx context.Context) (result, error) {
		m, err := p.copyAtItsSize(permute.Scheme{})
		if err != nil {
			return result{}, err
		}
		return p.undo(ctx, pixels.OwnCipher(p.job, key, m), m)
	}
}

// copyAtItsSize leaves the file's pixels for the next guess.
func (p picture) copyAtItsSize(scheme permute.Scheme) (*imgio.Image, error) {
	if p.size == p.image.Size() {
		return p.image.Clone(), nil
	}
	return pixels.Resized(p.job, p.image, p.size, scheme)
}

// undo overwrites m, which is a copy of the picture.
func (p picture) undo(ctx context.Context, c pixels.Cipher, m *imgio.Image) (result, error) {
	h := c.Describe(m)
	var layout imgio.Layout
	if c.Scheme.ChangesValues() {
		layout = likelyLayout(p.image)
	}
	m, err := c.Undo(ctx, m, p.size, layout)
	if err != nil {
		return result{}, err
	}

	judgement := c.Judge(m)
	if p.image.Solid() && !c.Scheme.ChangesValues() { // Every permutation gives this very picture.
		judgement.Verdict = looks.Picture
	}
	finish := func() mode.Restored {
		p.noteInexact()
		study.MendSeams(m, c.Regions, c.Scheme, p.image.Size())
		return mode.Restored{Image: m, Header: h}
	}
	return result{judgement, finish}, nil
}

func (p picture) noteInexact() {
	if arrived := p.image.Size(); arrived != p.size {
		p.job.Note(imgio.NoteInexact, "scaled the image from %d×%d back to %d×%d",
			arrived.X, arrived.Y, p.size.X, p.size.Y)
	} else if p.image.Lossy {
		p.job.Note(imgio.NoteInexact, "the file is a JPEG or another lossy format, so the result is not exact")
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
	case pixels.IsGreyInRGBA(m):
		return imgio.Layout{Color: imgio.GrayAlpha, Depth: 8}
	}
	return imgio.Layout{}
}
