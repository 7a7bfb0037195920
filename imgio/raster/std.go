package raster

import (
	"image"
	"image/color"
)

// Std returns one frame as an *image.NRGBA, or at 16 bits an *image.NRGBA64.
// It shares the pixels of an image that is RGBA already.
func (m *Image) Std(frame int) image.Image {
	out, _ := m.Still(frame).Convert(Layout{Color: RGBA, Depth: max(m.Depth, 8)})
	if out.Depth == 16 {
		return &image.NRGBA64{Pix: out.Pix(), Stride: out.Stride(), Rect: m.Bounds()}
	}
	return &image.NRGBA{Pix: out.Pix(), Stride: out.Stride(), Rect: m.Bounds()}
}

// FromStd copies an image of the standard library, losing none of its colours.
func FromStd(src image.Image) *Image {
	bounds := src.Bounds()
	switch src := src.(type) {
	case *image.Gray:
		return fromRows(bounds, Gray8, src.Pix, src.Stride)
	case *image.Gray16:
		return fromRows(bounds, Layout{Color: Gray, Depth: 16}, src.Pix, src.Stride)
	case *image.NRGBA:
		return fromRows(bounds, RGBA8, src.Pix, src.Stride)
	case *image.NRGBA64:
		return fromRows(bounds, Layout{Color: RGBA, Depth: 16}, src.Pix, src.Stride)
	case *image.RGBA:
		// Premultiplied samples are the true ones only where they are opaque.
		m, allOpaque := fromRows(bounds, RGBA8, src.Pix, src.Stride).Convert(RGB8)
		if allOpaque {
			return m
		}
	}

	m := New(bounds.Dx(), bounds.Dy(), Layout{Color: RGBA, Depth: 16})
	for y := range m.Height {
		row := m.Row(y)
		for x := range m.Width {
			c := src.At(bounds.Min.X+x, bounds.Min.Y+y)
			m.SetColor(row, x, straight(c))
		}
	}
	return m.Narrow()
}

// fromRows copies pixels that are in layout l already.
func fromRows(bounds image.Rectangle, l Layout, pix []byte, stride int) *Image {
	m := New(bounds.Dx(), bounds.Dy(), l)
	for y := range m.Height {
		copy(m.Row(y), pix[y*stride:])
	}
	return m
}

// straight undoes premultiplied alpha so that premultiplying gives c again.
func straight(c color.Color) color.NRGBA64 {
	switch c := c.(type) {
	case color.NRGBA:
		return Widen(c)
	case color.NRGBA64:
		return c
	case color.YCbCr:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return Widen(color.NRGBA{R: r, G: g, B: b, A: Opaque8})
	}
	r, g, b, a := c.RGBA()
	divisor := max(a, 1)
	undo := func(v uint32) uint16 {
		// This rounds up because premultiplying rounds down.
		quotient := (v*Opaque + divisor - 1) / divisor
		return uint16(min(quotient, Opaque))
	}
	return color.NRGBA64{R: undo(r), G: undo(g), B: undo(b), A: uint16(a)}
}
