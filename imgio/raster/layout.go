package raster

import (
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

// A colour type is a sum of these bits (PNG, section 6.1).
const (
	paletteBit Color = 1
	colourBit  Color = 2
	alphaBit   Color = 4
	allBits          = paletteBit | colourBit | alphaBit
)

var (
	colorNames    = map[Color]string{Gray: "gray", RGB: "rgb", Paletted: "palette", GrayAlpha: "graya", RGBA: "rgba"}
	channelCounts = [allBits + 1]int{Gray: 1, RGB: 3, Paletted: 1, GrayAlpha: 2, RGBA: 4}
)

// Channels returns the number of samples in a pixel.
func (c Color) Channels() int { return channelCounts[c&allBits] }

// HasAlpha reports whether the last channel is alpha.
func (c Color) HasAlpha() bool { return c&alphaBit != 0 }

// HasColor reports whether a pixel can be other than grey.
func (c Color) HasColor() bool { return c&colourBit != 0 }

// A Layout says what the bytes of a pixel mean. A sample of up to 8 bits takes
// one byte, and one of 16 bits takes two, the high byte first.
type Layout struct {
	Color   Color
	Depth   int           // bits in a sample: 1, 2, 4, 8 or 16
	Palette []color.NRGBA // for Paletted
	Key     []uint16      // for Gray and RGB: the samples of a colour that is transparent
}

// The layouts that most pictures have.
var (
	Gray1 = Layout{Color: Gray, Depth: 1}
	Gray8 = Layout{Color: Gray, Depth: 8}
	RGB8  = Layout{Color: RGB, Depth: 8}
	RGBA8 = Layout{Color: RGBA, Depth: 8}
)

// Direct returns a layout with no palette and no colour key.
func Direct(colour, alpha bool, depth int) Layout {
	l := Layout{Color: Gray, Depth: depth}
	if colour {
		l.Color |= colourBit
	}
	if alpha {
		l.Color |= alphaBit
	}
	return l
}

// MaxPixelSize is the size of RGBA at 16 bits.
const MaxPixelSize = 8

// PixelSize returns the number of bytes in a pixel.
func (l Layout) PixelSize() int { return l.Color.Channels() * l.SampleSize() }

// Type names the colour type and depth, as in "rgb8".
func (l Layout) Type() string { return fmt.Sprint(colorNames[l.Color], l.Depth) }

// SampleSize returns the number of bytes in a sample.
func (l Layout) SampleSize() int { return (l.Depth + 7) / 8 }

// MaxSample returns the value of a sample at full strength.
func (l Layout) MaxSample() uint32 { return 1<<l.Depth - 1 }

// PackedSize returns the bytes that n pixels take in a file, where small
// samples share a byte.
func (l Layout) PackedSize(n int) int {
	bits := int64(n) * int64(l.Color.Channels()*l.Depth)
	return int((bits + 7) / 8)
}

// SameLayout reports whether pixels mean the same in both layouts.
func (l Layout) SameLayout(other Layout) bool {
	return l.Color == other.Color &&
		l.Depth == other.Depth &&
		slices.Equal(l.Palette, other.Palette) &&
		slices.Equal(l.Key, other.Key)
}

// Transparent reports whether the layout has any colour that is not opaque.
func (l Layout) Transparent() bool {
	if l.Color.HasAlpha() || len(l.Key) > 0 {
		return true
	}
	return slices.ContainsFunc(l.Palette, func(c color.NRGBA) bool { return c.A != Opaque8 })
}

// Legal reports whether PNG allows this colour type at this depth (section 11.2.1).
func (l Layout) Legal() bool {
	_, known := colorNames[l.Color]
	switch l.Depth {
	case 1, 2, 4:
		return l.Color == Gray || l.Color == Paletted
	case 8:
		return known
	case 16:
		return known && l.Color != Paletted
	}
	return false
}

// Valid reports whether the layout is legal, and its palette and key suit it.
func (l Layout) Valid() bool {
	if !l.Legal() {
		return false
	}
	if l.Color == Paletted {
		return len(l.Palette) > 0 && len(l.Palette) <= 1<<l.Depth && len(l.Key) == 0
	}
	if len(l.Palette) > 0 {
		return false
	}
	if len(l.Key) > 0 {
		return !l.Color.HasAlpha() && len(l.Key) == l.Color.Channels()
	}
	return true
}

// Brightness returns where in a pixel one byte tells how light it is, and the level from 0 to 255
// for each value of that byte. Green stands for a colour. With this a picture can be searched for
// grey marks as it is, where converting it would copy it.
func (l Layout) Brightness() (offset int, levels *[256]byte) {
	levels = new([256]byte)
	if l.Color == Paletted {
		for index, c := range l.Palette {
			levels[index] = c.G
		}
		return 0, levels
	}
	largest := 1<<min(l.Depth, 8) - 1
	for sample := range largest + 1 {
		levels[sample] = byte(sample * 255 / largest)
	}
	if l.Color.HasColor() {
		offset = l.SampleSize()
	}
	return offset, levels
}
