// Frozen: a recipe holds only where a file differs from what this coder writes
// (docs/format.md, "Coding a scan"). So its output may never change.

package jpeg

import (
	"slices"

	"example.com/scramble/internal/parallel"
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
	parallel.Each(jobs, len(tasks), func(i int) {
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
	const bytesForDC, bytesPerToken = 1.5, 0.8
	blocks, tokens := 0, 0
	for _, p := range c.Planes {
		blocks += len(p.ac)
		tokens += p.tokenCount()
	}
	return bytesForDC + bytesPerToken*float64(tokens)/float64(blocks)
}

// A scanEncoder writes intervals of one scan.
type scanEncoder struct {
	*scan
	*Coefficients
	bitWriter
	dc, ac     [maxComponents]*huffmanEncoder
	tokens     [maxComponents]*tokenEncoder // for a sequential scan
	previousDC [maxComponents]int16
	empty      emptyRun
	picked     [blockSize]placedToken // of the block at hand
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
		if s.kind == sequential {
			e.tokens[slot.component] = slot.ac.tokenEncoder()
		}
	}
	if s.first > 0 {
		e.empty = newEmptyRun(e.ac[s.slots[0].component])
	}
	return e
}

func (e *scanEncoder) encodeInterval(interval int) {
	e.previousDC = [maxComponents]int16{}
	e.eachBlock(e.scan, e.unitsOf(interval), e.last > 0, e.encodeBlock)
	e.endEmptyRun()
	e.finish()
	if interval < e.intervalCount()-1 {
		e.out = append(e.out, markerPrefix, restartMarker(interval))
	}
}

// emptyBlock is the tokens of a block with no detail.
var emptyBlock = []token{endToken}

// A visitor is given a block, and the component that it belongs to.
type visitor func(component int, dc int16, ac []token)

// eachBlock visits the blocks of some units in order. It looks up their tokens
// only if asked to. Where a plane has no padding, an empty block with the DC of
// the one before it stands in.
func (c *Coefficients) eachBlock(s *scan, units extent, withAC bool, visit visitor) {
	unitX, unitY := units.start%s.columns, units.start/s.columns
	var dc int16
	for range units.end - units.start {
		for i := range s.slots {
			slot := &s.slots[i]
			p := &c.Planes[slot.component]
			x, y := unitX*slot.h+slot.dx, unitY*slot.v+slot.dy

			ac := emptyBlock
			if p.isReal(x, y) {
				dc = p.DC[y*p.Columns+x]
				if withAC {
					ac = p.tokens(y*p.Columns + x)
				}
			} else if p.padding != nil {
				b := p.paddingAt(x, y)
				dc, ac = b.dc, b.ac
			}
			visit(slot.component, dc, ac)
		}
		unitX++
		if unitX == s.columns {
			unitX = 0
			unitY++
		}
	}
}

func (e *scanEncoder) encodeBlock(component int, dc int16, ac []token) {
	e.makeRoom()
	switch e.kind {
	case sequential:
		e.encodeDC(component, dc)
		e.encodeAC(e.tokens[component], ac)
	case firstDC:
		e.encodeDC(component, dc>>e.shift)
	case refineDC:
		e.write(uint64(dc>>e.shift&1), 1)
	case firstAC:
		e.encodeFirstAC(e.ac[component], ac)
	case refineAC:
		e.refineAC(e.ac[component], ac)
	}
}

// withNumber returns the bits of a symbol and of the number that follows it, and their count.
func (table *huffmanEncoder) withNumber(run uint, n number) (uint64, uint) {
	code := table[byte(run<<4|n.size())]
	return uint64(code.bits)<<n.size() | n.bits(), uint(code.length) + n.size()
}

// dcStep returns the step from one DC coefficient to the next.
func dcStep(from, to int16) number {
	step := to - from
	t, magnitude := tokenOf(step)
	if magnitude <= maxMagnitude {
		return t.number()
	}
	return numberOf(min(uint(magnitude), 1<<maxSize-1), step < 0)
}

func (e *scanEncoder) encodeDC(component int, dc int16) {
	e.write(e.dc[component].withNumber(0, dcStep(e.previousDC[component], dc)))
	e.previousDC[component] = dc
}

// A tokenEncoder holds all the bits of each token, above five bits for their count.
type tokenEncoder [tokenValues]uint32

const lengthBits = 5

func (t *huffmanTable) newTokenEncoder() *tokenEncoder {
	symbols := t.encoder()
	table := new(tokenEncoder)
	for i := range table {
		coded, length := symbols.withNumber(token(i).run(), token(i).number())
		table[i] = uint32(coded<<lengthBits) | uint32(length)
	}
	return table
}

// encodeAC writes all the AC coefficients of a block (section F.1.2.2). A token
// takes at most 27 bits, so two can be written at once.
func (w *bitWriter) encodeAC(table *tokenEncoder, ac []token) {
	const lengthMask = 1<<lengthBits - 1
	c := w.cursor
	i := 1
	for ; i < len(ac); i += 2 {
		first, second := uint64(table[ac[i-1]]), uint64(table[ac[i]])
		both := first>>lengthBits<<(second&lengthMask) | second>>lengthBits
		c = c.put(w, both, uint(first&lengthMask+second&lengthMask))
	}
	// If the count is even there is no token left, and writing nothing saves a branch.
	last := uint64(table[ac[len(ac)-1]]) & -uint64(len(ac)%2)
	w.cursor = c.put(w, last>>lengthBits, uint(last&lengthMask))
}
