// This file is the mode in which a list of stages moves the decoded pixels.

package envelope

import (
	"context"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

func (o Options) scramblePixels(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key) (Result, error) {
	lossy := o.Format == imgio.JPEG
	if lossy && !o.Scheme.SurvivesJPEG() {
		return Result{}, fmt.Errorf("%w: JPEG changes pixels and blurs colour, "+
			"and this scheme cannot be restored from that", imgio.ErrInexact)
	}

	p := o.permuter(key)
	decoding := o.decoding()
	decoding.Sized = func(width, height int, _ imgio.Metadata) {
		if scheme, err := key.Fit(o.Scheme, width, height); err == nil {
			p.prepare(ctx, scheme, image.Pt(width, height))
		}
	}
	m, err := imgio.Decode(src, decoding)
	if err != nil {
		return Result{}, err
	}
	o.Scheme, err = key.Fit(o.Scheme, m.Width, m.Height)
	if err != nil {
		return Result{}, err
	}
	o.noteLittleToHide(m)

	hidden := o.hide(m)
	m, err = p.run(ctx, forward, m, o.Scheme)
	if err != nil {
		return Result{}, err
	}

	h := describe(m, key, o.Scheme)
	h.Metadata = len(hidden) > 0
	if !lossy {
		h.Checksum = checksum(m, o.Jobs)
	}
	line, err := h.sign(key, hidden)
	if err != nil {
		return Result{}, err
	}
	m.Meta = o.headerChunk(line)
	return Result{Header: h}, imgio.Encode(dst, m, o.encoding(lossy))
}

func (o Options) noteLittleToHide(m *imgio.Image) {
	const fewPixels = 16
	switch {
	case o.Scheme.ChangesValues():
	case m.Solid():
		o.note("the image is one solid colour, so it comes out unchanged")
	case m.Width*m.Height <= fewPixels:
		o.note("the image has only %d pixels, so moving them hides little", m.Width*m.Height)
	}
}

// restorePixels restores an image by its header. It overwrites m's pixels.
func (r *restorer) restorePixels(ctx context.Context, m *imgio.Image, h *openedHeader) (*imgio.Image, Result, error) {
	schemeGiven := r.Scheme != permute.Scheme{}
	if schemeGiven && r.Scheme.String() != h.Scheme.String() && !h.Tours {
		r.note("used the header's scheme, %v, and not the one given", h.Scheme)
	}

	change := h.changeIn(m, r.Jobs)
	verified := change == "" && h.Checksum != ""
	wentThroughJPEG := m.Lossy || h.Checksum == ""
	switch {
	case verified:
	case wentThroughJPEG && h.Scheme.SurvivesJPEG():
		r.note("the image went through lossy compression, so the result is close to the original and not exact")
	case r.Anyway || r.OriginalSize != image.Point{}:
		r.note("the scrambled image was %s, so the result is not exact", change)
	default:
		return nil, Result{}, fmt.Errorf("the scrambled image has %w: it was %s", ErrEdited, change)
	}

	arrived := sizeOf(m)
	m, err := r.invert(ctx, m, h.Scheme, image.Pt(h.Width, h.Height), h.layout)
	if err != nil {
		return nil, Result{}, err
	}
	mendSeams(m, h.Scheme, arrived)
	return h.hidden.restore(m), Result{Header: h.Header, Verified: verified}, nil
}

// changeIn says how m differs from the image that the header was written for.
// It returns "" if it finds no difference.
func (h Header) changeIn(m *imgio.Image, jobs int) string {
	switch {
	case m.Width != h.Width || m.Height != h.Height:
		return fmt.Sprintf("resized or cropped from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	case len(m.Frames) != h.Frames:
		return fmt.Sprintf("cut from %d frames to %d", h.Frames, len(m.Frames))
	case h.Checksum != "" && checksum(m, jobs) != h.Checksum:
		return "edited or damaged"
	}
	return ""
}

// invert restores an image that was scrambled at the given size and, unless that
// is zero, in the given layout. It overwrites m's pixels.
func (r *restorer) invert(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, size image.Point, layout imgio.Layout,
) (_ *imgio.Image, err error) {
	if size != sizeOf(m) {
		m, err = r.resize(m, size, scheme)
		if err != nil {
			return nil, err
		}
	}

	// An editor may have changed the type. Stages that mix values need it back,
	// even where that rounds the colours.
	converted, exact := m.Convert(layout)
	if exact || scheme.ChangesValues() {
		m = converted
	}
	return r.run(ctx, inverse, m, scheme)
}
