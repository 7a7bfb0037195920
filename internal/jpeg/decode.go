package jpeg

import (
	"math/bits"

	"example.com/scramble/internal/fault"
)

// A scanDecoder reads one scan, a band at a time.
type scanDecoder struct {
	*scan
	file   []byte
	reader bitReader

	previousDC [maxComponents]int32 // each DC is coded as a step from the one before
	emptyRun   int                  // blocks to come in which nothing new begins
	err        error
}

// decodeBand adds what the scan says to a band. After an error it does nothing.
func (d *scanDecoder) decodeBand(b *band) {
	unit := d.firstUnit(b.top)
	end := d.firstUnit(b.top + b.rows)
	bandTop := b.top * d.rowsPerMCU
	for unit < end && d.err == nil {
		if unit%d.unitsPerInterval == 0 {
			d.restart(unit / d.unitsPerInterval)
		}
		// Take the units up to the end of the row or of the interval.
		x, y := unit%d.columns, unit/d.columns
		count := min(d.columns-x, d.unitsPerInterval-unit%d.unitsPerInterval)
		d.decodeUnits(b, x, y-bandTop, count)
		unit += count

		if d.reader.overran() {
			d.err = fault.ErrTruncated
		}
	}
}

func (d *scanDecoder) restart(interval int) {
	coded := d.intervals[interval]
	d.reader.begin(d.file[coded.start:coded.end])
	d.previousDC = [maxComponents]int32{}
	d.emptyRun = 0
}

// decodeUnits decodes so many units of row y of the band, from column left on.
func (d *scanDecoder) decodeUnits(b *band, left, y, count int) {
	var dc, ac [maxComponents]*huffmanDecoder
	for _, s := range d.slots {
		if s.dc != nil {
			dc[s.component] = s.dc.decoder()
		}
		if s.ac != nil {
			ac[s.component] = s.ac.decoder()
		}
	}

	for x := left; x < left+count; x++ {
		for i := range d.slots {
			if !d.reader.makeRoom() || d.err != nil {
				return
			}
			s := &d.slots[i]
			plane := &b.planes[s.component]
			place := (y*s.v+s.dy)*plane.columns + x*s.h + s.dx
			if plane.blocks == nil {
				block := &plane.drafts[place]
				block.dc = d.decodeDC(dc[s.component], s.component)
				d.decodeTokens(ac[s.component], block)
				continue
			}

			block := &plane.blocks[place]
			nonzero := &plane.nonzero[place]

			switch d.kind {
			case sequential:
				block[0] = d.decodeDC(dc[s.component], s.component)
				*nonzero = d.decodeAC(ac[s.component], block)
			case firstDC:
				block[0] = d.decodeDC(dc[s.component], s.component) << d.shift
			case refineDC:
				block[0] |= int16(d.reader.take(1) << d.shift)
			case firstAC:
				*nonzero |= d.decodeFirstAC(ac[s.component], block)
			case refineAC:
				*nonzero |= d.refineAC(ac[s.component], block, *nonzero)
			}
		}
	}
}

// fail notes bits that make no sense. At the end of the data, the bits that were
// needed are simply not there.
func (d *scanDecoder) fail(at uint) {
	d.reader.at = at
	d.err = malformed("its coded data makes no sense")
	if d.reader.nearEnd() {
		d.err = fault.ErrTruncated
	}
}

// decodeDC reads a DC coefficient (section F.2.2.1).
func (d *scanDecoder) decodeDC(table *huffmanDecoder, component int) int16 {
	next := d.reader.peek(d.reader.at)
	t := table.decode(next)
	if t == 0 {
		d.fail(d.reader.at)
	}
	if t.size() > 0 {
		d.previousDC[component] += signed(next, t)
	}
	d.reader.at += t.total()
	return int16(d.previousDC[component])
}

// decodeAC reads all the AC coefficients of a block (section F.2.2.2). It returns
// a mask of those that are not 0, by their place in zigzag order.
func (d *scanDecoder) decodeAC(table *huffmanDecoder, block *denseBlock) (nonzero uint64) {
	at := d.reader.at // a local variable stays in a register
	ahead := d.reader.peek(at)
	for k := uint(1); k < blockSize; k++ {
		// Where a symbol begins is known only once the one before is decoded. Looking
		// it up by the bits left over from that one spares a wait for the next peek.
		next := d.reader.peek(at)
		t := table.decode(ahead)
		ahead = next << (t.total() % 64)
		at += t.total()
		k += t.run()

		if t.size() == 0 {
			if t.run() == maxRun { // sixteen zeros, of which the loop counts the last
				continue
			}
			if t == 0 {
				d.fail(at)
			}
			break
		}
		if k >= blockSize {
			d.fail(at)
			break
		}
		block[natural[k]%blockSize] = int16(signed(next, t))
		nonzero |= 1 << k
	}
	d.reader.at = at
	return nonzero
}

// decodeTokens is decodeAC for a draft. Each symbol is a token, so the coefficients need never
// be put in their places.
func (d *scanDecoder) decodeTokens(table *huffmanDecoder, block *draft) {
	at := d.reader.at
	ahead := d.reader.peek(at)
	count, last := uint(0), uint(0)
	for last < blockSize-1 {
		next := d.reader.peek(at)
		t := table.decode(ahead)
		// Rotating brings the next symbol to the top, and this one's number to the bottom.
		ahead = bits.RotateLeft64(next, int(t.total()))
		at += t.total()

		if t.size() == 0 && t.run() != maxRun {
			if t == 0 {
				d.fail(at)
			}
			break
		}
		mark := uint64(1) << (t.size() % 64)
		marked := mark | ahead&(mark-1)
		if marked >= uint64(len(coefficientTokens)) {
			d.err = errImpossible
			break
		}
		block.ac[count%blockSize] = coefficientTokens[marked] | token(t.run())
		count++
		last += t.run() + 1
	}
	d.reader.at = at

	// An odd encoder writes runs of sixteen zeros that lead to no coefficient.
	for count > 0 && block.ac[(count-1)%blockSize] == zerosToken {
		count--
		last -= maxRun + 1
	}
	if last >= blockSize {
		d.fail(at)
	}
	block.count, block.last = uint8(count), uint8(last)
}
