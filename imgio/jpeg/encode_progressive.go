// Frozen: see encode.go.

package jpeg

import "math/bits"

// An emptyRun is a run of blocks whose last coefficients bring nothing new. It
// is written as one symbol when it ends.
type emptyRun struct {
	table   *huffmanEncoder
	blocks  int
	longest int // that the table has a symbol for

	// The corrections of a refining scan wait here, since they follow that symbol.
	corrections    []bitString
	correctionBits uint
}

// maxWaitingBits is where libjpeg ends a run of its own accord. The standard
// leaves that open, and most progressive files come from libjpeg.
const maxWaitingBits = 937

// A bitString holds up to 63 bits, the last one lowest.
type bitString struct {
	bits   uint64
	length uint
}

func newEmptyRun(table *huffmanEncoder) emptyRun {
	r := emptyRun{table: table, longest: 1}
	for highestBit := range maxRun {
		if table[highestBit<<4].length > 0 {
			r.longest = 2<<highestBit - 1
		}
	}
	return r
}

// extendEmptyRun adds a block to the run, with its last corrections.
func (e *scanEncoder) extendEmptyRun(corrections bitString) {
	r := &e.empty
	r.blocks++
	if corrections.length > 0 {
		r.corrections = append(r.corrections, corrections)
		r.correctionBits += corrections.length
	}
	if r.blocks == r.longest || r.correctionBits > maxWaitingBits {
		e.endEmptyRun()
	}
}

// endEmptyRun writes the run, if there is one (section G.1.2.2).
func (e *scanEncoder) endEmptyRun() {
	r := &e.empty
	if r.blocks == 0 {
		return
	}
	highestBit := uint(bits.Len(uint(r.blocks))) - 1
	e.writeCode(r.table[highestBit<<4])
	e.write(uint64(r.blocks)-1<<highestBit, highestBit)
	for _, corrections := range r.corrections {
		e.writeString(corrections)
	}
	r.blocks = 0
	r.corrections = r.corrections[:0]
	r.correctionBits = 0
}

func (e *scanEncoder) writeString(s bitString) {
	const half = 32
	if s.length > half {
		e.write(s.bits>>half, s.length-half)
		s = bitString{bits: s.bits % (1 << half), length: half}
	}
	e.write(s.bits, s.length)
}

// inSpectrum returns the mask and the magnitudes of a block's coefficients that
// are not 0 and belong to the scan.
func (e *scanEncoder) inSpectrum(b *Block) (nonzero uint64, magnitudes []uint16) {
	nonzero = b.nonzero & e.spectrum()
	before := bits.OnesCount64(b.nonzero &^ bitsFrom(e.first))
	return nonzero, e.magnitudes(b)[before:][:bits.OnesCount64(nonzero)]
}

// encodeFirstAC writes the high bits of some AC coefficients.
func (e *scanEncoder) encodeFirstAC(table *huffmanEncoder, b *Block) {
	nonzero, magnitudes := e.inSpectrum(b)
	next := uint(e.first) // the first coefficient not yet written
	for _, magnitude := range magnitudes {
		k := uint(bits.TrailingZeros64(nonzero))
		nonzero &= nonzero - 1
		magnitude >>= e.shift % 16
		if magnitude == 0 {
			continue
		}

		if e.empty.blocks > 0 {
			e.endEmptyRun()
		}
		run := k - next
		for ; run > maxRun; run -= maxRun + 1 {
			e.writeCode(table[sixteenZeros])
		}
		e.write(table.withNumber(run, magnitude, b.negative>>(k%64)&1))
		next = k + 1
	}
	if next <= uint(e.last) {
		e.extendEmptyRun(bitString{})
	}
}

// refineAC writes one more bit of some AC coefficients. It is the mirror image
// of the decoder's refineAC, which explains the method.
func (e *scanEncoder) refineAC(table *huffmanEncoder, b *Block) {
	known, fresh, corrections := e.classify(b)
	ahead := e.spectrum() // the coefficients not yet passed

	// pass writes the corrections up to a coefficient, which is given as a mask.
	pass := func(target uint64) {
		passed := ahead & (target | (target - 1))
		count := uint(bits.OnesCount64(passed & known))
		corrections.length -= count
		e.writeString(bitString{bits: corrections.bits >> (corrections.length % 64), length: count})
		corrections.bits &= 1<<(corrections.length%64) - 1
		ahead &^= passed
	}

	if fresh != 0 {
		e.endEmptyRun()
	}
	for ; fresh != 0; fresh &= fresh - 1 {
		target := fresh & -fresh
		zeros := ahead &^ known & (target - 1)
		for bits.OnesCount64(zeros) > maxRun {
			for range maxRun {
				zeros &= zeros - 1
			}
			e.writeCode(table[sixteenZeros])
			pass(zeros & -zeros)
			zeros &= zeros - 1
		}
		negative := b.negative >> (bits.TrailingZeros64(target) % 64) & 1
		e.write(table.withNumber(uint(bits.OnesCount64(zeros)), 1, negative))
		pass(target)
	}
	if ahead != 0 {
		e.extendEmptyRun(corrections)
	}
}

// classify returns masks of the coefficients that earlier scans have shown not to
// be 0 and of those that this scan shows, and this scan's bit of each known one.
func (e *scanEncoder) classify(b *Block) (known, fresh uint64, corrections bitString) {
	nonzero, magnitudes := e.inSpectrum(b)
	for _, magnitude := range magnitudes {
		lowest := nonzero & -nonzero
		nonzero ^= lowest

		// These are 1 or 0. Branching on them would be mispredicted half the time.
		visible := uint64(magnitude) >> (e.shift % 64)
		isKnown := (1 - visible) >> 63
		bit := visible & 1

		known |= lowest & -isKnown
		fresh |= lowest & -(bit &^ isKnown)
		corrections.bits = corrections.bits<<isKnown | bit&isKnown
		corrections.length += uint(isKnown)
	}
	return known, fresh, corrections
}
