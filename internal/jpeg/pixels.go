package jpeg

import (
	"bytes"
	"fmt"
	"sync/atomic"
)

// PixelOptions are the settings of [File.Pixels].
type PixelOptions struct {
	Jobs int // how many goroutines share the work; default: all cores

	// Tiled says that the picture is a mosaic of unrelated 16×16 tiles, so that
	// colour must not be smoothed from one into the next.
	Tiled bool
}

// PixelSize returns the bytes in a pixel of [File.Pixels]: 1 for grey, or 3 for RGB.
func (f *Frame) PixelSize() int {
	if f.Colour == Gray {
		return 1
	}
	return rgbSize
}

// Pixels decodes the picture into dst, row by row, with nothing between the rows.
// Inks become RGB, each taking away its share of the light.
func (f *File) Pixels(dst []byte, opts PixelOptions) error {
	if int64(len(dst)) != int64(f.Width)*int64(f.Height)*int64(f.PixelSize()) {
		return fmt.Errorf("a buffer of %d bytes does not fit a JPEG of %d×%d pixels", len(dst), f.Width, f.Height)
	}
	seams := make([]seam, f.mcuRows)
	return f.decodeBands(opts.Jobs, asDense, func() func(*band) {
		return f.newPainter(dst, seams, opts.Tiled).paintBand
	})
}

// A strip holds each component's samples for one row of MCUs. It is small enough
// to stay in the cache on its way to becoming pixels.
type strip [][]byte

// An edge holds each component's first row of samples in a strip, or its last.
type edge [][]byte

// A seam lies between two bands. The row of pixels on each side of it needs samples
// from the other side, which another goroutine decodes. The first to come leaves its
// edge here and the second paints both rows, so that neither waits.
type seam struct{ waiting atomic.Pointer[edge] }

// meet returns the edge from the other side, or nil if own is the first to come.
func (s *seam) meet(own edge) edge {
	if s.waiting.Load() == nil {
		kept := make(edge, len(own))
		for i, row := range own {
			kept[i] = bytes.Clone(row)
		}
		if s.waiting.CompareAndSwap(nil, &kept) {
			return nil
		}
	}
	return *s.waiting.Swap(nil)
}

// A painter turns one band after another into pixels. Each goroutine has its own.
type painter struct {
	*Frame
	pixels []byte
	seams  []seam // by the row of MCUs below each
	tiled  bool

	upsamplers        []upsampler
	current, previous strip

	// These hold a row of each component.
	above, below edge
	stretched    [][]byte
}

func (f *Frame) newPainter(pixels []byte, seams []seam, tiled bool) *painter {
	p := &painter{
		Frame:     f,
		pixels:    pixels,
		seams:     seams,
		tiled:     tiled,
		above:     make(edge, len(f.components)),
		below:     make(edge, len(f.components)),
		stretched: make([][]byte, len(f.components)),
	}
	for i := range f.components {
		c := &f.components[i]
		size := c.v * dctSide * c.stride()
		p.current = append(p.current, make([]byte, size))
		p.previous = append(p.previous, make([]byte, size))
		p.upsamplers = append(p.upsamplers, f.newUpsampler(c, tiled))
	}
	return p
}

// stride returns how far apart the component's rows are in a strip.
func (c *component) stride() int { return c.columns * dctSide }

// stripHeight returns the rows of pixels in a strip.
func (p *painter) stripHeight() int { return p.maxV * dctSide }

func (p *painter) paintBand(b *band) {
	for row := range b.rows {
		p.current, p.previous = p.previous, p.current
		p.transform(b, row)

		mcuRow := b.top + row
		p.paintTop(mcuRow, row == 0)
		p.paintInterior(mcuRow)
	}
	p.paintBottom(b.top + b.rows)
}

// transform fills the current strip from one of the band's rows of MCUs.
func (p *painter) transform(b *band, row int) {
	for i, plane := range b.planes {
		c := &p.components[i]
		for v := range c.v {
			blocks := plane.blocks[(row*c.v+v)*plane.columns:][:c.columns]
			inverseDCT(p.current[i][v*dctSide*c.stride():], c.stride(), blocks, &c.quant)
		}
	}
}

// paintTop paints the rows on both sides of the current strip's top.
func (p *painter) paintTop(mcuRow int, beginsBand bool) {
	y := mcuRow * p.stripHeight()
	below := p.firstRows(p.current)
	switch {
	case mcuRow == 0:
		p.paintEdge(y, below, below)
	case beginsBand:
		if above := p.seams[mcuRow].meet(below); above != nil {
			p.paintAround(y, above, below)
		}
	default:
		p.paintAround(y, p.lastRows(p.previous), below)
	}
}

// paintBottom paints the rows on both sides of a band's bottom, above nextMCURow.
func (p *painter) paintBottom(nextMCURow int) {
	y := nextMCURow * p.stripHeight()
	above := p.lastRows(p.current)
	if nextMCURow < p.mcuRows {
		if below := p.seams[nextMCURow].meet(above); below != nil {
			p.paintAround(y, above, below)
		}
	} else if y == p.Height {
		p.paintEdge(y-1, above, above)
	}
}

func (p *painter) firstRows(s strip) edge {
	for i, samples := range s {
		p.below[i] = samples[:p.components[i].stride()]
	}
	return p.below
}

func (p *painter) lastRows(s strip) edge {
	for i, samples := range s {
		p.above[i] = samples[len(samples)-p.components[i].stride():]
	}
	return p.above
}

// paintAround paints row y, which begins a strip, and the row above it.
func (p *painter) paintAround(y int, above, below edge) {
	p.paintEdge(y-1, above, below)
	p.paintEdge(y, below, above)
}

// paintEdge paints row y, the first or last of a strip, from that strip's edge and
// the edge that faces it.
func (p *painter) paintEdge(y int, near, far edge) {
	for i := range p.components {
		p.stretch(i, y, near[i], far[i])
	}
	p.convert(y)
}

// paintInterior paints the current strip, but for its first and last rows.
func (p *painter) paintInterior(mcuRow int) {
	top := mcuRow * p.stripHeight()
	end := min(top+p.stripHeight()-1, p.Height)
	for y := top + 1; y < end; y++ {
		for i, samples := range p.current {
			c := &p.components[i]
			near := (y - top) * c.v / p.maxV
			far := (neighbourRow(y) - top) * c.v / p.maxV
			p.stretch(i, y, samples[near*c.stride():], samples[far*c.stride():])
		}
		p.convert(y)
	}
}

// neighbourRow returns the row beside y that does not share its samples, where each
// sample covers two rows.
func neighbourRow(y int) int {
	if y%2 == 0 {
		return y - 1
	}
	return y + 1
}

// stretch upsamples component i for row y.
func (p *painter) stretch(i, y int, near, far []byte) {
	neighbour := neighbourRow(y)
	inOtherTile := p.tiled && neighbour/tileSide != y/tileSide
	if neighbour >= p.Height || inOtherTile {
		far = near
	}
	p.stretched[i] = p.upsamplers[i].row(y, near, far)
}

// convert makes row y of the picture from the stretched rows.
func (p *painter) convert(y int) {
	rowSize := p.Width * p.PixelSize()
	p.Colour.convertRow(p.pixels[y*rowSize:][:rowSize], p.stretched)
}
