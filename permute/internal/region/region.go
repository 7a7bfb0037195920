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
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

const name = "region"

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name:     name,
	Writes:   []imgio.Format{imgio.PNG, imgio.JPEG},
	Native:   imgio.JPEG,
	Refuses:  map[mode.Option]string{mode.OptionTours: "needs a seed"},
	Scramble: scramble,
	Open:     func(k mode.Known) mode.Opened { return headed{k} },
	Find:     find,
}

func scramble(_ context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	if len(j.Regions) == 0 {
		return header.Header{}, fmt.Errorf("%w: the scheme %s needs one, and none is given", rects.ErrUnusable, name)
	}
	salt := randomSalt()
	if j.Format == imgio.JPEG {
		return sealBlocks(j, key.Stretch(salt), salt, dst, f)
	}
	return sealPixels(j, key.Stretch(salt), salt, dst, f)
}

func randomSalt() (salt header.Salt) {
	_, _ = rand.Read(salt[:]) // it never fails
	return salt
}

func sealPixels(j mode.Job, key permute.Key, salt header.Salt, dst io.Writer, f *mode.File) (header.Header, error) {
	m, err := f.Image()
	if err != nil {
		return header.Header{}, err
	}
	regions, err := rects.Clip(j.Regions, m.Size())
	if err != nil {
		return header.Header{}, err
	}
	for i, r := range regions {
		regions[i] = rects.GrownToBlocks(r, m)
	}
	hidden := j.Hide(m, j.KeepAll).WithLayout(m.Layout)
	visible := j.Visible(m.Meta)

	s := &pixelSurface{Image: m.Expand(), jobs: j.Jobs}
	boxes, err := sealAll(s, regions, key, salt)
	if err != nil {
		return header.Header{}, err
	}
	// The layout now follows from the outside alone. A palette, or alpha that only
	// a region had, would tell of what is hidden.
	s.Image = s.Narrow()
	if err := noteHeaderNeeded(j, s, boxes); err != nil {
		return header.Header{}, err
	}

	h := header.Describe(s.Image, key, j.Scheme, regions).Salted(salt)
	h.Checksum = header.Checksum(s.Image, j.Jobs)
	line, err := j.Sign(&h, key, withBoxes(hidden, boxes))
	if err != nil {
		return header.Header{}, err
	}
	s.Meta = slices.Concat(visible, header.Carrier(j.Format, line))
	return h, imgio.Encode(dst, s.Image, j.Encoding(false))
}

func sealBlocks(j mode.Job, key permute.Key, salt header.Salt, dst io.Writer, file *mode.File) (header.Header, error) {
	f, err := jpegfile.In(file)
	if err != nil {
		return header.Header{}, err
	}
	orientation := f.Orientation()
	regions, err := rects.Clip(j.Regions, orientation.UprightSize(f))
	if err != nil {
		return header.Header{}, err
	}
	hidden, err := f.Hide(j)
	if err != nil {
		return header.Header{}, err
	}

	s := newBlockSurface(j, f.Blocks, orientation)
	var cells rects.List
	for _, r := range regions {
		cells = append(cells, s.cellsOf(orientation.Stored(r, f)))
	}
	boxes, err := sealAll(s, cells, key, salt)
	if err != nil {
		return header.Header{}, err
	}
	if err := noteHeaderNeeded(j, s, boxes); err != nil {
		return header.Header{}, err
	}

	scrambled := s.result()
	h := f.Describe(j.Scheme, regions).Salted(salt)
	h.Checksum = header.BlockChecksum(scrambled)
	line, err := j.Sign(&h, key, withBoxes(hidden, boxes))
	if err != nil {
		return header.Header{}, err
	}
	return h, f.WriteScrambled(j, dst, scrambled.Encode(j.Jobs), line, f.Appearance(orientation))
}

// noteHeaderNeeded looks for the boxes as a reader without the header would. It
// refuses a format with no header if that would not do.
func noteHeaderNeeded(j mode.Job, s surface, boxes []box) error {
	found, _, err := findBoxes(s)
	needsHeader := func(b box) bool { return err != nil || b.Spill > 0 || !slices.ContainsFunc(found, b.isLabelledAs) }
	const cause = "a region is too small or too noisy to hold all of itself"
	switch {
	case !slices.ContainsFunc(boxes, needsHeader):
	case j.Format.HoldsComment():
		j.Note(mode.NoteHeaderNeeded, cause+", so a copy that has lost its header cannot be restored")
	default:
		return fmt.Errorf("%w: %s, and %s has no room for the header", imgio.ErrInexact, cause, j.Format.Name())
	}
	return nil
}

func (b box) isLabelledAs(other box) bool { return b.Salt == other.Salt && b.Number == other.Number }
