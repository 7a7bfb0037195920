package envelope

import (
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
)

// Inspect returns the header of a scrambled or sealed image, and whether the
// pixels are still those that it was written for. It needs no key, so it cannot
// tell whether the header itself is genuine. For a mosaic that has lost its header
// it returns what the label says.
func Inspect(src io.Reader, opts *Options) (h Header, intact bool, err error) {
	o := opts.orDefault()
	j := (&Options{MaxPixels: o.MaxPixels, Jobs: o.Jobs, Note: o.Note}).job(false)
	f, err := scrambledFile(j, src)
	if err != nil {
		return Header{}, false, err
	}
	opened, err := open(j, f)
	if err != nil {
		return Header{}, false, err
	}
	intact, err = opened.Intact()
	return Header(opened.Header()), intact, err
}

// HeaderOf is [Inspect] for an image that is already decoded, without the check
// of its pixels.
func HeaderOf(m *imgio.Image) (Header, error) {
	opened, err := open(new(Options).job(false), mode.FileOf(m))
	if err != nil {
		return Header{}, err
	}
	return Header(opened.Header()), nil
}

// LooksScrambled reports whether an image looks like noise or like a patchwork of blocks. It is
// a guess, for an image in which [HeaderOf] finds nothing. A screenshot has sharp blocks too, and is
// told by its text.
func LooksScrambled(m *imgio.Image) bool {
	texture := looks.TextureOf(m)
	return texture != looks.Plain && texture != looks.Blurred && !drawn.HasText(m, 0)
}
