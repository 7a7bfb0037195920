package codec

import (
	"bytes"
	"image"
	"image/color"

	"example.com/scramble/imgio/raster"
)

// A Disposal says what becomes of a frame's area before the next is drawn. The
// values are those of PNG's dispose_op (section 11.3.6.2).
type Disposal uint8

// The disposals.
const (
	DisposeNone       Disposal = 0 // it stays as drawn
	DisposeBackground Disposal = 1 // it becomes transparent
	DisposePrevious   Disposal = 2 // it goes back to what it was before
)

// Hundredths is the denominator of all of GIF's delays, and PNG's default.
const Hundredths = 100

// A Placement says where and how a stored frame is drawn.
type Placement struct {
	Bounds  image.Rectangle
	Delay   [2]uint16 // as in Frame
	Dispose Disposal
	Over    bool // blend by alpha, instead of replacing
}

// A Patch is a frame as a file stores it, which may cover only part of the picture.
type Patch struct {
	Placement
	Image *raster.Image
}

// Compose gives m its frames, each as it is displayed.
func Compose(m *raster.Image, patches []Patch) *raster.Image {
	if !needsCanvas(m, patches) {
		for _, p := range patches {
			m.Frames = append(m.Frames, raster.Frame{Pix: p.Image.Pix(), Delay: p.Delay})
		}
		return m
	}

	m.Layout = raster.Layout{Color: raster.RGBA, Depth: max(m.Depth, 8)}
	m.Meta = m.Meta.WithoutLayout()
	canvas := make([]byte, m.Height*m.Stride())
	for i, p := range patches {
		shown := bytes.Clone(canvas)
		paint(m, shown, p)
		m.Frames = append(m.Frames, raster.Frame{Pix: shown, Delay: p.Delay})

		isPoster := i == 0 && m.Poster // the animation does not build on it
		if p.Dispose != DisposePrevious && !isPoster {
			copy(canvas, shown)
		}
		if p.Dispose == DisposeBackground {
			erase(m, canvas, p.Bounds)
		}
	}

	// Keep the depth, and drop the channels that no frame needs.
	narrow := m.Narrowest()
	narrow.Depth = m.Depth
	m, _ = m.Convert(narrow)
	return m
}

// needsCanvas reports whether any patch is less than a whole frame in m's layout.
func needsCanvas(m *raster.Image, patches []Patch) bool {
	for _, p := range patches {
		blends := p.Over && len(patches) > 1
		if blends || p.Bounds != m.Bounds() || !p.Image.SameLayout(m.Layout) {
			return true
		}
	}
	return false
}

// paint draws a patch on a canvas that has m's size and layout.
func paint(m *raster.Image, canvas []byte, p Patch) {
	for y := range p.Image.Height {
		row := p.Image.Row(y)
		start := (p.Bounds.Min.Y+y)*m.Width + p.Bounds.Min.X
		for x := range p.Image.Width {
			c := p.Image.ColorAt(row, x)
			if p.Over && c.A != raster.Opaque {
				c = over(c, m.ColorAt(canvas, start+x))
			}
			m.SetColor(canvas, start+x, c)
		}
	}
}

// erase makes an area of a canvas transparent.
func erase(m *raster.Image, canvas []byte, area image.Rectangle) {
	size := m.PixelSize()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := canvas[y*m.Stride():]
		clear(row[area.Min.X*size : area.Max.X*size])
	}
}

// over lays top on bottom, without premultiplying either.
func over(top, bottom color.NRGBA64) color.NRGBA64 {
	if top.A == 0 {
		return bottom
	}
	// Each colour weighs as much as shows of it.
	topWeight := uint64(top.A) * raster.Opaque
	bottomWeight := uint64(bottom.A) * uint64(raster.Opaque-top.A)
	total := topWeight + bottomWeight
	mix := func(t, b uint16) uint16 {
		sum := uint64(t)*topWeight + uint64(b)*bottomWeight
		return uint16((sum + total/2) / total)
	}
	return color.NRGBA64{
		R: mix(top.R, bottom.R),
		G: mix(top.G, bottom.G),
		B: mix(top.B, bottom.B),
		A: uint16((total + raster.Opaque/2) / raster.Opaque),
	}
}
