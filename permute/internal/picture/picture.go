// Package picture holds the steps on images that the packages under permute share.
package picture

import "example.com/scramble/imgio"

// First returns the first frame of m, with no palette, no colour key and at
// least 8 bits a sample. It may share its pixels with m.
func First(m *imgio.Image) *imgio.Image { return m.Still(0).Expand() }

// Alike returns the first frames of two images in one layout that holds every
// colour of both, so that their samples can be compared byte for byte.
func Alike(a, b *imgio.Image) (_, _ *imgio.Image) {
	a, b = First(a), First(b)

	// In PNG's colour types, one bit stands for colour and another for alpha.
	wider := imgio.Layout{Color: a.Color | b.Color, Depth: max(a.Depth, b.Depth)}
	a, _ = a.Convert(wider)
	b, _ = b.Convert(wider)
	return a, b
}

// Bare is [First] without channels that say nothing: alpha that is opaque throughout, and
// the colour of a palette of greys.
func Bare(m *imgio.Image) *imgio.Image {
	const colourBit, alphaBit = imgio.RGB, imgio.GrayAlpha
	needless := []imgio.Color{alphaBit}
	if m.Color == imgio.Paletted {
		needless = append(needless, colourBit)
	}
	m = First(m)
	for _, bit := range needless {
		if fewer, exact := m.Convert(imgio.Layout{Color: m.Color &^ bit, Depth: m.Depth}); exact {
			m = fewer
		}
	}
	return m
}
