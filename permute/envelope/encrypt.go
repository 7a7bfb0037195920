package envelope

import (
	"context"
	"fmt"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Encrypt reads an image from src and writes it scrambled to dst. The same
// image, key and scheme always give the same pixels. The output format must
// hold them exactly, except that the tiles scheme may be written as JPEG.
//
// A permutation keeps the histogram and falls to a chosen-plaintext attack.
// For secrecy use [Seal].
func Encrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	o := opts.orDefault()
	lossy := o.Format == imgio.JPEG
	if lossy && !o.Scheme.SurvivesJPEG() {
		return Result{}, fmt.Errorf("%w: JPEG changes pixels and blurs colour, and this scheme cannot be restored from that", imgio.ErrInexact)
	}

	m, err := decodeAndPlan(src, o.decoding(), key, func(width, height int, _ imgio.Metadata) (permute.Scheme, error) {
		return key.Fit(o.Scheme, width, height)
	})
	if err != nil {
		return Result{}, err
	}
	if o.Scheme, err = key.Fit(o.Scheme, m.Width, m.Height); err != nil {
		return Result{}, err
	}
	noteLittleToHide(m, o)

	hidden := hide(m, o, lossy)
	if m, err = transform(ctx, m, key, o.Scheme, o.Jobs, (*permute.Plan).Apply); err != nil {
		return Result{}, err
	}
	h := describe(m, key, o.Scheme)
	if !lossy {
		h.Checksum = checksum(m, o.Jobs)
	}
	line, err := h.sign(key, hidden)
	if err != nil {
		return Result{}, err
	}
	switch o.Format {
	case "", imgio.PNG:
		m.Meta = imgio.Metadata{imgio.TextChunk(headerKeyword, line)}
	case imgio.BMP:
		m.Meta = nil
		o.note("BMP has no room for the header or metadata: decrypt cannot check the seed, and needs the scheme (%v)", o.Scheme)
	default:
		m.Meta = imgio.Metadata{imgio.TextChunk("Comment", line)}
	}
	return Result{Header: h}, imgio.Encode(dst, m, o.encoding(lossy))
}

func noteLittleToHide(m *imgio.Image, o Options) {
	const few = 16 // pixels
	switch {
	case o.Scheme.ChangesValues():
	case m.Solid():
		o.note("the image is one solid colour, so it comes out unchanged")
	case m.Width*m.Height <= few:
		o.note("the image has only %d pixels, so moving them hides little", m.Width*m.Height)
	}
}
