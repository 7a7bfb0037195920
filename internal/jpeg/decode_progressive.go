package jpeg

import "math/bits"

// readEmptyRun reads how many blocks a symbol of size 0 ends, this one among them.
// The symbol gives the highest bit of that number, and the lower ones follow it
// (section G.1.2.2).
func (d *scanDecoder) readEmptyRun(t symbolInfo) int {
	if t == 0 {
		d.fail(d.reader.at)
	}
	return 1<<t.run() + int(d.reader.take(t.run()))
}

// decodeFirstAC reads the high bits of some AC coefficients, and returns a mask
// of those that are not 0.
func (d *scanDecoder) decodeFirstAC(table *huffmanDecoder, block *denseBlock) (nonzero uint64) {
	if d.emptyRun > 0 {
		d.emptyRun--
		return 0
	}
	at := d.reader.at
	for k := uint(d.first); k <= uint(d.last); k++ {
		next := d.reader.peek(at)
		t := table.decode(next)
		at += t.total()
		k += t.run()

		if t.size() == 0 {
			if t.run() == maxRun {
				continue
			}
			d.reader.at = at
			d.emptyRun = d.readEmptyRun(t) - 1
			return nonzero
		}
		if k > uint(d.last) || t.size()+d.shift > maxSize {
			d.fail(at)
			break
		}
		block[natural[k%blockSize]%blockSize] = int16(signed(next, t) << (d.shift % 32))
		nonzero |= 1 << (k % blockSize)
	}
	d.reader.at = at
	return nonzero
}

// refineAC reads one more bit of some AC coefficients (section G.1.2.3). It takes
// the mask of those that are not 0 so far, and returns that of the new ones.
//
// A symbol says how many coefficients that are still 0 to skip, and the next such
// one becomes 1 or -1. Each older coefficient on the way there then has one bare
// bit, its correction. Masks let the decoder jump from symbol to symbol, so the
// corrections are gathered as they come, and applied in one go.
func (d *scanDecoder) refineAC(table *huffmanDecoder, block *denseBlock, known uint64) (fresh uint64) {
	ahead := d.spectrum() // the coefficients not yet passed
	known &= ahead
	var corrections uint64 // the last one in the lowest bit

	for d.emptyRun == 0 && ahead != 0 {
		next := d.reader.peek(d.reader.at)
		t := table.decode(next)
		d.reader.at += t.total()
		if t.size() == 0 && t.run() != maxRun {
			d.emptyRun = d.readEmptyRun(t)
			break
		}

		zeros := ahead &^ known
		for range t.run() {
			zeros &= zeros - 1
		}
		target := zeros & -zeros // the lowest bit, or none
		if t.size() > 1 || t.size() == 1 && target == 0 {
			d.fail(d.reader.at)
			return fresh
		}
		if t.size() == 1 {
			block[natural[bits.TrailingZeros64(target)%blockSize]%blockSize] = int16(signed(next, t) << (d.shift % 32))
			fresh |= target
		}

		passed := ahead & (target | (target - 1))
		corrections = d.appendBits(corrections, bits.OnesCount64(passed&known))
		ahead &^= passed
	}
	if d.emptyRun > 0 {
		corrections = d.appendBits(corrections, bits.OnesCount64(ahead&known))
		d.emptyRun--
	}

	// A correction of 1 moves a coefficient away from 0.
	corrections <<= 64 - uint(bits.OnesCount64(known))
	for ; corrections != 0; corrections <<= 1 {
		coefficient := &block[natural[bits.TrailingZeros64(known)%blockSize]%blockSize]
		step := int16(corrections >> 63 << (d.shift % 64))
		negative := *coefficient >> 15
		*coefficient += (step ^ negative) - negative
		known &= known - 1
	}
	return fresh
}

// appendBits reads up to 63 bits onto the low end of a word.
func (d *scanDecoder) appendBits(word uint64, count int) uint64 {
	const half = 32
	n := uint(count)
	if n > half {
		word = word<<half | d.reader.take(half)
		n -= half
	}
	return word<<(n%64) | d.reader.take(n)
}
