// Package pixels is the mode in which a list of stages moves the decoded pixels.
package pixels

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// Mode is the row for the table of modes. It takes every scheme that names no other mode.
var Mode = mode.Mode{
	Name:     "pixels",
	Writes:   []imgio.Format{imgio.PNG},
	Scramble: scramble,
	Prepare:  prepare,
	Unlock:   mode.OpenHeader,
	Restore:  restore,
	Guesses:  guesses,
	Intact:   intact,
}

func scramble(ctx context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	decoding := c.Decoding()
	decoding.Sized = func(width, height int, _ imgio.Metadata) {
		scheme, err := c.Key.Fit(c.Scheme, width, height)
		if err == nil && c.IsStudy() && len(c.Regions) == 0 && c.Jobs != 1 {
			go newPermuter(c, c.Key).prepare(ctx, scheme, image.Pt(width, height))
		}
	}
	m, err := c.Decode(src, decoding)
	if err != nil {
		return header.Header{}, err
	}
	regions, err := settle(c, m.Size())
	if err != nil {
		return header.Header{}, err
	}

	key := c.Key
	var salt header.Salt
	if !c.IsStudy() {
		salt = header.SaltOf(m, c.Jobs)
		key = c.Stretch(salt)
	}
	hidden := c.Hide(m)
	visible := c.Visible(m.Meta)
	if !c.Format.HoldsComment() {
		noteNoHeader(c, m, regions)
	}
	before := samplesOf(m, regions)
	m, err = newPermuter(c, key).scramble(ctx, m, c.Scheme, regions)
	if err != nil {
		return header.Header{}, err
	}
	noteLittleHidden(c, before, m, regions)
	if !c.Format.HoldsComment() {
		if err := checkRestorableBlind(c, m); err != nil {
			return header.Header{}, err
		}
	}

	h := header.Describe(m, key, c.Scheme, regions)
	if !c.IsStudy() {
		h = h.Salted(salt)
	}
	if !c.Format.Lossy() {
		h.Checksum = header.Checksum(m, c.Jobs)
	}
	line, err := h.Sign(key, hidden)
	if err != nil {
		return header.Header{}, err
	}
	m.Meta = slices.Concat(visible, header.Carrier(c.Format, line))
	return h, imgio.Encode(dst, m, c.Encoding(c.Format.Lossy()))
}

// settle clips the call's regions to a picture, and fits the call's scheme to them and to the key.
func settle(c *mode.Call, size image.Point) (rects.List, error) {
	regions, err := rects.Clip(c.Regions, size)
	if err != nil {
		return nil, err
	}
	if c.Format.Lossy() {
		if err := checkOnJPEGGrid(regions, size); err != nil {
			return nil, err
		}
	}
	fitted, err := fit(regions, c.Key, c.Scheme, size)
	if err != nil {
		return nil, err
	}
	c.NoteIdleOptions(fitted)
	c.Scheme = fitted
	return regions, nil
}

// noteNoHeader says what Decrypt will need for a picture that is about to be scrambled.
func noteNoHeader(c *mode.Call, plain *imgio.Image, regions rects.List) {
	needs := "will judge the result by its looks"
	if c.IsStudy() {
		needs = fmt.Sprintf("needs the scheme (%v)", c.Scheme)
	}
	c.Note(imgio.NoteLeftOut, "%s has no room for the header or metadata: decrypt cannot check the seed, and %s",
		c.Format.Name(), needs)
	if len(regions) > 0 {
		c.Note(mode.NoteRegionsNeeded, "the file does not say where its regions lie")
	}

	// Where the scheme is not given, the picture has to win against other guesses.
	verdict := looks.Restored(plain, regions, c.Scheme).Verdict
	if verdict == looks.Noise || verdict == looks.CannotTell && !c.IsStudy() && !plain.Solid() {
		c.Note(mode.NoteAnywayNeeded, "this picture is too noisy or too small to be told from the result of a wrong seed")
	}
}

func intact(c *mode.Call, f *mode.File) (bool, error) {
	m, err := f.Image()
	if err != nil {
		return false, err
	}
	return f.Header.Checksum != "" && f.Header.ChangeIn(m, c.Jobs) == "", nil
}
