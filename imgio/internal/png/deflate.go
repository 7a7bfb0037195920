package png

import (
	"bytes"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// A compressor filters and deflates bands of rows. It keeps its buffers from one
// band to the next.
type compressor struct {
	layout   raster.Layout
	width    int
	fixed    *strategy
	packed   []byte
	filtered []byte
	writers  map[int]*flate.Writer // by level
}

// A band is some rows as the file has them before they are filtered.
type band struct {
	pix     []byte
	rowSize int
}

func (b band) height() int { return len(b.pix) / b.rowSize }

func (b band) row(y int) []byte { return b.pix[y*b.rowSize:][:b.rowSize] }

// above returns the row above row y. For the first row it returns that row itself.
func (b band) above(y int) []byte { return b.row(max(y-1, 0)) }

// compress appends a band's deflate blocks to out, ending on a byte and not
// marked final, and returns the filtered rows that they hold.
func (c *compressor) compress(out *bytes.Buffer, pix []byte) []byte {
	b := c.pack(pix)
	s := c.choose(b)
	filtered := c.filter(s.filter, b)
	c.deflate(out, filtered, s.level)
	return filtered
}

// pack makes small samples share their bytes.
func (c *compressor) pack(pix []byte) band {
	rowSize := c.layout.PackedSize(c.width)
	if c.layout.Depth >= 8 {
		return band{pix: pix, rowSize: rowSize}
	}
	height := len(pix) / c.width
	c.packed = raw.Resized(c.packed, height*rowSize)
	b := band{pix: c.packed, rowSize: rowSize}
	for y := range height {
		raw.Pack(b.row(y), pix[y*c.width:][:c.width], c.layout.Depth)
	}
	return b
}

// filter applies one filter to a band. The first row never looks at the row
// above, so that bands can be unfiltered apart.
func (c *compressor) filter(filter byte, b band) []byte {
	lineSize := lineSize(c.layout, c.width)
	c.filtered = raw.Resized(c.filtered, b.height()*lineSize)
	for y := range b.height() {
		rowFilter := filter
		if y == 0 && looksAbove(filter) {
			rowFilter = filterSub
		}
		line := c.filtered[y*lineSize:][:lineSize]
		line[0] = rowFilter
		applyFilter(rowFilter, line[1:], b.row(y), b.above(y), c.layout.PixelSize())
	}
	return c.filtered
}

// deflate appends blocks that hold data. The level is valid and a Buffer takes
// everything, so nothing here fails.
func (c *compressor) deflate(out *bytes.Buffer, data []byte, level int) {
	if level == flate.NoCompression {
		store(out, data)
		return
	}
	w := c.writers[level]
	if w == nil {
		w, _ = flate.NewWriter(out, level)
		c.writers[level] = w
	}
	w.Reset(out)
	_, _ = w.Write(data)
	_ = w.Flush()
}

// store appends data as stored blocks. Each begins with a zero byte, its length,
// and the complement of its length (RFC 1951, section 3.2.4).
func store(out *bytes.Buffer, data []byte) {
	const (
		headSize     = 5
		maxBlockSize = math.MaxUint16
	)
	blocks := raw.CeilDiv(len(data), maxBlockSize)
	out.Grow(len(data) + blocks*headSize + chunkCRCSize)
	for block := range slices.Chunk(data, maxBlockSize) {
		var head [headSize]byte
		le.PutUint16(head[1:3], uint16(len(block)))
		le.PutUint16(head[3:5], ^uint16(len(block)))
		out.Write(head[:])
		out.Write(block)
	}
}
