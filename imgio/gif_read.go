package imgio

import (
	"bytes"
	"compress/lzw"
	"image"
	"image/color"
	"io"
	"slices"

	"example.com/scramble/internal/fault"
)

func (d *decoder) gif(data []byte) (*Image, error) {
	g := &gifReader{unread: data}
	if err := g.readBlocks(); err != nil {
		return nil, err
	}
	if len(g.frames) == 0 {
		return nil, malformed("it has no frame")
	}
	if err := d.addTrailer(&g.meta, GIF, int64(len(data)-len(g.unread))); err != nil {
		return nil, err
	}
	g.fitScreen()
	m := &Image{Width: g.screen.Dx(), Height: g.screen.Dy(), Meta: g.meta}
	if err := d.admit(int64(m.Width), int64(m.Height), int64(len(g.frames))); err != nil {
		return nil, err
	}

	over := !g.framesStandAlone()
	patches := make([]patch, len(g.frames))
	for i, f := range g.frames {
		visible := f.bounds.Intersect(g.screen)
		pixels, err := g.readPixels(f, visible)
		if err != nil {
			return nil, err
		}
		patches[i].image = pixels
		patches[i].placement = placement{
			bounds:  visible,
			delay:   [2]uint16{f.delay, hundredths},
			dispose: f.dispose,
			over:    over,
		}
	}
	m.Layout = patches[0].image.Layout
	if len(patches) > 1 {
		m.Plays = g.plays
	}
	g.flaws.tell(d)
	return compose(m, patches), nil
}

// fitScreen makes room for the first frame, as browsers do. Later ones are clipped.
func (g *gifReader) fitScreen() {
	first := g.frames[0].bounds
	if first.In(g.screen) {
		return
	}
	declared := g.screen.Max
	g.screen.Max = image.Pt(max(declared.X, first.Max.X), max(declared.Y, first.Max.Y))
	g.flaws.add("the GIF declares %d×%d pixels; enlarged it to %d×%d to hold its first frame",
		declared.X, declared.Y, g.screen.Dx(), g.screen.Dy())
}

// framesStandAlone reports whether each frame fills a screen that is empty.
//
// Such frames are taken as they are, with the colour of their transparent pixels.
// Any others are drawn over the screen, where all that is transparent is black.
// Either way a frame has only one transparent colour, so a GIF can hold it again.
func (g *gifReader) framesStandAlone() bool {
	for i, f := range g.frames {
		screenIsEmpty := i == 0 || g.frames[i-1].dispose == disposeBackground
		if !screenIsEmpty || f.bounds != g.screen {
			return false
		}
	}
	return true
}

// maxLZWRatio is more than the bytes that any byte of LZW stands for.
const maxLZWRatio = 4096

// readPixels returns the visible part of a frame.
func (g *gifReader) readPixels(f gifFrame, visible image.Rectangle) (*Image, error) {
	const (
		minCodeSize = 2 // section 22, and appendix F
		maxCodeSize = 8
	)
	layout := Layout{Color: Paletted, Depth: 8, Palette: g.palette(f)}
	if f.bounds.Empty() { // it draws nothing, and still takes its time
		return New(0, 0, layout), nil
	}
	if int64(f.bounds.Dx())*int64(f.bounds.Dy()) > maxLZWRatio*int64(len(f.compressed)) {
		return nil, fault.ErrTruncated
	}
	if f.codeSize < minCodeSize || f.codeSize > maxCodeSize {
		return nil, unsupported("GIF with an LZW code size of %d", f.codeSize)
	}

	m := New(visible.Dx(), visible.Dy(), layout)
	indexes := lzw.NewReader(bytes.NewReader(f.compressed), lzw.LSB, f.codeSize)
	row := make([]byte, f.bounds.Dx())
	for _, l := range f.rowOrder() {
		for y := l.y; y < f.bounds.Dy(); y += l.dy {
			if _, err := io.ReadFull(indexes, row); err != nil {
				return nil, fromLibrary(err)
			}
			if y < m.Height { // a frame can be clipped only on the right and below
				copy(m.row(y), row)
			}
		}
	}

	// After the last pixel, it does not matter how or whether the codes end.
	if surplus, _ := indexes.Read(row); surplus > 0 {
		g.flaws.add(flawSurplus)
	}
	if visible != f.bounds {
		g.flaws.add("a frame reaches past the edge of the GIF; left out that part")
	}
	if !visible.Empty() {
		g.flaws.coverIndexes(m)
	}
	return m, nil
}

// rowOrder returns the lattices in which a frame's rows are stored (appendix E).
func (f gifFrame) rowOrder() []lattice {
	if f.interlaced {
		return []lattice{{y: 0, dy: 8}, {y: 4, dy: 8}, {y: 2, dy: 4}, {y: 1, dy: 2}}
	}
	return []lattice{{y: 0, dy: 1}}
}

// palette returns a frame's colours, with the transparent one.
func (g *gifReader) palette(f gifFrame) []color.NRGBA {
	var palette []color.NRGBA
	for rgb := range slices.Chunk(f.table[:len(f.table)/3*3], 3) {
		palette = append(palette, color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: opaque8})
	}
	if palette == nil {
		g.flaws.add("the GIF has no colour table; used black, white and greys")
		palette = defaultGIFPalette()
	}
	if f.hasTransparent {
		palette = padPalette(palette, f.transparent)
		palette[f.transparent].A = 0
	}
	return palette
}

// defaultGIFPalette begins with black and white, as section 11 advises. Its greys
// all differ, so that no pixel's value is lost.
func defaultGIFPalette() []color.NRGBA {
	palette := []color.NRGBA{{A: opaque8}, {R: 255, G: 255, B: 255, A: opaque8}}
	for grey := uint8(1); grey < 255; grey++ {
		palette = append(palette, color.NRGBA{R: grey, G: grey, B: grey, A: opaque8})
	}
	return palette
}
