// This file is the mode in which a list of stages moves the decoded pixels.

package envelope

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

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
		if scheme, err := key.Fit(o.Scheme, width, height); err == nil && len(o.Regions) == 0 {
			p.prepare(ctx, scheme, image.Pt(width, height))
		}
	}
	m, err := imgio.Decode(src, decoding)
	if err != nil {
		return Result{}, err
	}
	regions, err := clipRegions(o.Regions, sizeOf(m))
	if err != nil {
		return Result{}, err
	}
	if lossy {
		if err := regions.checkOnJPEGGrid(sizeOf(m)); err != nil {
			return Result{}, err
		}
	}
	fitted, err := regions.fit(key, o.Scheme, sizeOf(m))
	if err != nil {
		return Result{}, err
	}
	o.noteIgnored(fitted)
	o.Scheme = fitted

	hidden := o.hide(m)
	visible := o.visibleMetadata(m.Meta)
	before := glimpsesOf(m, regions)
	m, err = p.scramble(ctx, m, o.Scheme, regions)
	if err != nil {
		return Result{}, err
	}
	o.noteLittleHidden(before, m, regions)
	if !o.holdsHeader() {
		if err := o.checkRestorableBlind(ctx, m, key, regions); err != nil {
			return Result{}, err
		}
	}

	h := describe(m, key, o.Scheme, regions)
	h.Metadata = len(hidden) > 0
	if !lossy {
		h.Checksum = checksum(m, o.Jobs)
	}
	line, err := h.sign(key, hidden)
	if err != nil {
		return Result{}, err
	}
	m.Meta = slices.Concat(visible, o.headerChunk(line))
	if !o.holdsHeader() && len(regions) > 0 {
		o.note("decrypt also needs each --region again, in the same order")
	}
	return Result{Header: h}, imgio.Encode(dst, m, o.encoding(lossy))
}

// restorePixels restores an image by its header. It overwrites m's pixels.
func (r *restorer) restorePixels(ctx context.Context, m *imgio.Image, h *openedHeader) (*imgio.Image, Result, error) {
	r.noteOtherScheme(h.Header)
	r.noteOtherRegions(h.Header, h.size())
	wentThroughJPEG := m.Lossy || h.Checksum == ""
	if wentThroughJPEG && h.Scheme.SurvivesJPEG() {
		return r.restoreLossy(ctx, m, h)
	}

	change := h.changeIn(m, r.Jobs)
	verified := change == "" && h.Checksum != ""
	if !verified {
		if err := r.accept(change); err != nil {
			return nil, Result{}, err
		}
	}
	arrived := sizeOf(m)
	m, err := r.invert(ctx, m, h.Scheme, h.regions, h.size(), h.layout)
	if err != nil {
		return nil, Result{}, err
	}
	h.regions.mendSeams(m, h.Scheme, arrived)
	looksScrambled := !verified && h.regions.texture(m).isScrambled()
	return h.hidden.restore(m), Result{Header: h.Header, Verified: verified, LooksScrambled: looksScrambled}, nil
}

func (r *restorer) noteOtherScheme(h Header) {
	given := r.Scheme != permute.Scheme{}
	if given && r.Scheme.String() != h.Scheme.String() && !h.Tours {
		r.note("used the header's scheme, %v, and not the one given", h.Scheme)
	}
}

// accept returns an error for a changed image, unless the options allow a change.
func (r *restorer) accept(change string) error {
	if !r.Anyway && r.OriginalSize == (image.Point{}) {
		return edited(change)
	}
	r.note("the scrambled image was %s, so the result is not exact", change)
	return nil
}

func edited(change string) error {
	return fmt.Errorf("the scrambled image has %w: it was %s", ErrEdited, change)
}

// restoreLossy restores tiles that went through JPEG. No checksum can vouch for
// the result, so it is judged by its looks.
func (r *restorer) restoreLossy(ctx context.Context, m *imgio.Image, h *openedHeader) (*imgio.Image, Result, error) {
	sizes := fmt.Sprintf("from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	var harm string // what was done that cannot be undone
	var err error
	if h.regions.wasCut(m, h.size()) {
		harm = "cropped " + sizes
		if m.Width >= h.Width && m.Height >= h.Height {
			harm = "given a border, " + sizes
		}
		m, err = r.recut(m, h.size())
		if err != nil {
			return nil, Result{}, err
		}
	}

	arrived := sizeOf(m)
	m, err = r.invert(ctx, m, h.Scheme, h.regions, h.size(), h.layout)
	if err != nil {
		return nil, Result{}, err
	}
	looksScrambled := h.regions.texture(m).isPatchwork()
	if looksScrambled && arrived != h.size() {
		harm = "cropped or turned as well as resized, " + sizes
	}

	switch {
	case harm != "" && !r.Anyway:
		return nil, Result{}, edited(harm)
	case harm != "":
		r.note("the scrambled image was %s, so tiles are missing or out of place", harm)
	case looksScrambled:
		r.note("the result still looks scrambled: the image may have been turned, flipped or edited")
	case arrived != h.size():
		r.note("the image went through lossy compression and was resized %s, "+
			"so the result is blurred and may show a grid", sizes)
	default:
		r.note("the image went through lossy compression, so the result is close to the original and not exact")
	}
	h.regions.mendSeams(m, h.Scheme, arrived)
	return h.hidden.restore(m), Result{Header: h.Header, LooksScrambled: looksScrambled}, nil
}

func (h Header) size() image.Point { return image.Pt(h.Width, h.Height) }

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
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions regionList,
	size image.Point, layout imgio.Layout,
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
	return r.unscramble(ctx, m, scheme, regions)
}
