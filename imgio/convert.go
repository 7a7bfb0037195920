package imgio

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

const opaque = 0xffff

func (l *Layout) sample(pix []byte, i int) uint16 {
	if l.Depth == 16 {
		return uint16(pix[2*i])<<8 | uint16(pix[2*i+1])
	}
	return uint16(pix[i])
}

func (l *Layout) setSample(pix []byte, i int, v uint16) {
	if l.Depth == 16 {
		pix[2*i], pix[2*i+1] = byte(v>>8), byte(v)
	} else {
		pix[i] = byte(v)
	}
}

// unit is what widens a sample to 16 bits, exactly.
func (l *Layout) unit() uint16 {
	return [17]uint16{1: 0xffff, 2: 0x5555, 4: 0x1111, 8: 0x101, 16: 1}[l.Depth]
}

func widen(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: uint16(c.A) * 0x101}
}

// at returns the colour of pixel i.
func (l *Layout) at(pix []byte, i int) color.NRGBA64 {
	if l.Color == Paletted {
		if int(pix[i]) >= len(l.Palette) {
			return color.NRGBA64{A: opaque}
		}
		return widen(l.Palette[pix[i]])
	}
	n, unit := l.Color.Channels(), l.unit()
	var s [4]uint16
	for c := range n {
		s[c] = l.sample(pix, i*n+c)
	}
	alpha := uint16(opaque)
	if l.Color.HasAlpha() {
		alpha = s[n-1] * unit
	} else if slices.Equal(s[:n], l.Key) {
		alpha = 0
	}
	if n < 3 {
		s[1], s[2] = s[0], s[0]
	}
	return color.NRGBA64{R: s[0] * unit, G: s[1] * unit, B: s[2] * unit, A: alpha}
}

// set stores the nearest colour that a layout without a palette has.
func (l *Layout) set(pix []byte, i int, c color.NRGBA64) {
	n, unit := l.Color.Channels(), uint32(l.unit())
	s := [4]uint16{c.R, c.G, c.B, c.A}
	if n < 3 {
		s[0], s[1] = uint16((299*uint32(c.R)+587*uint32(c.G)+114*uint32(c.B)+500)/1000), c.A
	}
	for k := range n {
		l.setSample(pix, i*n+k, uint16((uint32(s[k])+unit/2)/unit))
	}
}

// Convert returns the image in layout l, and whether every colour survived. If
// not, samples are rounded, colour turns to luma, alpha is dropped, and a colour
// that a palette lacks becomes its first. An image already in l is returned itself.
func (m *Image) Convert(l Layout) (out *Image, exact bool) {
	if m.equal(l) {
		return m, true
	}
	if !l.valid() {
		return m, false
	}
	index := map[color.NRGBA64]byte{}
	for i, c := range slices.Backward(l.Palette) {
		index[widen(c)] = byte(i)
	}
	exact = true
	out = m.mapFrames(l, func(dst, src []byte) {
		for i := range m.Width * m.Height {
			c := m.at(src, i)
			if l.Color == Paletted {
				dst[i] = index[c]
			} else {
				l.set(dst, i, c)
			}
			exact = exact && l.at(dst, i) == c
		}
	})
	out.Meta = m.Meta.without(func(c Chunk) bool { return slices.Contains(layoutChunks, c.Type) })
	return out, exact
}

// transparent reports whether the layout has any colour that is not opaque.
func (l Layout) transparent() bool {
	return l.Color.HasAlpha() || len(l.Key) > 0 || slices.ContainsFunc(l.Palette, func(c color.NRGBA) bool { return c.A != 0xff })
}

func direct(colour, alpha bool, depth int) Layout {
	l := Layout{Color: Gray, Depth: depth}
	if colour {
		l.Color |= RGB
	}
	if alpha {
		l.Color |= GrayAlpha
	}
	return l
}

// Expand returns the same picture with no palette, no colour key and at least
// 8 bits a sample. An image that is so already is returned itself.
func (m *Image) Expand() *Image {
	out, _ := m.Convert(direct(m.Color&RGB != 0, m.transparent(), max(m.Depth, 8)))
	return out
}

// Narrowest returns the smallest layout of 8 or 16 bits, with no palette or
// key, that holds every colour in the image.
func (m *Image) Narrowest() Layout {
	colour, alpha, depth := false, false, 8
	for _, f := range m.Frames {
		for i := range m.Width * m.Height {
			c := m.at(f.Pix, i)
			colour, alpha = colour || c.R != c.G || c.R != c.B, alpha || c.A != opaque
			if c.R%0x101|c.G%0x101|c.B%0x101|c.A%0x101 != 0 {
				depth = 16
			}
			if colour && m.Color == RGB && m.Depth == 8 && m.Key == nil {
				return m.Layout
			}
		}
	}
	return direct(colour, alpha, depth)
}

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
	}
	m := New(b.Dx(), b.Dy(), Layout{Color: RGBA, Depth: 16})
	for i := range m.Width * m.Height {
		m.set(m.Pix(), i, straight(src.At(b.Min.X+i%m.Width, b.Min.Y+i/m.Width)))
	}
	m, _ = m.Convert(m.Narrowest())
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

// Solid reports whether each frame has one colour only.
func (m *Image) Solid() bool {
	size := m.PixelSize()
	return !slices.ContainsFunc(m.Frames, func(f Frame) bool { return !bytes.Equal(f.Pix[size:], f.Pix[:len(f.Pix)-size]) })
}

// unpack spreads samples of 1, 2 or 4 bits, the first in the high bits, over a
// byte each.
func unpack(dst, src []byte, depth int) {
	for i := range dst {
		dst[i] = src[i*depth/8] >> (8 - depth - i*depth%8) & (1<<depth - 1)
	}
}

func pack(dst, src []byte, depth int) {
	clear(dst)
	for i, v := range src {
		dst[i*depth/8] |= v << (8 - depth - i*depth%8)
	}
}

// packedSize returns the bytes that n pixels take in a file.
func (l Layout) packedSize(n int) int {
	return int((int64(n)*int64(l.Color.Channels()*l.Depth) + 7) / 8)
}
