package imgio

import (
	"bytes"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"
)

// A compressor filters and deflates bands of rows. Trying every filter on every
// row, as most encoders do, takes most of their time. This one tries a sample
// of each band and picks one filter and one of three efforts:
//
//   - Shuffled photos hardly compress, and are stored.
//   - Photos in order want a filter and then Huffman codes alone, which match
//     the usual size at a small part of the time.
//   - Screenshots and drawings repeat themselves, and want the full deflate.
type compressor struct {
	layout      Layout
	width       int
	packed, raw []byte
	writers     map[int]*flate.Writer
}

const matchLevel = 5

// compress appends a band's deflate blocks to out, ending on a byte and not
// marked final, and returns the filtered rows that they hold.
func (c *compressor) compress(out *bytes.Buffer, pix []byte) []byte {
	size := c.layout.packedSize(c.width)
	if c.layout.Depth < 8 {
		c.packed = slices.Grow(c.packed[:0], len(pix)/c.width*size)[:len(pix)/c.width*size]
		for y := range len(pix) / c.width {
			pack(c.packed[y*size:][:size], pix[y*c.width:][:c.width], c.layout.Depth)
		}
		pix = c.packed
	}
	filter, level := c.choose(pix, size)
	raw := c.filter(filter, pix, size)
	c.deflate(out, raw, level)
	return raw
}

// filter applies one filter to rows. The first row never looks at the row above,
// so that bands can be unfiltered apart.
func (c *compressor) filter(filter byte, pix []byte, size int) []byte {
	rows := len(pix) / size
	c.raw = slices.Grow(c.raw[:0], rows*(1+size))[:rows*(1+size)]
	for y := range rows {
		line := c.raw[y*(1+size):][:1+size]
		if line[0] = filter; y == 0 {
			line[0] = min(filter, filterSub)
		}
		applyFilter(line[0], line[1:], pix[y*size:][:size], pix[max(y-1, 0)*size:][:size], c.layout.PixelSize())
	}
	return c.raw
}

func (c *compressor) deflate(out *bytes.Buffer, raw []byte, level int) {
	if level == flate.NoCompression {
		out.Grow(len(raw) + len(raw)/1000 + 16)
		for block := range slices.Chunk(raw, math.MaxUint16) {
			out.Write(le.AppendUint16(le.AppendUint16([]byte{0}, uint16(len(block))), ^uint16(len(block))))
			out.Write(block)
		}
		return
	}
	if c.writers == nil {
		c.writers = map[int]*flate.Writer{}
	}
	// The level is valid and a Buffer takes everything, so nothing here fails.
	if c.writers[level] == nil {
		c.writers[level], _ = flate.NewWriter(out, level)
	}
	w := c.writers[level]
	w.Reset(out)
	_, _ = w.Write(raw)
	_ = w.Flush()
}

// sample filters a few stretches of rows from all over the band.
func (c *compressor) sample(filter byte, pix []byte, size int) []byte {
	const stretches, stretchBytes = 4, 2048
	rows, pixel := len(pix)/size, c.layout.PixelSize()
	length := min(size, stretchBytes/pixel*pixel)
	c.raw = c.raw[:0]
	for i := range stretches {
		x := (size - length) / pixel * i / (stretches - 1) * pixel
		first := rows * (2*i + 1) / (2 * stretches)
		for y := first; y < min(first+stretchBytes/length, rows*(i+1)/stretches+1, rows); y++ {
			c.raw = slices.Grow(c.raw, length)[:len(c.raw)+length]
			applyFilter(filter, c.raw[len(c.raw)-length:], pix[y*size+x:][:length], pix[max(y-1, 0)*size+x:][:length], pixel)
		}
	}
	return c.raw
}

func (c *compressor) choose(pix []byte, size int) (filter byte, level int) {
	if len(pix) < 2*size {
		return filterSub, matchLevel // one row has nothing to compare
	}
	// Each choice costs time, here and in the reader, and must earn it.
	best := math.Inf(1)
	consider := func(f byte, l int, bytes, handicap float64) {
		if bytes*handicap < best {
			filter, level, best = f, l, bytes*handicap
		}
	}
	consider(filterNone, flate.NoCompression, float64(len(c.sample(filterNone, pix, size))), 0.88)
	consider(filterNone, flate.HuffmanOnly, huffmanSize(c.raw), 0.97)
	consider(filterUp, flate.HuffmanOnly, huffmanSize(c.sample(filterUp, pix, size)), 1)
	consider(filterAverage, flate.HuffmanOnly, huffmanSize(c.sample(filterAverage, pix, size)), 1)
	consider(filterPaeth, flate.HuffmanOnly, huffmanSize(c.sample(filterPaeth, pix, size)), 1.06)
	for _, f := range slices.Compact([]byte{filterNone, filter}) {
		if sample := c.sample(f, pix, size); repetitive(sample) {
			var out bytes.Buffer
			c.deflate(&out, sample, matchLevel)
			consider(f, matchLevel, float64(out.Len()), 1.05)
		}
	}
	return filter, level
}

// huffmanSize estimates the bytes that Huffman codes need: the entropy, but at
// least a bit for each symbol.
func huffmanSize(data []byte) float64 {
	var counts [256]int
	for _, v := range data {
		counts[v]++
	}
	bits := 0.0
	for _, n := range counts {
		if n > 0 {
			bits += float64(n) * max(1, math.Log2(float64(len(data))/float64(n)))
		}
	}
	return bits / 8
}

// repetitive reports whether a third of the four-byte runs in data came
// before, which is when a search for matches may be worth setting up.
func repetitive(data []byte) bool {
	var seen [1 << 12]uint32
	repeats := 0
	for i := 0; i+4 <= len(data); i++ {
		run := le.Uint32(data[i:])
		slot := &seen[run*0x9e3779b1>>20]
		if *slot == run {
			repeats++
		}
		*slot = run
	}
	return repeats > len(data)/3
}
