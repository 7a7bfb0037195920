package pixels

import (
	"context"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
)

// A Way restores an image by its header. It overwrites the pixels.
type Way func(context.Context, Cipher, *imgio.Image, *header.Signed) (mode.Restored, error)

// Restore unlocks a file, restores its pixels in some way, and gives them their metadata back.
func Restore(ctx context.Context, k mode.Known, key *mode.Key, way Way) (mode.Restored, error) {
	own, hidden, err := k.Unlock(key)
	if err != nil {
		return mode.Restored{}, err
	}
	m, err := k.File.TiledImage()
	if err != nil {
		return mode.Restored{}, err
	}
	h := k.Signed
	k.NoteOtherRegions(h.Header, h.Size())
	restored, err := way(ctx, NewCipher(k.Job, own, h.Scheme, h.Rects), m, h)
	if err != nil {
		return mode.Restored{}, err
	}
	restored.Header = h.Header
	restored.Image = hidden.Restore(restored.Image)
	restored.Format = hidden.Format()
	return restored, nil
}

// Exact is the [Way] for pixels that should be just as they were written.
func Exact(ctx context.Context, c Cipher, m *imgio.Image, h *header.Signed) (mode.Restored, error) {
	change := h.ChangeIn(m, c.Jobs)
	verified := change == "" && h.Checksum != ""
	if !verified {
		if err := c.Job.Accept(change); err != nil {
			return mode.Restored{}, err
		}
	}
	m, err := c.Undo(ctx, m, h.Size(), h.Layout)
	if err != nil {
		return mode.Restored{}, err
	}
	if verified {
		return mode.Restored{Image: m, Verified: true}, nil
	}
	verdict := c.Judge(m).Verdict
	if verdict == looks.Noise && !c.Job.Anyway {
		return mode.Restored{}, mode.Edited(change + ", and the result is no picture")
	}
	return mode.Restored{Image: m, LooksScrambled: c.Job.Anyway && verdict != looks.Picture}, nil
}

// Undo restores an image that was scrambled at the given size and, unless that
// is zero, in the given layout. It overwrites m's pixels.
func (c Cipher) Undo(
	ctx context.Context, m *imgio.Image, size image.Point, layout imgio.Layout,
) (_ *imgio.Image, err error) {
	if size != m.Size() {
		m, err = Resized(c.Job, m, size, c.Scheme)
		if err != nil {
			return nil, err
		}
	}

	// An editor may have changed the type. Stages that mix values need it back,
	// even where that rounds the colours.
	converted, exact := m.Convert(layout)
	if exact || c.Scheme.ChangesValues() {
		m = converted
	}
	return c.Unscramble(ctx, m)
}

// Judge says how much like a picture something is that the cipher may have restored.
func (c Cipher) Judge(m *imgio.Image) looks.Judgement { return looks.Restored(m, c.Regions, c.Scheme) }
