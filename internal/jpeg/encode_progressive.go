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

// encodeFirstAC writes the high bits of some AC coefficients.
func (e *scanEncoder) encodeFirstAC(table *huffmanEncoder, ac []token) {
	// First pick out the coefficients whose high bits are not all 0. Each is stored
	// and then perhaps kept, since a branch would be mispredicted half the time.
	picked := &e.picked
	first, last, shift := uint(e.first), uint(e.last), e.shift%16
	var k, count uint
	for _, t := range ac {
		k += t.run() + 1
		if k > last {
			break
		}
		high := t.magnitude() >> shift
		picked[count%blockSize] = placedToken{place: uint8(k), token: t&signBit | token(high<<magnitudeShift)}
		isInScan := (first - 1 - k) >> (bits.UintSize - 1)
		isVisible := -high >> (bits.UintSize - 1)
		count += isInScan & isVisible
	}

	if count > 0 {
		e.endEmptyRun()
	}
	next := first // the first coefficient not yet written
	for _, p := range picked[:count] {
		run := uint(p.place) - next
		for ; run > maxRun; run -= maxRun + 1 {
			e.writeCode(table[sixteenZeros])
		}
		e.write(table.withNumber(run, p.token.number()))
		next = uint(p.place) + 1
	}
	if next <= last {
		e.extendEmptyRun(bitString{})
	}
}

// A placedToken has its place in zigzag order, and no run.
type placedToken struct {
	token token
	place uint8
	known uint8 // in a refining scan, how many corrections come before it
}

// refineAC writes one more bit of some AC coefficients. It is the mirror image
// of the decoder's refineAC, which explains the method.
func (e *scanEncoder) refineAC(table *huffmanEncoder, ac []token) {
	const roomAfterSymbol = 32 // bits that one write can take beside a code and a sign
	known, corrections, fresh := e.sortForRefining(ac)
	if len(fresh) > 0 {
		e.endEmptyRun()
	}

	next := uint(e.first) // the first coefficient not yet passed
	written := uint(0)    // corrections
	for _, p := range fresh {
		place := uint(p.place)
		zeros := place - next - (uint(p.known) - written)
		for ; zeros > maxRun; zeros -= maxRun + 1 {
			passed := sixteenthZero(known, next) + 1 - next
			e.writeCode(table[sixteenZeros])
			e.writeString(corrections.cut(passed - (maxRun + 1)))
			written += passed - (maxRun + 1)
			next += passed
		}
		coded, length := table.withNumber(zeros, p.token.number())
		if passed := corrections.cut(uint(p.known) - written); passed.length <= roomAfterSymbol {
			e.write(coded<<(passed.length%64)|passed.bits, length+passed.length)
		} else {
			e.write(coded, length)
			e.writeString(passed)
		}
		written = uint(p.known)
		next = place + 1
	}
	if next <= uint(e.last) {
		e.extendEmptyRun(corrections)
	}
}

// sortForRefining returns a mask of the coefficients that earlier scans have
// shown, their corrections, and the coefficients that this scan shows for the
// first time. Like the first loop of encodeFirstAC, it has no branch on which is which.
func (e *scanEncoder) sortForRefining(ac []token) (known uint64, corrections bitString, fresh []placedToken) {
	picked := &e.picked
	first, last, shift := uint(e.first), uint(e.last), e.shift%16
	var k, count uint
	for _, t := range ac {
		k += t.run() + 1
		if k > last {
			break
		}
		if k < first {
			continue
		}
		high := uint64(t.magnitude() >> shift)
		isKnown := (1 - high) >> 63
		picked[count%blockSize] = placedToken{
			token: t&signBit | 1<<magnitudeShift,
			place: uint8(k),
			known: uint8(corrections.length),
		}
		count += uint(high & 1 &^ isKnown)

		known |= isKnown << (k % 64)
		corrections.bits += (corrections.bits + high&1) & -isKnown // doubles it, and adds the bit
		corrections.length += uint(isKnown)
	}
	return known, corrections, picked[:count]
}

// sixteenthZero returns the place of the sixteenth coefficient, from next on, that
// is not among the known ones.
func sixteenthZero(known uint64, next uint) uint {
	zeros := bitsFrom(int(next)) &^ known
	for range maxRun {
		zeros &= zeros - 1
	}
	return uint(bits.TrailingZeros64(zeros))
}

// cut removes the first n bits and returns them.
func (s *bitString) cut(n uint) bitString {
	s.length -= n
	head := bitString{bits: s.bits >> (s.length % 64), length: n}
	s.bits &= 1<<(s.length%64) - 1
	return head
}
