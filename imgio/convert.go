package imgio

import (
	"bytes"
	"image/color"
	"slices"
)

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
	exact = true
	convert := m.converter(l)
	out = m.mapFrames(l, func(dst, src []byte) { exact = convert(dst, src) && exact })
	out.Meta = m.Meta.WithoutLayout()
	return out, exact
}

// converter returns a function that converts pixels and reports whether it was
// exact. The common cases go by bytes, several times as fast as by colours.
func (l Layout) converter(to Layout) func(dst, src []byte) bool {
	index := map[color.NRGBA64]byte{}
	for i, c := range slices.Backward(to.Palette) {
		index[widen(c)] = byte(i)
	}
	byColours := func(dst, src []byte) bool {
		exact := true
		for i := range len(src) / l.PixelSize() {
			c := l.at(src, i)
			if to.Color == Paletted {
				dst[i] = index[c]
			} else {
				to.set(dst, i, c)
			}
			exact = exact && to.at(dst, i) == c
		}
		return exact
	}
	plain := func(l Layout) bool { return l.Color|GrayAlpha == RGBA && l.Depth == 8 && l.Key == nil }
	switch {
	case l.PixelSize() == 1:
		return byTable(byColours, to.PixelSize())
	case plain(l) && plain(to):
		return map[Color]func(dst, src []byte) bool{RGBA: addAlpha, RGB: dropAlpha}[to.Color]
	}
	return byColours
}

// byTable converts each value of a one-byte pixel once.
func byTable(convert func(dst, src []byte) bool, size int) func(dst, src []byte) bool {
	var table [256][8]byte
	var known [256]bool
	exact := true
	return func(dst, src []byte) bool {
		for i, v := range src {
			if !known[v] {
				known[v], exact = true, convert(table[v][:size], src[i:i+1]) && exact
			}
			if rest := dst[i*size:]; len(rest) >= 8 {
				*(*[8]byte)(rest) = table[v] // the next pixel overwrites the excess
			} else {
				copy(rest, table[v][:size])
			}
		}
		return exact
	}
}

func addAlpha(dst, src []byte) bool {
	for ; len(src) >= 3; dst, src = dst[4:], src[3:] {
		*(*[4]byte)(dst) = [4]byte{src[0], src[1], src[2], 0xff}
	}
	return true
}

func dropAlpha(dst, src []byte) bool {
	alpha := byte(0xff)
	for ; len(src) >= 4; dst, src = dst[3:], src[4:] {
		*(*[3]byte)(dst) = [3]byte(src)
		alpha &= src[3]
	}
	return alpha == 0xff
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

// narrowest returns the smallest layout of 8 or 16 bits, with no palette or
// key, that holds every colour in the image.
func (m *Image) narrowest() Layout {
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

// Solid reports whether each frame has one colour only.
func (m *Image) Solid() bool {
	size := m.PixelSize()
	return !slices.ContainsFunc(m.Frames, func(f Frame) bool { return !bytes.Equal(f.Pix[size:], f.Pix[:len(f.Pix)-size]) })
}
