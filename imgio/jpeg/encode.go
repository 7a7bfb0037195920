// Frozen: a recipe holds only where a file differs from what this coder writes
// (docs/format.md, "Coding a scan"). So its output may never change.

package jpeg

import (
	"math/bits"
	"slices"
)

// encodeScans codes the scans of a file side by side. It returns each interval of
// each scan, with the restart marker that follows it.
func (c *Coefficients) encodeScans(scans []*scan, jobs int) [][][]byte {
	const unitsPerTask = 1024 // or one interval, if that is longer
	type task struct {
		scan          *scan
		firstInterval int
		coded         [][]byte
	}

	coded := make([][][]byte, len(scans))
	var tasks []task
	for i, s := range scans {
		coded[i] = make([][]byte, s.intervalCount())
		first := 0
		for part := range slices.Chunk(coded[i], ceilDiv(unitsPerTask, s.unitsPerInterval)) {
			tasks = append(tasks, task{scan: s, firstInterval: first, coded: part})
			first += len(part)
		}
	}

	// The last scans of a progressive file are the slowest, and should not begin last.
	slices.Reverse(tasks)
	bytesPerBlock := c.likelyBytesPerBlock()
	each(jobs, len(tasks), func(i int) {
		t := tasks[i]
		e := newScanEncoder(c, t.scan)
		if t.scan.kind == sequential {
			blocks := len(t.coded) * min(t.scan.unitsPerInterval, t.scan.units()) * len(t.scan.slots)
			e.out = make([]byte, 0, int(float64(blocks)*bytesPerBlock))
		}
		for k := range t.coded {
			start := len(e.out)
			e.encodeInterval(t.firstInterval + k)
			t.coded[k] = e.out[start:]
		}
	})
	return coded
}

// likelyBytesPerBlock guesses generously, so that an output seldom has to grow.
func (c *Coefficients) likelyBytesPerBlock() float64 {
	const bytesForDCAndEnd, bytesPerDetail = 2.5, 0.9
	details := 0
	for _, slab := range c.slabs {
		details += len(slab)
	}
	blocks := c.mcuColumns * c.mcuRows * c.blocksPerMCU()
	return bytesForDCAndEnd + bytesPerDetail*float64(details)/float64(blocks)
}

// A scanEncoder writes intervals of one scan.
type scanEncoder struct {
	*scan
	*Coefficients
	bitWriter
	dc, ac     [maxComponents]*huffmanEncoder
	previousDC [maxComponents]int16
	empty      emptyRun
}

func newScanEncoder(c *Coefficients, s *scan) *scanEncoder {
	e := &scanEncoder{scan: s, Coefficients: c}
	for _, slot := range s.slots {
		if slot.dc != nil {
			e.dc[slot.component] = slot.dc.encoder()
		}
		if slot.ac != nil {
			e.ac[slot.component] = slot.ac.encoder()
		}
	}
	if s.first > 0 {
		e.empty = newEmptyRun(e.ac[s.slots[0].component])
	}
	return e
}

func (e *scanEncoder) encodeInterval(interval int) {
	e.previousDC = [maxComponents]int16{}
	e.eachBlock(e.scan, interval, e.encodeBlock)
	e.endEmptyRun()
	e.finish()
	if interval < e.intervalCount()-1 {
		e.out = append(e.out, markerPrefix, restartMarker(interval))
	}
}

// eachBlock visits the blocks of one interval in order. A padding block that was
// never read is empty, and has the DC of the block before it.
func (c *Coefficients) eachBlock(s *scan, interval int, visit func(component int, b *Block)) {
	first := interval * s.unitsPerInterval
	x, y := first%s.columns, first/s.columns
	var filler Block
	for range min(s.unitsPerInterval, s.units()-first) {
		for i := range s.slots {
			slot := &s.slots[i]
			b := c.Planes[slot.component].block(x*slot.h+slot.dx, y*slot.v+slot.dy)
			if b == nil {
				b = &filler
			}
			filler.DC = b.DC
			visit(slot.component, b)
		}
		x++
		if x == s.columns {
			x = 0
			y++
		}
	}
}

func (e *scanEncoder) encodeBlock(component int, b *Block) {
	e.makeRoom()
	switch e.kind {
	case sequential:
		e.encodeDC(component, b.DC)
		e.encodeAC(e.ac[component], b)
	case firstDC:
		e.encodeDC(component, b.DC>>e.shift)
	case refineDC:
		e.write(uint64(b.DC>>e.shift&1), 1)
	case firstAC:
		e.encodeFirstAC(e.ac[component], b)
	case refineAC:
		e.refineAC(e.ac[component], b)
	}
}

// withNumber returns the bits of a symbol and of the number that follows it, and
// their count. negative is 1 or 0, and a negative number is written as the
// complement of its magnitude (section F.1.2.1).
func (table *huffmanEncoder) withNumber(run uint, magnitude uint16, negative uint64) (uint64, uint) {
	size := uint(bits.Len16(magnitude))
	code := table[byte(run<<4|size)]
	number := (uint64(magnitude) ^ -negative) & (1<<(size%64) - 1)
	return uint64(code.bits)<<(size%64) | number, uint(code.length) + size
}

// dcStep splits the step between two DC coefficients into a magnitude and a sign.
func dcStep(from, to int16) (magnitude uint16, negative uint64) {
	step := to - from
	sign := step >> 15
	return uint16((step ^ sign) - sign), uint64(-sign)
}

func (e *scanEncoder) encodeDC(component int, dc int16) {
	magnitude, negative := dcStep(e.previousDC[component], dc)
	e.previousDC[component] = dc
	e.write(e.dc[component].withNumber(0, magnitude, negative))
}

// encodeAC writes all the AC coefficients of a block (section F.1.2.2).
func (e *scanEncoder) encodeAC(table *huffmanEncoder, b *Block) {
	w := &e.bitWriter
	c := w.cursor
	nonzero := b.nonzero
	next := uint(1) // the first coefficient not yet written
	for _, magnitude := range e.magnitudes(b) {
		k := uint(bits.TrailingZeros64(nonzero))
		nonzero &= nonzero - 1

		run := k - next
		for ; run > maxRun; run -= maxRun + 1 {
			c = c.put(w, uint64(table[sixteenZeros].bits), uint(table[sixteenZeros].length))
		}
		coded, length := table.withNumber(run, magnitude, b.negative>>(k%64)&1)
		c = c.put(w, coded, length)
		next = k + 1
	}
	if next < blockSize {
		c = c.put(w, uint64(table[endOfBlock].bits), uint(table[endOfBlock].length))
	}
	w.cursor = c
}
