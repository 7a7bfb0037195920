package png

import (
	"bytes"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio/internal/codec"
)

// A strategy is how one band is compressed. Trying every filter on every row, as
// most encoders do, takes most of their time. This one tries a sample of each
// band and picks one filter and one of three efforts:
//
//   - Shuffled photos hardly compress, and are stored.
//   - Photos in order want a filter and then Huffman codes alone, which match
//     the usual size at a small part of the time.
//   - Screenshots and drawings repeat themselves, and want the full deflate.
type strategy struct {
	filter byte
	level  int // of the flate package
}

// matchLevel is the level of the full deflate, which searches for matches.
const matchLevel = 5

// patchLevel is slower, and stores long runs of zeros in far less.
const patchLevel = 7

// smallestLevel is the last that gains much for its time.
const smallestLevel = 8

// Each strategy costs time, here and in the reader, and must earn it. So its
// estimated size is multiplied by a handicap, and the least product wins.
const (
	storedHandicap     = 0.88
	unfilteredHandicap = 0.97
	filteredHandicap   = 1
	matchHandicap      = 1.05
	paethHandicap      = 1.06
)

// fixedStrategy returns the one that the options call for, or nil.
func fixedStrategy(e *codec.Encoder) *strategy {
	switch {
	case e.Patchy: // Paeth's filter leaves only the first pixel of each patch.
		return &strategy{filter: filterPaeth, level: patchLevel}
	case e.Smallest: // Only a drawing is ever small, and a filter would spoil its repeats.
		return &strategy{filter: filterNone, level: smallestLevel}
	}
	return nil
}

func (c *compressor) choose(b band) strategy {
	if c.fixed != nil {
		return *c.fixed
	}
	if b.height() < 2 { // one row has nothing to compare
		return strategy{filter: filterSub, level: matchLevel}
	}
	var best strategy
	bestCost := math.Inf(1)
	consider := func(filter byte, level int, cost float64) {
		if cost < bestCost {
			best = strategy{filter: filter, level: level}
			bestCost = cost
		}
	}

	plain := c.sample(filterNone, b)
	consider(filterNone, flate.NoCompression, float64(len(plain))*storedHandicap)
	consider(filterNone, flate.HuffmanOnly, huffmanSize(plain)*unfilteredHandicap)
	consider(filterUp, flate.HuffmanOnly, huffmanSize(c.sample(filterUp, b))*filteredHandicap)
	consider(filterAverage, flate.HuffmanOnly, huffmanSize(c.sample(filterAverage, b))*filteredHandicap)
	consider(filterPaeth, flate.HuffmanOnly, huffmanSize(c.sample(filterPaeth, b))*paethHandicap)

	// The full deflate is tried with no filter, and with the best so far.
	filters := []byte{filterNone}
	if best.filter != filterNone {
		filters = append(filters, best.filter)
	}
	for _, filter := range filters {
		sample := c.sample(filter, b)
		if repetitive(sample) {
			var out bytes.Buffer
			c.deflate(&out, sample, matchLevel)
			consider(filter, matchLevel, float64(out.Len())*matchHandicap)
		}
	}
	return best
}

// sample filters a few stretches of the band, from its top left to its bottom
// right. A stretch is part of one long row, or several short rows. The result
// lasts until the next call.
func (c *compressor) sample(filter byte, b band) []byte {
	const (
		stretches   = 4
		stretchSize = 2048 // bytes
	)
	height := b.height()
	pixelSize := c.layout.PixelSize()
	length := min(b.rowSize, stretchSize/pixelSize*pixelSize) // taken from each row
	sparePixels := (b.rowSize - length) / pixelSize

	sample := c.filtered[:0]
	for i := range stretches {
		left := sparePixels * i / (stretches - 1) * pixelSize

		// Each stretch has a share of the rows, and begins in the middle of it.
		top := height * (2*i + 1) / (2 * stretches)
		endOfShare := height*(i+1)/stretches + 1
		bottom := min(top+stretchSize/length, endOfShare, height)
		for y := top; y < bottom; y++ {
			start := len(sample)
			sample = slices.Grow(sample, length)[:start+length]
			applyFilter(filter, sample[start:], b.row(y)[left:][:length], b.above(y)[left:][:length], pixelSize)
		}
	}
	c.filtered = sample
	return sample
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
			codeLength := max(1, math.Log2(float64(len(data))/float64(n)))
			bits += float64(n) * codeLength
		}
	}
	return bits / 8
}

// repetitive reports whether a third of the four-byte runs in data came
// before, which is when a search for matches may be worth setting up.
func repetitive(data []byte) bool {
	const (
		hashBits   = 12
		multiplier = 0x9e3779b1 // a prime near 2³² over the golden ratio
	)
	var seen [1 << hashBits]uint32
	repeats := 0
	for i := 0; i+4 <= len(data); i++ {
		run := le.Uint32(data[i:])
		hash := (run * multiplier) >> (32 - hashBits)
		if seen[hash] == run {
			repeats++
		}
		seen[hash] = run
	}
	return repeats > len(data)/3
}
