// Package raster defines what every image format shares: an [Image], its [Layout]
// and its [Metadata]. Package imgio reads and writes them, and has aliases for them.
package raster

import (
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

	// Block is any one block in which a lossy format coded the pixels, or zero. The others
	// lie edge to edge with it. It may reach past the picture.
	Block image.Rectangle
}

// A Frame holds its pixels row by row, with nothing between the rows.
type Frame struct {
	Pix   []byte
	Delay [2]uint16 // seconds, as numerator and denominator
}

// New returns an image of one frame whose samples are all 0.
func New(width, height int, l Layout) *Image {
	return Of(width, height, l, memory.Allocate[byte](width*height*l.PixelSize()))
}

// Of returns an image of one frame that has the given pixels, and not a copy of them.
func Of(width, height int, l Layout, pix []byte) *Image {
	return &Image{Width: width, Height: height, Layout: l, Frames: []Frame{{Pix: pix}}}
}

// Pix returns the pixels of the first frame.
func (m *Image) Pix() []byte { return m.Frames[0].Pix }

// Size returns the width and the height.
func (m *Image) Size() image.Point { return image.Pt(m.Width, m.Height) }

// Clone returns a copy with pixels of its own.
func (m *Image) Clone() *Image {
	return m.MapFrames(m.Layout, func(dst, src []byte) { copy(dst, src) })
}

// Stride returns the number of bytes in a row.
func (m *Image) Stride() int { return m.Width * m.PixelSize() }

// Row returns row y of the first frame.
func (m *Image) Row(y int) []byte {
	stride := m.Stride()
	return m.Pix()[y*stride:][:stride]
}

// Still returns an image of one of m's frames, which shares its pixels.
func (m *Image) Still(frame int) *Image {
	one := *m
	one.Frames = m.Frames[frame : frame+1]
	return &one
}

// Consistent reports whether the size, the layout and the pixels agree.
func (m *Image) Consistent() bool {
	if m.Width < 1 || m.Height < 1 || !m.Valid() || len(m.Frames) == 0 {
		return false
	}
	wrongSize := func(f Frame) bool { return len(f.Pix) != m.Height*m.Stride() }
	return !slices.ContainsFunc(m.Frames, wrongSize)
}

// Blank returns an image like m, of another size, whose samples are all 0.
func (m *Image) Blank(size image.Point) *Image {
	out := *m
	out.Width, out.Height = size.X, size.Y
	out.Frames = slices.Clone(m.Frames)
	for i := range out.Frames {
		out.Frames[i].Pix = memory.Allocate[byte](out.Height * out.Stride())
	}
	return &out
}

// MapFrames returns an image like m, in layout l, with each frame filled by fill.
func (m *Image) MapFrames(l Layout, fill func(dst, src []byte)) *Image {
	like := *m
	like.Layout = l
	out := like.Blank(m.Size())
	for i, f := range m.Frames {
		fill(out.Frames[i].Pix, f.Pix)
	}
	return out
}

// WithMeta returns an image that shares m's pixels and has other metadata.
func (m *Image) WithMeta(metadata Metadata) *Image {
	out := *m
	out.Meta = metadata
	return &out
}

// Bounds returns the rectangle of all the pixels, which begins at (0, 0).
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }
