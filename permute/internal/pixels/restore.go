package pixels

import (
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A restorer is one call of Decrypt, with the key that the file needs.
type restorer struct {
	*mode.Call
	*permuter
}

func newRestorer(c *mode.Call, key permute.Key) *restorer {
	return &restorer{Call: c, permuter: newPermuter(c, key)}
}

func prepare(ctx context.Context, c *mode.Call, h *header.Signed, size image.Point) {
	if key := c.KeyOf(h.Header); h.Regions == "" && h.Fits(key) {
		newPermuter(c, key).prepare(ctx, h.Scheme, size)
	}
}

// restore restores an image by its header.
func restore(ctx context.Context, c *mode.Call, f *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	m, err := f.TiledImage()
	if err != nil {
		return mode.Restored{}, err
	}
	h := f.Signed
	c.NoteOtherScheme(h.Header)
	c.NoteOtherRegions(h.Header, h.Size())

	r := newRestorer(c, secrets.Key)
	restoreBy := r.restoreExact
	wentThroughJPEG := m.Lossy || h.Checksum == ""
	if wentThroughJPEG && h.Scheme.SurvivesJPEG() {
		restoreBy = r.restoreLossy
	}
	restored, err := restoreBy(ctx, m, h)
	if err != nil {
		return mode.Restored{}, err
	}
	restored.Image = secrets.Hidden.Restore(restored.Image)
	restored.Format = secrets.Hidden.Format()
	return restored, nil
}

// restoreExact overwrites m's pixels.
func (r *restorer) restoreExact(ctx context.Context, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	change := h.ChangeIn(m, r.Jobs)
	verified := change == "" && h.Checksum != ""
	if !verified {
		if err := r.Accept(change); err != nil {
			return mode.Restored{}, err
		}
	}
	// Regions stay where they were if the picture has lost its right or its bottom.
	if len(h.Rects) > 0 && r.OriginalSize == (image.Point{}) && looks.WasCut(m, h.Rects, h.Size()) {
		return r.restoreCropped(ctx, m, h)
	}
	arrived := m.Size()
	m, err := r.invert(ctx, m, h.Scheme, h.Rects, h.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	looksScrambled := !verified && looks.Restored(m, h.Rects, h.Scheme).Verdict == looks.Noise
	if looksScrambled && !r.Anyway {
		return mode.Restored{}, mode.Edited(change + ", and the result is no picture")
	}
	mendSeams(m, h.Rects, h.Scheme, arrived)
	return mode.Restored{Image: m, Header: h.Header, Verified: verified, LooksScrambled: looksScrambled}, nil
}

// restoreCropped restores the regions of a picture that has been cropped or framed, and keeps its size.
func (r *restorer) restoreCropped(ctx context.Context, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	whole, err := recut(r.Call, m, image.Pt(max(m.Width, h.Width), max(m.Height, h.Height)))
	if err != nil {
		return mode.Restored{}, err
	}
	whole, err = r.invert(ctx, whole, h.Scheme, h.Rects, whole.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	looksScrambled := looks.Restored(whole, h.Rects, h.Scheme).Verdict == looks.Noise
	m, err = recut(r.Call, whole, m.Size())
	return mode.Restored{Image: m, Header: h.Header, LooksScrambled: looksScrambled}, err
}

// restoreLossy restores tiles that went through JPEG. No checksum can vouch for
// the result, so it is judged by its looks.
func (r *restorer) restoreLossy(ctx context.Context, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	sizes := fmt.Sprintf("from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	var harm string // what was done that cannot be undone
	var err error
	if looks.WasCut(m, h.Rects, h.Size()) {
		harm = "cropped " + sizes
		if m.Width >= h.Width && m.Height >= h.Height {
			harm = "given a border, " + sizes
		}
		m, err = recut(r.Call, m, h.Size())
		if err != nil {
			return mode.Restored{}, err
		}
	}

	arrived := m.Size()
	m, err = r.invert(ctx, m, h.Scheme, h.Rects, h.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	looksScrambled := looks.Restored(m, h.Rects, h.Scheme).Verdict == looks.Noise
	if looksScrambled && arrived != h.Size() {
		harm = "cropped or turned as well as resized, " + sizes
	} else if looksScrambled && harm == "" {
		harm = "turned, flipped or edited, unless the picture itself is noise"
	}

	switch {
	case harm != "" && !r.Anyway:
		return mode.Restored{}, mode.Edited(harm)
	case harm != "":
		r.Note(imgio.NoteInexact, "the scrambled image was %s, so tiles are missing or out of place", harm)
	case arrived != h.Size():
		r.Note(imgio.NoteInexact, "the image went through lossy compression and was resized %s, "+
			"so the result is blurred and may show a grid", sizes)
	default:
		r.Note(imgio.NoteInexact, "the image went through lossy compression, "+
			"so the result is close to the original and not exact")
	}
	mendSeams(m, h.Rects, h.Scheme, arrived)
	return mode.Restored{Image: m, Header: h.Header, LooksScrambled: looksScrambled}, nil
}

// invert restores an image that was scrambled at the given size and, unless that
// is zero, in the given layout. It overwrites m's pixels.
func (r *restorer) invert(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions rects.List,
	size image.Point, layout imgio.Layout,
) (_ *imgio.Image, err error) {
	if size != m.Size() {
		m, err = resize(r.Call, m, size, scheme)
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
