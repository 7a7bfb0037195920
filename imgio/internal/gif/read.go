// Package gif reads and writes GIF. The sections cited are those of version 89a.
//
// image/gif is not used because it refuses many files that every browser shows, and its
// writer has no place for extensions between frames.
package gif

import (
	"bytes"
	"compress/lzw"
	"image"
	"image/color"
	"io"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// Decode reads a GIF, with each frame as it is displayed.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	data, err := d.Whole()
	if err != nil {
		return nil, err
	}
	g := &reader{Decoder: d, unread: data}
	if err := g.readBlocks(); err != nil {
		return nil, err
	}
	if len(g.frames) == 0 {
		return nil, codec.Malformed("it has no frame")
	}
	if err := d.AddTrailer(&g.meta, "gif", int64(len(data)-len(g.unread))); err != nil {
		return nil, err
	}
	g.fitScreen()
	m := &raster.Image{Width: g.screen.Dx(), Height: g.screen.Dy(), Meta: g.meta}
	if err := d.Admit(int64(m.Width), int64(m.Height), int64(len(g.frames))); err != nil {
		return nil, err
	}

	over := !g.framesStandAlone()
	patches := make([]codec.Patch, len(g.frames))
	for i, f := range g.frames {
		visible := f.bounds.Intersect(g.screen)
		pixels, err := g.readPixels(f, visible)
		if err != nil {
			return nil, err
		}
		patches[i].Image = pixels
		patches[i].Placement = codec.Placement{
			Bounds:  visible,
			Delay:   [2]uint16{f.delay, codec.Hundredths},
			Dispose: f.dispose,
			Over:    over,
		}
	}
	m.Layout = patches[0].Image.Layout
	if len(patches) > 1 {
		m.Plays = g.plays
	} else {
		g.checkStill()
	}
	g.flaws.Tell(d)
	return codec.Compose(m, patches), nil
}

// checkStill tells what a GIF of one frame would lose if it were written again.
func (g *reader) checkStill() {
	f := g.frames[0]
	if f.delay != 0 || g.plays != 1 {
		g.Loses(codec.LossOfTiming)
	}
	if f.bounds != g.screen {
		g.Loses("its palette and its frame's place on the screen")
	}
	if !raw.IsPadding(g.globalTable) && !bytes.Equal(f.table, g.globalTable) {
		g.Loses("its second palette")
	}
	if g.globalTable != nil && g.background != 0 {
		g.Loses("its background colour")
	}
}

// fitScreen makes room for the first frame, as browsers do. Later ones are clipped.
func (g *reader) fitScreen() {
	first := g.frames[0].bounds
	if first.In(g.screen) {
		return
	}
	declared := g.screen.Max
	g.screen.Max = image.Pt(max(declared.X, first.Max.X), max(declared.Y, first.Max.Y))
	g.flaws.Add("the GIF declares %d×%d pixels; enlarged it to %d×%d to hold its first frame",
		declared.X, declared.Y, g.screen.Dx(), g.screen.Dy())
}

// framesStandAlone reports whether each frame fills a screen that is empty.
//
// Such frames are taken as they are, with the colour of their transparent pixels.
// Any others are drawn over the screen, where all that is transparent is black.
// Either way a frame has only one transparent colour, so a GIF can hold it again.
func (g *reader) framesStandAlone() bool {
	for i, f := range g.frames {
		screenIsEmpty := i == 0 || g.frames[i-1].dispose != codec.DisposeNone
		if !screenIsEmpty || f.bounds != g.screen {
			return false
		}
	}
	return true
}

// readPixels returns the visible part of a frame.
func (g *reader) readPixels(f storedFrame, visible image.Rectangle) (*raster.Image, error) {
	const (
		minCodeSize  = 2 // section 22, and appendix F
		maxCodeSize  = 8
		maxCodeWidth = 12
	)
	layout := raster.Layout{Color: raster.Paletted, Depth: 8, Palette: g.palette(f)}
	if f.bounds.Empty() { // it draws nothing, and still takes its time
		return raster.New(0, 0, layout), nil
	}
	if int64(f.bounds.Dx())*int64(f.bounds.Dy()) > codec.MaxLZWRatio*int64(len(f.compressed)) {
		return nil, fault.ErrTruncated
	}
	if f.codeSize == 0 || f.codeSize >= maxCodeWidth {
		return nil, codec.Malformed("its LZW code size is %d", f.codeSize)
	}
	if f.codeSize < minCodeSize || f.codeSize > maxCodeSize {
		return nil, codec.Unsupported("GIF with an LZW code size of %d", f.codeSize)
	}

	m := raster.New(visible.Dx(), visible.Dy(), layout)
	indexes := lzw.NewReader(bytes.NewReader(f.compressed), lzw.LSB, f.codeSize)
	row := make([]byte, f.bounds.Dx())
	for _, p := range f.passes() {
		for y := p.first; y < f.bounds.Dy(); y += p.step {
			if _, err := io.ReadFull(indexes, row); err != nil {
				return nil, codec.FromLibrary(err)
			}
			if y < m.Height { // a frame can be clipped only on the right and below
				copy(m.Row(y), row)
			}
		}
	}

	// After the last pixel, it does not matter how or whether the codes end.
	if surplus, _ := indexes.Read(row); surplus > 0 {
		g.flaws.Add(codec.FlawSurplus)
	}
	if visible != f.bounds {
		g.flaws.Add("a frame reaches past the edge of the GIF; left out that part")
	}
	if !visible.Empty() {
		g.flaws.CoverIndexes(m)
	}
	return m, nil
}

// A pass is every step-th row of a frame, from a first one.
type pass struct{ first, step int }

// passes returns the order in which a frame's rows are stored (appendix E).
func (f storedFrame) passes() []pass {
	if f.interlaced {
		return []pass{{first: 0, step: 8}, {first: 4, step: 8}, {first: 2, step: 4}, {first: 1, step: 2}}
	}
	return []pass{{first: 0, step: 1}}
}

// palette returns a frame's colours, with the transparent one.
func (g *reader) palette(f storedFrame) []color.NRGBA {
	palette := raw.Palette(f.table)
	if palette == nil {
		g.flaws.Add("the GIF has no colour table; used black, white and greys")
		palette = defaultPalette()
	}
	if f.hasTransparent {
		palette = codec.PadPalette(palette, f.transparent)
		palette[f.transparent].A = 0
	}
	return palette
}

// defaultPalette begins with black and white, as section 11 advises. Its greys
// all differ, so that no pixel's value is lost.
func defaultPalette() []color.NRGBA {
	palette := []color.NRGBA{{A: raster.Opaque8}, {R: 255, G: 255, B: 255, A: raster.Opaque8}}
	for grey := uint8(1); grey < 255; grey++ {
		palette = append(palette, color.NRGBA{R: grey, G: grey, B: grey, A: raster.Opaque8})
	}
	return palette
}
