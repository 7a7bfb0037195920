package imgio

import (
	"image"
	"image/color"
)

// Std returns one frame as an *image.NRGBA, or at 16 bits an *image.NRGBA64.
// It shares the pixels of an image that is RGBA already.
func (m *Image) Std(frame int) image.Image {
	one := *m
	one.Frames = m.Frames[frame : frame+1]
	out, _ := one.Convert(Layout{Color: RGBA, Depth: max(m.Depth, 8)})
	bounds := image.Rect(0, 0, m.Width, m.Height)
	if out.Depth == 16 {
		return &image.NRGBA64{Pix: out.Pix(), Stride: out.stride(), Rect: bounds}
	}
	return &image.NRGBA{Pix: out.Pix(), Stride: out.stride(), Rect: bounds}
}

// FromStd copies an image of the standard library, losing none of its colours.
func FromStd(src image.Image) *Image {
	b := src.Bounds()
	rows := func(l Layout, pix []byte, stride int) *Image {
		m := New(b.Dx(), b.Dy(), l)
		for y := range m.Height {
			copy(m.Pix()[y*m.stride():][:m.stride()], pix[y*stride:])
		}
		return m
	}
	switch src := src.(type) {
	case *image.Gray:
		return rows(Layout{Color: Gray, Depth: 8}, src.Pix, src.Stride)
	case *image.Gray16:
		return rows(Layout{Color: Gray, Depth: 16}, src.Pix, src.Stride)
	case *image.NRGBA:
		return rows(Layout{Color: RGBA, Depth: 8}, src.Pix, src.Stride)
	case *image.NRGBA64:
		return rows(Layout{Color: RGBA, Depth: 16}, src.Pix, src.Stride)
	case *image.RGBA:
		if m, solid := rows(Layout{Color: RGBA, Depth: 8}, src.Pix, src.Stride).Convert(Layout{Color: RGB, Depth: 8}); solid {
			return m
		}
	}
	m := New(b.Dx(), b.Dy(), Layout{Color: RGBA, Depth: 16})
	for i := range m.Width * m.Height {
		m.set(m.Pix(), i, straight(src.At(b.Min.X+i%m.Width, b.Min.Y+i/m.Width)))
	}
	m, _ = m.Convert(m.narrowest())
	return m
}

// straight undoes premultiplied alpha so that premultiplying gives c again.
func straight(c color.Color) color.NRGBA64 {
	switch c := c.(type) {
	case color.NRGBA:
		return widen(c)
	case color.NRGBA64:
		return c
	case color.YCbCr:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return widen(color.NRGBA{R: r, G: g, B: b, A: 0xff})
	}
	r, g, b, a := c.RGBA()
	undo := func(v uint32) uint16 { return uint16(min((v*opaque+a-min(a, 1))/max(a, 1), opaque)) }
	return color.NRGBA64{R: undo(r), G: undo(g), B: undo(b), A: uint16(a)}
}
