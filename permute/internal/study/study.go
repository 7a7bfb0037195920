// Package study is the mode in which the user names the cipher, by a list of stages or by tours.
// The permutation depends on the key and the size alone, so that it repeats and can be attacked.
package study

import (
	"context"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/pixels"
	"example.com/scramble/permute/internal/rects"
)

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name:     "study",
	Writes:   []imgio.Format{imgio.PNG},
	Scramble: scramble,
	Open:     func(k mode.Known) mode.Opened { return opened{k} },
	Prepare:  prepare,
}

func scramble(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	m, err := f.Image()
	if err != nil {
		return header.Header{}, err
	}
	c, err := Cipher(j, key, m.Size())
	if err != nil {
		return header.Header{}, err
	}
	if j.Format.Lossy() {
		if err := checkOnJPEGGrid(c.Regions, m.Size()); err != nil {
			return header.Header{}, err
		}
	}
	return c.Write(ctx, dst, m, j.Hide(m, keepKnown))
}

// Cipher clips the job's regions to a picture of some size, and fits its scheme to them and to the key.
func Cipher(j mode.Job, key *mode.Key, size image.Point) (pixels.Cipher, error) {
	regions, err := rects.Clip(j.Regions, size)
	if err != nil {
		return pixels.Cipher{}, err
	}
	scheme, err := fit(regions, key.Given, j.Scheme, size)
	return pixels.NewCipher(j, key.Given, scheme, regions), err
}

// keepKnown is the [mode.Keeper] of formats 1 and 2, which have no records for unknown parts of a file.
func keepKnown(m *imgio.Image) (header.Records, []string) {
	meta, lost := m.Meta.WithoutExtras()
	return header.Records(meta), lost
}

func prepare(ctx context.Context, j mode.Job, key *mode.Key, h *header.Signed, size image.Point) {
	if h != nil {
		pixels.Prepare(ctx, j, key, h, size)
	} else if c, err := Cipher(j, key, size); err == nil && len(c.Regions) == 0 {
		c.Prepare(ctx, size)
	}
}
