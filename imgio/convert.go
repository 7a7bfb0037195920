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
	convert := converterFor(m.Layout, l)
	exact = true
	out = m.mapFrames(l, func(dst, src []byte) {
		if !convert(dst, src) {
			exact = false
		}
	})
	out.Meta = m.Meta.WithoutLayout()
	return out, exact
}

// fits reports whether Convert to l would be exact, without making the copy.
func (m *Image) fits(l Layout) bool {
	widens := l.Color != Paletted && l.Depth >= max(m.Depth, 8) && len(l.Key) == 0 &&
		(l.Color.hasColour() || !m.Color.hasColour()) &&
		(l.Color.HasAlpha() || !m.transparent())
	samePalette := l.Color == Paletted && slices.Equal(l.Palette, m.Palette)
	if widens || samePalette || m.equal(l) {
		return true
	}

	const pixelsAtATime = 1 << 12
	convert := converterFor(m.Layout, l)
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

// A converter fills dst with src's pixels in another layout, and reports whether
// every colour survived.
type converter func(dst, src []byte) (exact bool)

// converterFor picks a converter. The common cases go by bytes, several times
// as fast as by colours.
func converterFor(from, to Layout) converter {
	switch {
	case from.PixelSize() == 1:
		return byTable(byColours(from, to), to.PixelSize())
	case from.equal(rgb8) && to.equal(rgba8):
		return addAlpha
	case from.equal(rgba8) && to.equal(rgb8):
		return dropAlpha
	}
	return byColours(from, to)
}

// byColours converts between any two layouts, through 16-bit RGBA.
func byColours(from, to Layout) converter {
	indexOf := map[color.NRGBA64]byte{}
	for i, c := range slices.Backward(to.Palette) { // the first of equal colours wins
		indexOf[widen(c)] = byte(i)
	}
	return func(dst, src []byte) bool {
		exact := true
		for i := range len(src) / from.PixelSize() {
			c := from.at(src, i)
			if to.Color == Paletted {
				dst[i] = indexOf[c]
			} else {
				to.set(dst, i, c)
			}
			if exact && to.at(dst, i) != c {
				exact = false
			}
		}
		return exact
	}
}

// byTable converts each value of a one-byte pixel once, to a pixel of size bytes.
func byTable(convert converter, size int) converter {
	var table [256][maxPixelSize]byte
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
			if len(rest) >= maxPixelSize {
				// A whole entry is one store, and the next pixel overwrites the excess.
				*(*[maxPixelSize]byte)(rest) = table[v]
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
		*(*[4]byte)(dst) = [4]byte{src[0], src[1], src[2], opaque8}
		dst = dst[4:]
		src = src[3:]
	}
	return true
}

// dropAlpha converts 8-bit RGBA to RGB.
func dropAlpha(dst, src []byte) bool {
	commonBits := byte(opaque8)
	for len(src) >= 4 {
		*(*[3]byte)(dst) = [3]byte(src)
		commonBits &= src[3]
		dst = dst[3:]
		src = src[4:]
	}
	return commonBits == opaque8
}

// Expand returns the same picture with no palette, no colour key and at least
// 8 bits a sample. An image that is so already is returned itself.
func (m *Image) Expand() *Image {
	out, _ := m.Convert(direct(m.Color.hasColour(), m.transparent(), max(m.Depth, 8)))
	return out
}

// narrowest returns the smallest layout of 8 or 16 bits, with no palette or
// key, that holds every colour in the image.
func (m *Image) narrowest() Layout {
	var colour, alpha bool
	depth := 8
	plainRGB := m.equal(rgb8)
	for _, f := range m.Frames {
		for i := range m.Width * m.Height {
			c := m.at(f.Pix, i)
			if c.R != c.G || c.R != c.B {
				colour = true
			}
			if c.A != opaque {
				alpha = true
			}
			if !fitsBytes(c) {
				depth = 16
			}
			if colour && plainRGB {
				return m.Layout // no later pixel can need more
			}
		}
	}
	return direct(colour, alpha, depth)
}

// fitsBytes reports whether 8 bits hold each of a colour's samples exactly.
func fitsBytes(c color.NRGBA64) bool {
	return c.R%byteUnit == 0 && c.G%byteUnit == 0 && c.B%byteUnit == 0 && c.A%byteUnit == 0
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
	out, _ := m.Convert(m.narrowest())
	return out
}
