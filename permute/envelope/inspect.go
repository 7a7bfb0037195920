package envelope

import (
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
)

// Inspect returns the header of a scrambled or sealed image, and whether the
// pixels are still those that it was written for. It needs no key, so it cannot
// tell whether the header itself is genuine. For a mosaic that has lost its header
// it returns what the label says.
func Inspect(src io.Reader, opts *Options) (h Header, intact bool, err error) {
	o := opts.orDefault()
	c := mode.NewCall(permute.Key{}, mode.Options{MaxPixels: o.MaxPixels, Jobs: o.Jobs, Note: o.Note})
	f, err := open(c, src, nil)
	if err != nil {
		return Header{}, false, err
	}
	m, err := identify(c, f)
	if err != nil {
		return Header{}, false, err
	}
	intact, err = m.Intact(c, f)
	return Header(f.Header), intact, err
}

// HeaderOf is [Inspect] for an image that is already decoded, without the check
// of its pixels.
func HeaderOf(m *imgio.Image) (Header, error) {
	f := mode.FileOf(m)
	if _, err := identify(mode.NewCall(permute.Key{}, mode.Options{}), f); err != nil {
		return Header{}, err
	}
	return Header(f.Header), nil
}

// LooksScrambled reports whether an image looks like noise or like a patchwork of blocks. It is
// a guess, for an image in which [HeaderOf] finds nothing.
func LooksScrambled(m *imgio.Image) bool {
	texture := looks.TextureOf(m)
	return texture != looks.Plain && texture != looks.Blurred
}
