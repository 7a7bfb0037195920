package study

import (
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/pixels"
)

type opened struct{ mode.Known }

func (o opened) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	return pixels.Restore(ctx, o.Known, key, restore)
}

// restore goes by what has happened to the image on its way.
func restore(ctx context.Context, c pixels.Cipher, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	wentThroughJPEG := m.Lossy || h.Checksum == ""
	if wentThroughJPEG && h.Scheme.SurvivesJPEG() {
		return restoreLossy(ctx, c, m, h)
	}
	// Regions stay where they were if the picture has lost its right or its bottom.
	if len(h.Rects) > 0 && c.Job.OriginalSize == (image.Point{}) && looks.WasCut(m, h.Rects, h.Size()) {
		return restoreCropped(ctx, c, m, h)
	}
	arrived := m.Size()
	restored, err := pixels.Exact(ctx, c, m, h)
	if err == nil {
		MendSeams(restored.Image, h.Rects, h.Scheme, arrived)
	}
	return restored, err
}

// restoreCropped restores the regions of a picture that has been cropped or framed, and keeps its size.
func restoreCropped(ctx context.Context, c pixels.Cipher, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	if err := c.Job.Accept(h.ChangeIn(m, c.Jobs)); err != nil {
		return mode.Restored{}, err
	}
	whole, err := recut(c.Job, m, image.Pt(max(m.Width, h.Width), max(m.Height, h.Height)))
	if err != nil {
		return mode.Restored{}, err
	}
	whole, err = c.Undo(ctx, whole, whole.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	looksScrambled := c.Judge(whole).Verdict != looks.Picture
	m, err = recut(c.Job, whole, m.Size())
	return mode.Restored{Image: m, LooksScrambled: looksScrambled}, err
}

// restoreLossy restores tiles that went through JPEG. No checksum can vouch for
// the result, so it is judged by its looks.
func restoreLossy(ctx context.Context, c pixels.Cipher, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	sizes := fmt.Sprintf("from %d×%d to %d×%d", h.Width, h.Height, m.Width, m.Height)
	var harm string // what was done that cannot be undone
	var err error
	if looks.WasCut(m, h.Rects, h.Size()) {
		harm = "cropped " + sizes
		if m.Width >= h.Width && m.Height >= h.Height {
			harm = "given a border, " + sizes
		}
		m, err = recut(c.Job, m, h.Size())
		if err != nil {
			return mode.Restored{}, err
		}
	}

	arrived := m.Size()
	m, err = c.Undo(ctx, m, h.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	verdict := c.Judge(m).Verdict
	if verdict == looks.Noise && arrived != h.Size() {
		harm = "cropped or turned as well as resized, " + sizes
	} else if verdict == looks.Noise && harm == "" {
		harm = "turned, flipped or edited, unless the picture itself is noise"
	}

	switch {
	case harm != "" && !c.Job.Anyway:
		return mode.Restored{}, mode.Edited(harm)
	case harm != "":
		c.Job.Note(imgio.NoteInexact, "the scrambled image was %s, so tiles are missing or out of place", harm)
	case arrived != h.Size():
		c.Job.Note(imgio.NoteInexact, "the image went through lossy compression and was resized %s, "+
			"so the result is blurred and may show a grid", sizes)
	default:
		c.Job.Note(imgio.NoteInexact, "the image went through lossy compression, "+
			"so the result is close to the original and not exact")
	}
	MendSeams(m, h.Rects, h.Scheme, arrived)
	return mode.Restored{Image: m, LooksScrambled: harm != "" && verdict != looks.Picture}, nil
}

// recut gives a cropped or framed image its original size again, with its top
// left corner in place. What is missing is left blank.
func recut(j mode.Job, m *imgio.Image, size image.Point) (*imgio.Image, error) {
	if err := j.CheckSize("original size", size, len(m.Frames)); err != nil {
		return nil, err
	}
	whole := m.Blank(size)
	for i := range m.Frames {
		from, to := m.Still(i), whole.Still(i)
		for y := range min(m.Height, size.Y) {
			copy(to.Row(y), from.Row(y))
		}
	}
	return whole, nil
}
