package imgio

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

// A disposal says what becomes of a frame's area before the next is drawn.
type disposal uint8

const (
	keep disposal = iota
	toClear
	toPrevious
)

// A placement says where and how a frame is drawn, and a patch adds its pixels.
type (
	placement struct {
		bounds  image.Rectangle
		delay   [2]uint16
		dispose disposal
		over    bool // blend by alpha, instead of replacing
	}
	patch struct {
		placement
		image *Image
	}
)

// compose gives m its frames, each as it is displayed.
func compose(m *Image, patches []patch) *Image {
	whole := image.Rect(0, 0, m.Width, m.Height)
	partial := func(p patch) bool { return p.bounds != whole || p.over && len(patches) > 1 || !p.image.equal(m.Layout) }
	if !slices.ContainsFunc(patches, partial) {
		for _, p := range patches {
			m.Frames = append(m.Frames, Frame{p.image.Pix(), p.delay})
		}
		return m
	}
	m.Layout = Layout{Color: RGBA, Depth: max(m.Depth, 8)}
	m.Meta = m.Meta.WithoutLayout()
	canvas := make([]byte, m.Height*m.stride())
	for i, p := range patches {
		shown := bytes.Clone(canvas)
		m.paint(shown, p)
		m.Frames = append(m.Frames, Frame{shown, p.delay})
		if p.dispose != toPrevious && (i > 0 || !m.Poster) {
			copy(canvas, shown)
		}
		for y := p.bounds.Min.Y; y < p.bounds.Max.Y && p.dispose == toClear; y++ {
			clear(canvas[y*m.stride():][p.bounds.Min.X*m.PixelSize() : p.bounds.Max.X*m.PixelSize()])
		}
	}
	narrow := m.narrowest()
	narrow.Depth = m.Depth
	m, _ = m.Convert(narrow)
	return m
}

func (m *Image) paint(canvas []byte, p patch) {
	for y := range p.image.Height {
		for x := range p.image.Width {
			c, i := p.image.at(p.image.Pix(), y*p.image.Width+x), (p.bounds.Min.Y+y)*m.Width+p.bounds.Min.X+x
			if p.over && c.A != opaque {
				c = over(c, m.at(canvas, i))
			}
			m.set(canvas, i, c)
		}
	}
}

// over lays top on bottom, without premultiplying either.
func over(top, bottom color.NRGBA64) color.NRGBA64 {
	if top.A == 0 {
		return bottom
	}
	t, b := uint64(top.A)*opaque, uint64(bottom.A)*uint64(opaque-top.A)
	mix := func(x, y uint16) uint16 { return uint16((uint64(x)*t + uint64(y)*b + (t+b)/2) / (t + b)) }
	return color.NRGBA64{R: mix(top.R, bottom.R), G: mix(top.G, bottom.G), B: mix(top.B, bottom.B), A: uint16((t + b + opaque/2) / opaque)}
}
