package rects

import (
	"image"
	"iter"

	"example.com/scramble/imgio"
)

// CutOut returns a copy of one rectangle of every frame.
func CutOut(m *imgio.Image, r image.Rectangle) *imgio.Image {
	part := &imgio.Image{Width: r.Dx(), Height: r.Dy(), Layout: m.Layout}
	for frame := range m.Frames {
		pix := make([]byte, 0, Area(r)*m.PixelSize())
		for y := range r.Dy() {
			pix = append(pix, rowOf(m, frame, r, y)...)
		}
		part.Frames = append(part.Frames, imgio.Frame{Pix: pix})
	}
	return part
}

// Paste puts back what CutOut took.
func Paste(m, part *imgio.Image, r image.Rectangle) {
	stride := r.Dx() * m.PixelSize()
	for frame := range m.Frames {
		for y := range r.Dy() {
			copy(rowOf(m, frame, r, y), part.Frames[frame].Pix[y*stride:])
		}
	}
}

// rowOf returns the bytes of a rectangle's row y, counted from its top.
func rowOf(m *imgio.Image, frame int, r image.Rectangle, y int) []byte {
	first := (r.Min.Y+y)*m.Width + r.Min.X
	return m.Frames[frame].Pix[first*m.PixelSize():][:r.Dx()*m.PixelSize()]
}

// Parts yields a copy of each region of m, or with no regions m itself.
func (list List) Parts(m *imgio.Image) iter.Seq2[int, *imgio.Image] {
	return func(yield func(int, *imgio.Image) bool) {
		if len(list) == 0 {
			yield(0, m)
		}
		for place, r := range list {
			if !yield(place, CutOut(m, r)) {
				return
			}
		}
	}
}
