package raster

import (
	"encoding/binary"
	"image/color"
	"slices"
)

// The alpha of a colour that hides what is behind it, at 16 bits and at 8.
const (
	Opaque  = 0xffff
	Opaque8 = 0xff
)

// ByteUnit widens an 8-bit sample to 16 bits, by repeating it.
const ByteUnit = 0x101

// units holds, for each depth, the factor that widens a sample to 16 bits exactly.
var units = [...]uint16{1: 0xffff, 2: 0x5555, 4: 0x1111, 8: ByteUnit, 16: 1}

// Sample returns sample i, counted over all channels.
func (l *Layout) Sample(pix []byte, i int) uint16 {
	if l.Depth == 16 {
		return binary.BigEndian.Uint16(pix[2*i:])
	}
	return uint16(pix[i])
}

// SetSample sets sample i, counted over all channels.
func (l *Layout) SetSample(pix []byte, i int, v uint16) {
	if l.Depth == 16 {
		binary.BigEndian.PutUint16(pix[2*i:], v)
	} else {
		pix[i] = byte(v)
	}
}

// Widen returns the same colour at 16 bits.
func Widen(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{
		R: uint16(c.R) * ByteUnit,
		G: uint16(c.G) * ByteUnit,
		B: uint16(c.B) * ByteUnit,
		A: uint16(c.A) * ByteUnit,
	}
}

// ColorAt returns the colour of pixel i. An index that the palette lacks is black.
func (l *Layout) ColorAt(pix []byte, i int) color.NRGBA64 {
	if l.Color == Paletted {
		index := int(pix[i])
		if index >= len(l.Palette) {
			return color.NRGBA64{A: Opaque}
		}
		return Widen(l.Palette[index])
	}

	channels := l.Color.Channels()
	var samples [4]uint16
	for c := range channels {
		samples[c] = l.Sample(pix, i*channels+c)
	}
	unit := units[l.Depth]
	alpha := uint16(Opaque)
	if l.Color.HasAlpha() {
		alpha = samples[channels-1] * unit
	} else if slices.Equal(samples[:channels], l.Key) {
		alpha = 0
	}
	if !l.Color.HasColor() {
		grey := samples[0] * unit
		return color.NRGBA64{R: grey, G: grey, B: grey, A: alpha}
	}
	return color.NRGBA64{R: samples[0] * unit, G: samples[1] * unit, B: samples[2] * unit, A: alpha}
}

// SetColor gives pixel i the nearest colour that a layout without a palette has.
func (l *Layout) SetColor(pix []byte, i int, c color.NRGBA64) {
	samples := [4]uint16{c.R, c.G, c.B, c.A}
	if !l.Color.HasColor() {
		samples = [4]uint16{luma(c), c.A}
	}
	channels := l.Color.Channels()
	unit := uint32(units[l.Depth])
	for k := range channels {
		rounded := (uint32(samples[k]) + unit/2) / unit
		l.SetSample(pix, i*channels+k, uint16(rounded))
	}
}

// luma weights the channels as ITU-R BT.601 does.
func luma(c color.NRGBA64) uint16 {
	thousandths := 299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)
	return uint16((thousandths + 500) / 1000)
}
