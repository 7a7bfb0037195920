package imgio

import (
	"image/color"
	"slices"
)

// The alpha of a colour that hides what is behind it, at 16 bits and at 8.
const (
	opaque  = 0xffff
	opaque8 = 0xff
)

// byteUnit widens an 8-bit sample to 16 bits, by repeating it.
const byteUnit = 0x101

// units holds, for each depth, the factor that widens a sample to 16 bits exactly.
var units = [...]uint16{1: 0xffff, 2: 0x5555, 4: 0x1111, 8: byteUnit, 16: 1}

// sample returns sample i, counted over all channels.
func (l *Layout) sample(pix []byte, i int) uint16 {
	if l.Depth == 16 {
		return be.Uint16(pix[2*i:])
	}
	return uint16(pix[i])
}

func (l *Layout) setSample(pix []byte, i int, v uint16) {
	if l.Depth == 16 {
		be.PutUint16(pix[2*i:], v)
	} else {
		pix[i] = byte(v)
	}
}

func widen(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{
		R: uint16(c.R) * byteUnit,
		G: uint16(c.G) * byteUnit,
		B: uint16(c.B) * byteUnit,
		A: uint16(c.A) * byteUnit,
	}
}

// at returns the colour of pixel i. An index that the palette lacks is black.
func (l *Layout) at(pix []byte, i int) color.NRGBA64 {
	if l.Color == Paletted {
		index := int(pix[i])
		if index >= len(l.Palette) {
			return color.NRGBA64{A: opaque}
		}
		return widen(l.Palette[index])
	}

	channels := l.Color.Channels()
	var samples [4]uint16
	for c := range channels {
		samples[c] = l.sample(pix, i*channels+c)
	}
	unit := units[l.Depth]
	alpha := uint16(opaque)
	if l.Color.HasAlpha() {
		alpha = samples[channels-1] * unit
	} else if slices.Equal(samples[:channels], l.Key) {
		alpha = 0
	}
	if !l.Color.hasColour() {
		grey := samples[0] * unit
		return color.NRGBA64{R: grey, G: grey, B: grey, A: alpha}
	}
	return color.NRGBA64{R: samples[0] * unit, G: samples[1] * unit, B: samples[2] * unit, A: alpha}
}

// set gives pixel i the nearest colour that a layout without a palette has.
func (l *Layout) set(pix []byte, i int, c color.NRGBA64) {
	samples := [4]uint16{c.R, c.G, c.B, c.A}
	if !l.Color.hasColour() {
		samples = [4]uint16{luma(c), c.A}
	}
	channels := l.Color.Channels()
	unit := uint32(units[l.Depth])
	for k := range channels {
		rounded := (uint32(samples[k]) + unit/2) / unit
		l.setSample(pix, i*channels+k, uint16(rounded))
	}
}

// luma weights the channels as ITU-R BT.601 does.
func luma(c color.NRGBA64) uint16 {
	thousandths := 299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)
	return uint16((thousandths + 500) / 1000)
}

// unpack spreads samples of 1, 2, 4 or 8 bits, the first in the high bits, over
// a byte each.
func unpack(dst, src []byte, depth int) {
	mask := byte(1<<depth - 1)
	for i := range dst {
		bit := i * depth
		shift := 8 - depth - bit%8
		dst[i] = (src[bit/8] >> shift) & mask
	}
}

// pack is the inverse of unpack.
func pack(dst, src []byte, depth int) {
	clear(dst)
	for i, v := range src {
		bit := i * depth
		shift := 8 - depth - bit%8
		dst[bit/8] |= v << shift
	}
}

// swapBytes changes the byte order of 16-bit samples.
func swapBytes(pix []byte) {
	for i := 0; i+1 < len(pix); i += 2 {
		pix[i], pix[i+1] = pix[i+1], pix[i]
	}
}
