package envelope

import (
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio"
)

// wasCut reports whether an image of tiles came to differ from its original size
// by being cropped or framed, and not by being scaled. The seams between its
// tiles tell: cutting leaves them 16 pixels apart, and scaling does not.
func wasCut(m *imgio.Image, original image.Point) bool {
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

	profile := make([]float64, length)
	for line := 0; line < lines; line += lines/linesSampled + 1 {
		for i := 1; i < length; i++ {
			at := sideways.Mul(line).Add(step.Mul(i))
			profile[i] += difference(m, at.Sub(step), at)
		}
	}
	return profile
}

func seamsKeptTheirPitch(profile []float64, originalLength int) bool {
	// Scaling by a half or a quarter also leaves a seam at every 16th pixel, so
	// the two readings may tie. Cutting has to win clearly.
	const clearly = 1.3

	scale := float64(len(profile)) / float64(originalLength)
	ifScaled := meanAtSeams(profile, tileSide*scale, tileSide*scale)
	for first := 1; first <= tileSide; first++ {
		if meanAtSeams(profile, float64(first), tileSide) > clearly*ifScaled {
			return true
		}
	}
	return false
}

// meanAtSeams averages a profile at evenly spaced places. It is NaN if none lies
// inside the image, and no comparison with that is true.
func meanAtSeams(profile []float64, first, pitch float64) float64 {
	var seams mean
	for at := first; int(math.Round(at)) < len(profile); at += max(pitch, 1) {
		seams.add(profile[int(math.Round(at))])
	}
	return seams.value()
}

// recut gives a cropped or framed image its original size again, with its top
// left corner in place. What is missing is left blank.
func (o Options) recut(m *imgio.Image, size image.Point) (*imgio.Image, error) {
	if err := o.checkSize("original size", size, len(m.Frames)); err != nil {
		return nil, err
	}
	whole := *m
	whole.Width, whole.Height = size.X, size.Y
	whole.Frames = slices.Clone(m.Frames)

	fromStride := m.Width * m.PixelSize()
	toStride := size.X * m.PixelSize()
	for i, frame := range m.Frames {
		pix := make([]byte, size.Y*toStride)
		for y := range min(m.Height, size.Y) {
			copy(pix[y*toStride:][:toStride], frame.Pix[y*fromStride:][:fromStride])
		}
		whole.Frames[i].Pix = pix
	}
	return &whole, nil
}
