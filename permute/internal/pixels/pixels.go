// Package pixels is the mode in which the default stages move a picture's pixels, under a key
// that is the picture's own. Package study runs the same [Cipher] under the seed's.
package pixels

import (
	"context"
	"image"
	"image/color"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/permuter"
	"example.com/scramble/permute/internal/rects"
)

// Mode is the row for the table of modes.
var Mode = mode.Mode{
	Name:     "pixels",
	Writes:   []imgio.Format{imgio.PNG},
	Scramble: scramble,
	Open:     func(k mode.Known) mode.Opened { return opened{k} },
	Prepare:  Prepare,
}

func scramble(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	m, err := f.Image()
	if err != nil {
		return header.Header{}, err
	}
	hidden := j.Hide(m, j.KeepAll)
	if m.Color == imgio.Paletted {
		m = withBarePalette(m)
	}
	return OwnCipher(j, key, m).Write(ctx, dst, m, hidden)
}

// withBarePalette returns an image whose palette has only the colours in use, sorted. Encoders list
// colours as they first meet them, which tells what lies where, and may keep those of a part that
// was cropped away. The original's palette travels in the hidden records.
func withBarePalette(m *imgio.Image) *imgio.Image {
	var isUsed [256]bool
	for _, frame := range m.Frames {
		for _, index := range frame.Pix {
			isUsed[index] = true
		}
	}
	var palette []color.NRGBA
	for index, c := range m.Palette {
		if isUsed[index] {
			palette = append(palette, c)
		}
	}
	slices.SortFunc(palette, func(a, b color.NRGBA) int {
		return slices.Compare([]byte{a.A, a.R, a.G, a.B}, []byte{b.A, b.R, b.G, b.B})
	})
	bare, _ := m.Convert(imgio.Layout{Color: imgio.Paletted, Depth: m.Depth, Palette: slices.Compact(palette)})
	return bare.WithMeta(m.Meta)
}

// Prepare derives the key and the plan of a picture that is being decoded to be restored.
func Prepare(ctx context.Context, j mode.Job, key *mode.Key, h *header.Signed, size image.Point) {
	if h == nil { // The key will follow from the pixels.
		return
	}
	if own := key.For(h.Header); h.Regions == "" && h.Fits(own) {
		NewCipher(j, own, h.Scheme, nil).Prepare(ctx, size)
	}
}

type opened struct{ mode.Known }

func (o opened) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	return Restore(ctx, o.Known, key, Exact)
}

// A Cipher is a list of stages with its key, at work for a job.
type Cipher struct {
	permuter.Permuter
	Job  mode.Job
	salt *header.Salt // nil if the key is the seed's
}

// NewCipher returns the cipher with a key as it is.
func NewCipher(j mode.Job, key permute.Key, scheme permute.Scheme, regions rects.List) Cipher {
	p := permuter.Permuter{Key: key, Scheme: scheme, Regions: regions, Jobs: j.Jobs, Plans: j.Plans}
	return Cipher{Permuter: p, Job: j}
}

// OwnCipher returns the default stages under a picture's own key, whether it is scrambled or not.
func OwnCipher(j mode.Job, key *mode.Key, m *imgio.Image) Cipher {
	salt := header.SaltOf(m, j.Jobs)
	c := NewCipher(j, key.Stretch(salt), permute.Scheme{}, nil)
	c.salt = &salt
	return c
}

// Describe returns the header of an image that the cipher has scrambled, without its checksum.
func (c Cipher) Describe(m *imgio.Image) header.Header {
	h := header.Describe(m, c.Key, c.Scheme, c.Regions)
	if c.salt != nil {
		return h.Salted(*c.salt)
	}
	return h
}
