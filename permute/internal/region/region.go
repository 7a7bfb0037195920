// Package region is the mode in which rectangles of a picture are really encrypted.
//
// No permutation can hide a short text, whose letters can be counted from the histogram. So
// what a region holds is compressed, padded and encrypted, and the result is written as the
// region's own pixels or coefficients. It begins with a label, by which a stripped or pasted
// copy names its regions and checks the seed. The salt is random: the rest of the picture is
// public, and a salt computed from a six-digit code would give that away.
package region

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/modeword"
	"example.com/scramble/permute/internal/rects"
)

const name = "region"

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name: name,
	Word: &modeword.Word{
		Summary: "really encrypts the regions given; the default for regions",
		Version: version,
	},
	Writes:    []imgio.Format{imgio.PNG, imgio.JPEG},
	Native:    imgio.JPEG,
	Refuses:   map[mode.Option]string{mode.OptionTours: "needs a seed"},
	Scramble:  scramble,
	Recognise: recognise,
	Unlock:    unlock,
	Restore:   restore,
	Intact:    intact,
}

func scramble(_ context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	if len(c.Regions) == 0 {
		return header.Header{}, fmt.Errorf("%w: the scheme %s needs one, and none is given", rects.ErrUnusable, name)
	}
	c.Scheme = mode.SchemeNamed(name)
	var salt header.Salt
	_, _ = rand.Read(salt[:]) // it never fails
	if c.Format == imgio.JPEG {
		return sealBlocks(c, dst, src, salt)
	}
	return sealPixels(c, dst, src, salt)
}

func sealPixels(c *mode.Call, dst io.Writer, src io.Reader, salt header.Salt) (header.Header, error) {
	m, err := c.Decode(src, c.Decoding())
	if err != nil {
		return header.Header{}, err
	}
	regions, err := rects.Clip(c.Regions, m.Size())
	if err != nil {
		return header.Header{}, err
	}
	hidden, visible := c.Hide(m), c.Visible(m.Meta)
	hidden = append(hidden, header.LayoutRecord(m.Layout))

	key := c.Stretch(salt)
	s := &pixelSurface{Image: m.Expand(), jobs: c.Jobs}
	boxes, err := sealAll(s, regions, key, salt)
	if err != nil {
		return header.Header{}, err
	}
	// The layout now follows from the outside alone. A palette, or alpha that only
	// a region had, would tell of what is hidden.
	s.Image = s.Narrow()
	if err := noteHeaderNeeded(c, s, boxes); err != nil {
		return header.Header{}, err
	}

	h := header.Describe(s.Image, key, c.Scheme, regions).Salted(salt)
	h.Checksum = header.Checksum(s.Image, c.Jobs)
	line, err := h.Sign(key, withBoxes(hidden, boxes))
	if err != nil {
		return header.Header{}, err
	}
	s.Meta = slices.Concat(visible, header.Carrier(c.Format, line))
	return h, imgio.Encode(dst, s.Image, c.Encoding(false))
}

func sealBlocks(c *mode.Call, dst io.Writer, src io.Reader, salt header.Salt) (header.Header, error) {
	f, err := jpegfile.Read(c, src)
	if err != nil {
		return header.Header{}, err
	}
	orientation := f.Orientation()
	regions, err := rects.Clip(c.Regions, orientation.UprightSize(f))
	if err != nil {
		return header.Header{}, err
	}
	plain, err := f.Coefficients(c.Jobs)
	if err != nil {
		return header.Header{}, err
	}
	hidden, err := f.Hide(c, plain)
	if err != nil {
		return header.Header{}, err
	}

	key := c.Stretch(salt)
	s := newBlockSurface(c, plain, orientation)
	var cells rects.List
	for _, r := range regions {
		cells = append(cells, s.cellsOf(orientation.Stored(r, f)))
	}
	boxes, err := sealAll(s, cells, key, salt)
	if err != nil {
		return header.Header{}, err
	}
	if err := noteHeaderNeeded(c, s, boxes); err != nil {
		return header.Header{}, err
	}

	scrambled := s.result()
	h := f.Describe(c.Scheme, regions).Salted(salt)
	h.Checksum = jpegfile.Checksum(scrambled)
	line, err := h.Sign(key, withBoxes(hidden, boxes))
	if err != nil {
		return header.Header{}, err
	}
	return h, f.WriteScrambled(c, dst, scrambled.Encode(c.Jobs), line, f.Appearance(orientation))
}

// noteHeaderNeeded looks for the boxes as a reader without the header would. It
// refuses a format with no header if that would not do.
func noteHeaderNeeded(c *mode.Call, s surface, boxes []box) error {
	found := findBoxes(s)
	needsHeader := func(b box) bool { return b.Spill > 0 || !slices.ContainsFunc(found, b.isLabelledAs) }
	const cause = "a region is too small or too noisy to hold all of itself"
	switch {
	case !slices.ContainsFunc(boxes, needsHeader):
	case c.Format.HoldsComment():
		c.Note(mode.NoteHeaderNeeded, cause+", so a copy that has lost its header cannot be restored")
	default:
		return fmt.Errorf("%w: %s, and %s has no room for the header", imgio.ErrInexact, cause, c.Format.Name())
	}
	return nil
}

func (b box) isLabelledAs(other box) bool { return b.Salt == other.Salt && b.Number == other.Number }
