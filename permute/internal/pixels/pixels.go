// Package pixels is the mode in which a list of stages moves the decoded pixels.
package pixels

import (
	"context"
	"image"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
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
	Guess:    restoreBlind,
	Intact:   intact,
}

func scramble(ctx context.Context, c *mode.Call, dst io.Writer, src io.Reader) (header.Header, error) {
	p := newPermuter(c, c.Key)
	decoding := c.Decoding()
	decoding.Sized = func(width, height int, _ imgio.Metadata) {
		if scheme, err := c.Key.Fit(c.Scheme, width, height); err == nil && len(c.Regions) == 0 {
			p.prepare(ctx, scheme, image.Pt(width, height))
		}
	}
	m, err := imgio.Decode(src, decoding)
	if err != nil {
		return header.Header{}, err
	}
	regions, err := settle(c, m.Size())
	if err != nil {
		return header.Header{}, err
	}

	hidden := c.Hide(m)
	visible := c.Visible(m.Meta)
	before := samplesOf(m, regions)
	m, err = p.scramble(ctx, m, c.Scheme, regions)
	if err != nil {
		return header.Header{}, err
	}
	noteLittleHidden(c, before, m, regions)
	if !c.Format.HoldsComment() {
		if err := checkRestorableBlind(ctx, c, m, regions); err != nil {
			return header.Header{}, err
		}
		noteNoHeader(c)
	}

	h := header.Describe(m, c.Key, c.Scheme, regions)
	if !c.Format.Lossy() {
		h.Checksum = header.Checksum(m, c.Jobs)
	}
	line, err := h.Sign(c.Key, hidden)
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

func noteNoHeader(c *mode.Call) {
	c.Note(imgio.NoteLeftOut, "%s has no room for the header or metadata: "+
		"decrypt cannot check the seed, and needs the scheme (%v)", c.Format.Name(), c.Scheme)
	if len(c.Regions) > 0 {
		c.Note(mode.NoteRegionsNeeded, "the file does not say where its regions lie")
	}
}

func intact(c *mode.Call, f *mode.File) (bool, error) {
	m, err := f.Image()
	if err != nil {
		return false, err
	}
	return f.Header.Checksum != "" && f.Header.ChangeIn(m, c.Jobs) == "", nil
}
