package raster

import (
	"bytes"
	"image/color"
	"slices"
)

// Convert returns the image in layout l, and whether every colour survived. If
// not, samples are rounded, colour turns to luma, alpha is dropped, and a colour
// that a palette lacks becomes its first. An image already in l is returned itself.
func (m *Image) Convert(l Layout) (out *Image, exact bool) {
	if m.SameLayout(l) {
		return m, true
	}
	if !l.Valid() {
		return m, false
	}
	convert := ConverterFor(m.Layout, l)
	exact = true
	out = m.MapFrames(l, func(dst, src []byte) {
		if !convert(dst, src) {
			exact = false
		}
	})
	out.Meta = m.Meta.WithoutLayout()
	return out, exact
}

// Fits reports whether Convert to l would be exact, without making the copy.
func (m *Image) Fits(l Layout) bool {
	widens := l.Color != Paletted && l.Depth >= max(m.Depth, 8) && len(l.Key) == 0 &&
		(l.Color.HasColor() || !m.Color.HasColor()) &&
		(l.Color.HasAlpha() || !m.Transparent())
	samePalette := l.Color == Paletted && slices.Equal(l.Palette, m.Palette)
	if widens || samePalette || m.SameLayout(l) {
		return true
	}

	const pixelsAtATime = 1 << 12
	convert := ConverterFor(m.Layout, l)
	scratch := make([]byte, pixelsAtATime*l.PixelSize())
	for _, f := range m.Frames {
		for pix := range slices.Chunk(f.Pix, pixelsAtATime*m.PixelSize()) {
			if !convert(scratch, pix) {
				return false
			}
		}
	}
	return true
}

// A Converter fills dst with src's pixels in another layout, and reports whether
// every colour survived.
type Converter func(dst, src []byte) (exact bool)

// ConverterFor picks a Converter. The common cases go by bytes, several times
// as fast as by colours.
func ConverterFor(from, to Layout) Converter {
	switch {
	case from.PixelSize() == 1:
		return byTable(byColours(from, to), to.PixelSize())
	case from.SameLayout(RGB8) && to.SameLayout(RGBA8):
		return addAlpha
	case from.SameLayout(RGBA8) && to.SameLayout(RGB8):
		return dropAlpha
	}
	return byColours(from, to)
}

// byColours converts between any two layouts, through 16-bit RGBA.
func byColours(from, to Layout) Converter {
	indexOf := map[color.NRGBA64]byte{}
	for i, c := range slices.Backward(to.Palette) { // the first of equal colours wins
		indexOf[Widen(c)] = byte(i)
	}
	return func(dst, src []byte) bool {
		exact := true
		for i := range len(src) / from.PixelSize() {
			c := from.ColorAt(src, i)
			if to.Color == Paletted {
				dst[i] = indexOf[c]
			} else {
				to.SetColor(dst, i, c)
			}
			if exact && to.ColorAt(dst, i) != c {
				exact = false
			}
		}
		return exact
	}
}

// byTable converts each value of a one-byte pixel once, to a pixel of size bytes.
func byTable(convert Converter, size int) Converter {
	var table [256][MaxPixelSize]byte
	var known [256]bool
	exact := true
	return func(dst, src []byte) bool {
		for i, v := range src {
			if !known[v] {
				known[v] = true
				if !convert(table[v][:size], src[i:i+1]) {
					exact = false
				}
			}
			rest := dst[i*size:]
			if len(rest) >= MaxPixelSize {
				// A whole entry is one store, and the next pixel overwrites the excess.
				*(*[MaxPixelSize]byte)(rest) = table[v]
			} else {
				copy(rest, table[v][:size])
			}
		}
		return exact
	}
}

// addAlpha converts 8-bit RGB to RGBA.
func addAlpha(dst, src []byte) bool {
	for len(src) >= 3 {
		*(*[4]byte)(dst) = [4]byte{src[0], src[1], src[2], Opaque8}
		dst = dst[4:]
		src = src[3:]
	}
	return true
}

// dropAlpha converts 8-bit RGBA to RGB.
func dropAlpha(dst, src []byte) bool {
	commonBits := byte(Opaque8)
	for len(src) >= 4 {
		*(*[3]byte)(dst) = [3]byte(src)
		commonBits &= src[3]
		dst = dst[3:]
		src = src[4:]
	}
	return commonBits == Opaque8
}

// Expand returns the same picture with no palette, no colour key and at least
// 8 bits a sample. An image that is so already is returned itself.
func (m *Image) Expand() *Image {
	out, _ := m.Convert(Direct(m.Color.HasColor(), m.Transparent(), max(m.Depth, 8)))
	return out
}

// Narrowest returns the smallest layout of 8 or 16 bits, with no palette or
// key, that holds every colour in the image.
func (m *Image) Narrowest() Layout {
	var colour, alpha bool
	depth := 8
	plainRGB := m.SameLayout(RGB8)
	for _, f := range m.Frames {
		for i := range m.Width * m.Height {
			c := m.ColorAt(f.Pix, i)
			if c.R != c.G || c.R != c.B {
				colour = true
			}
			if c.A != Opaque {
				alpha = true
			}
			if !FitsBytes(c) {
				depth = 16
			}
			if colour && plainRGB {
				return m.Layout // no later pixel can need more
			}
		}
	}
	return Direct(colour, alpha, depth)
}

// FitsBytes reports whether 8 bits hold each of a colour's samples exactly.
func FitsBytes(c color.NRGBA64) bool {
	return c.R%ByteUnit == 0 && c.G%ByteUnit == 0 && c.B%ByteUnit == 0 && c.A%ByteUnit == 0
}

// Solid reports whether each frame has one colour only.
func (m *Image) Solid() bool {
	size := m.PixelSize()
	for _, f := range m.Frames {
		// Each pixel equals the next if the frame equals itself moved by one.
		if !bytes.Equal(f.Pix[size:], f.Pix[:len(f.Pix)-size]) {
			return false
		}
	}
	return true
}

// Narrow returns the same picture in the smallest layout of 8 or 16 bits, with no palette or
// key, that holds its colours. An image that is so already is returned itself.
func (m *Image) Narrow() *Image {
	out, _ := m.Convert(m.Narrowest())
	return out
}
