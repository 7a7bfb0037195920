// Package imgio moves exact pixels and metadata in and out of image files.
//
// [Decode] reads PNG, APNG, JPEG, GIF, BMP, TIFF, WebP and PBM/PGM/PPM into an
// [Image], upright and with its samples as the file had them. [Encode] writes
// one. Whatever cannot be read truly is an error, and whatever a format cannot
// hold is an error or a note: nothing changes in silence.
//
// An Image follows PNG's model, which holds every one of these formats. Alpha
// is never premultiplied.
package imgio

import (
	"errors"
	"image"
	"slices"

	"example.com/scramble/internal/memory"
)

// An Image is one picture, or the full frames of an animation.
type Image struct {
	Width, Height int
	Layout
	Frames []Frame
	Plays  int  // how often an animation plays; 0 is for ever
	Poster bool // the first frame is only shown where the animation cannot be
	Meta   Metadata
	Lossy  bool // the pixels were decoded from a lossy format
}

// A Frame holds its pixels row by row, with nothing between the rows.
type Frame struct {
	Pix   []byte
	Delay [2]uint16 // seconds, as numerator and denominator
}

// New returns an image of one frame whose samples are all 0.
func New(width, height int, l Layout) *Image {
	pix := memory.Allocate[byte](width * height * l.PixelSize())
	return &Image{Width: width, Height: height, Layout: l, Frames: []Frame{{Pix: pix}}}
}

// Pix returns the pixels of the first frame.
func (m *Image) Pix() []byte { return m.Frames[0].Pix }

// Size returns the width and the height.
func (m *Image) Size() image.Point { return image.Pt(m.Width, m.Height) }

// Clone returns a copy with pixels of its own.
func (m *Image) Clone() *Image {
	return m.mapFrames(m.Layout, func(dst, src []byte) { copy(dst, src) })
}

// stride returns the number of bytes in a row.
func (m *Image) stride() int { return m.Width * m.PixelSize() }

// row returns row y of the first frame.
func (m *Image) row(y int) []byte {
	stride := m.stride()
	return m.Pix()[y*stride:][:stride]
}

// still returns an image of one of m's frames, which shares its pixels.
func (m *Image) still(frame int) *Image {
	one := *m
	one.Frames = m.Frames[frame : frame+1]
	return &one
}

var errInconsistent = errors.New("the image's size, layout and pixels do not agree")

func (m *Image) validate() error {
	if m.Width < 1 || m.Height < 1 || !m.valid() || len(m.Frames) == 0 {
		return errInconsistent
	}
	for _, f := range m.Frames {
		if len(f.Pix) != m.Height*m.stride() {
			return errInconsistent
		}
	}
	return nil
}

// mapFrames returns an image like m, in layout l, with each frame filled by fill.
func (m *Image) mapFrames(l Layout, fill func(dst, src []byte)) *Image {
	out := *m
	out.Layout = l
	out.Frames = slices.Clone(m.Frames)
	for i, f := range m.Frames {
		out.Frames[i].Pix = memory.Allocate[byte](m.Height * out.stride())
		fill(out.Frames[i].Pix, f.Pix)
	}
	return &out
}
