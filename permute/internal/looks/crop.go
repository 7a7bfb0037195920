package looks

import (
	"image"
	"image/color"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// WasCut reports whether an image of tiles came to differ from its original size
// by being cropped or framed, and not by being scaled. The seams between its
// tiles tell: cutting leaves them 16 pixels apart, and scaling does not.
func WasCut(m *imgio.Image, regions rects.List, original image.Point) bool {
	if len(regions) > 0 {
		// Regions have too few seams, so a change of shape has to tell. Scaling may round each side by a pixel.
		skew := float64(m.Width)*float64(original.Y) - float64(m.Height)*float64(original.X)
		return math.Abs(skew) > float64(original.X)+float64(original.Y)
	}
	across := m.Width != original.X && seamsKeptTheirPitch(edgeProfile(m, image.Pt(1, 0)), original.X)
	down := m.Height != original.Y && seamsKeptTheirPitch(edgeProfile(m, image.Pt(0, 1)), original.Y)
	return across || down
}

// edgeProfile returns how sharply the image changes on the way into each column,
// for a step of (1, 0), or into each row, for a step of (0, 1).
func edgeProfile(m *imgio.Image, step image.Point) []float64 {
	const linesSampled = 200
	length, lines := m.Width, m.Height
	if step.Y > 0 {
		length, lines = lines, length
	}
	sideways := image.Pt(step.Y, step.X)

	colourAt := func(p image.Point) color.NRGBA64 { return m.ColorAt(m.Row(p.Y), p.X) }
	profile := make([]float64, length)
	for line := 0; line < lines; line += lines/linesSampled + 1 {
		for i := 1; i < length; i++ {
			at := sideways.Mul(line).Add(step.Mul(i))
			profile[i] += Distance(colourAt(at.Sub(step)), colourAt(at))
		}
	}
	return profile
}

func seamsKeptTheirPitch(profile []float64, originalLength int) bool {
	// Scaling by a half or a quarter also leaves a seam at every 16th pixel, so
	// the two readings may tie. Cutting has to win clearly.
	const clearly = 1.3

	scale := float64(len(profile)) / float64(originalLength)
	ifScaled := meanAtSeams(profile, permute.TileSide*scale, permute.TileSide*scale)
	for first := 1; first <= permute.TileSide; first++ {
		if meanAtSeams(profile, float64(first), permute.TileSide) > clearly*ifScaled {
			return true
		}
	}
	return false
}

// meanAtSeams averages a profile at evenly spaced places. It is NaN if none lies
// inside the image, and no comparison with that is true.
func meanAtSeams(profile []float64, first, pitch float64) float64 {
	var sum, seams float64
	for at := first; int(math.Round(at)) < len(profile); at += max(pitch, 1) {
		sum += profile[int(math.Round(at))]
		seams++
	}
	return sum / seams
}

// Distance sums, over the channels, how far two colours differ.
func Distance(a, b color.NRGBA64) float64 {
	apart := func(a, b uint16) float64 { return float64(max(a, b) - min(a, b)) }
	return apart(a.R, b.R) + apart(a.G, b.G) + apart(a.B, b.B) + apart(a.A, b.A)
}
