package imgio

import (
	"bytes"
	"image"
	"image/color"
)

// A disposal says what becomes of a frame's area before the next is drawn. The
// values are those of PNG's dispose_op (section 11.3.6.2).
type disposal uint8

const (
	disposeNone       disposal = 0 // it stays as drawn
	disposeBackground disposal = 1 // it becomes transparent
	disposePrevious   disposal = 2 // it goes back to what it was before
)

// hundredths is the denominator of all of GIF's delays, and PNG's default.
const hundredths = 100

// A placement says where and how a stored frame is drawn.
type placement struct {
	bounds  image.Rectangle
	delay   [2]uint16 // as in Frame
	dispose disposal
	over    bool // blend by alpha, instead of replacing
}

// A patch is a frame as a file stores it, which may cover only part of the picture.
type patch struct {
	placement
	image *Image
}

// compose gives m its frames, each as it is displayed.
func compose(m *Image, patches []patch) *Image {
	if !needsCanvas(m, patches) {
		for _, p := range patches {
			m.Frames = append(m.Frames, Frame{Pix: p.image.Pix(), Delay: p.delay})
		}
		return m
	}

	m.Layout = Layout{Color: RGBA, Depth: max(m.Depth, 8)}
	m.Meta = m.Meta.WithoutLayout()
	canvas := make([]byte, m.Height*m.stride())
	for i, p := range patches {
		shown := bytes.Clone(canvas)
		m.paint(shown, p)
		m.Frames = append(m.Frames, Frame{Pix: shown, Delay: p.delay})

		isPoster := i == 0 && m.Poster // the animation does not build on it
		if p.dispose != disposePrevious && !isPoster {
			copy(canvas, shown)
		}
		if p.dispose == disposeBackground {
			m.erase(canvas, p.bounds)
		}
	}

	// Keep the depth, and drop the channels that no frame needs.
	narrow := m.narrowest()
	narrow.Depth = m.Depth
	m, _ = m.Convert(narrow)
	return m
}

// needsCanvas reports whether any patch is less than a whole frame in m's layout.
func needsCanvas(m *Image, patches []patch) bool {
	for _, p := range patches {
		blends := p.over && len(patches) > 1
		if blends || p.bounds != m.bounds() || !p.image.equal(m.Layout) {
			return true
		}
	}
	return false
}

// paint draws a patch on a canvas that has m's size and layout.
func (m *Image) paint(canvas []byte, p patch) {
	for y := range p.image.Height {
		row := p.image.row(y)
		start := (p.bounds.Min.Y+y)*m.Width + p.bounds.Min.X
		for x := range p.image.Width {
			c := p.image.at(row, x)
			if p.over && c.A != opaque {
				c = over(c, m.at(canvas, start+x))
			}
			m.set(canvas, start+x, c)
		}
	}
}

// erase makes an area of a canvas transparent.
func (m *Image) erase(canvas []byte, area image.Rectangle) {
	size := m.PixelSize()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := canvas[y*m.stride():]
		clear(row[area.Min.X*size : area.Max.X*size])
	}
}

// over lays top on bottom, without premultiplying either.
func over(top, bottom color.NRGBA64) color.NRGBA64 {
	if top.A == 0 {
		return bottom
	}
	// Each colour weighs as much as shows of it.
	topWeight := uint64(top.A) * opaque
	bottomWeight := uint64(bottom.A) * uint64(opaque-top.A)
	total := topWeight + bottomWeight
	mix := func(t, b uint16) uint16 {
		sum := uint64(t)*topWeight + uint64(b)*bottomWeight
		return uint16((sum + total/2) / total)
	}
	return color.NRGBA64{
		R: mix(top.R, bottom.R),
		G: mix(top.G, bottom.G),
		B: mix(top.B, bottom.B),
		A: uint16((total + opaque/2) / opaque),
	}
}
