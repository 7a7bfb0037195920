package imgio

import (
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
