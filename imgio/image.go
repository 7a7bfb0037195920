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
	"fmt"
	"image/color"
	"slices"
)

// A Color is a set of channels, numbered as PNG's colour types are.
type Color uint8

// The colour types.
const (
	Gray      Color = 0
	RGB       Color = 2
	Paletted  Color = 3
	GrayAlpha Color = 4
	RGBA      Color = 6
)

var colorNames = map[Color]string{Gray: "gray", RGB: "rgb", Paletted: "palette", GrayAlpha: "graya", RGBA: "rgba"}

// Channels returns the number of samples in a pixel.
func (c Color) Channels() int {
	return [8]int{Gray: 1, RGB: 3, Paletted: 1, GrayAlpha: 2, RGBA: 4}[c&7]
}

// HasAlpha reports whether the last channel is alpha.
func (c Color) HasAlpha() bool { return c&4 != 0 }

// hasColour reports whether a pixel can be other than grey.
func (c Color) hasColour() bool { return c&2 != 0 }

// A Layout says what the bytes of a pixel mean. A sample of up to 8 bits takes
// one byte, and one of 16 bits takes two, the high byte first.
type Layout struct {
	Color   Color
	Depth   int           // bits in a sample: 1, 2, 4, 8 or 16
	Palette []color.NRGBA // for Paletted
	Key     []uint16      // for Gray and RGB: the samples of a colour that is transparent
}

// PixelSize returns the number of bytes in a pixel.
func (l Layout) PixelSize() int { return l.Color.Channels() * l.sampleSize() }

// Type names the colour type and depth, as in "rgb8".
func (l Layout) Type() string { return fmt.Sprint(colorNames[l.Color], l.Depth) }

func (l Layout) sampleSize() int { return (l.Depth + 7) / 8 }

func (l Layout) equal(other Layout) bool {
	return l.Color == other.Color && l.Depth == other.Depth && slices.Equal(l.Palette, other.Palette) && slices.Equal(l.Key, other.Key)
}

// legal reports whether PNG allows this colour type at this depth.
func (l Layout) legal() bool {
	switch _, known := colorNames[l.Color]; l.Depth {
	case 1, 2, 4:
		return l.Color == Gray || l.Color == Paletted
	case 8:
		return known
	case 16:
		return known && l.Color != Paletted
	}
	return false
}

func (l Layout) valid() bool {
	return l.legal() && (l.Color == Paletted) == (len(l.Palette) > 0) && len(l.Palette) <= 1<<min(l.Depth, 8) &&
		(len(l.Key) == 0 || len(l.Key) == l.Color.Channels() && (l.Color == Gray || l.Color == RGB))
}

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
	return &Image{Width: width, Height: height, Layout: l, Frames: []Frame{{Pix: allocate(width * height * l.PixelSize())}}}
}

// Pix returns the pixels of the first frame.
func (m *Image) Pix() []byte { return m.Frames[0].Pix }

// Clone returns a copy with pixels of its own.
func (m *Image) Clone() *Image {
	return m.mapFrames(m.Layout, func(dst, src []byte) { copy(dst, src) })
}

func (m *Image) stride() int { return m.Width * m.PixelSize() }

func (m *Image) validate() error {
	wrongSize := func(f Frame) bool { return len(f.Pix) != m.Height*m.stride() }
	if m.Width < 1 || m.Height < 1 || !m.valid() || len(m.Frames) == 0 || slices.ContainsFunc(m.Frames, wrongSize) {
		return errors.New("the image's size, layout and pixels do not agree")
	}
	return nil
}

// mapFrames returns an image like m, in layout l, with each frame filled by fill.
func (m *Image) mapFrames(l Layout, fill func(dst, src []byte)) *Image {
	out := *m
	out.Layout, out.Frames = l, slices.Clone(m.Frames)
	for i, f := range m.Frames {
		out.Frames[i].Pix = allocate(m.Height * out.stride())
		fill(out.Frames[i].Pix, f.Pix)
	}
	return &out
}
