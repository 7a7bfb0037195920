package jpeg

import (
	"iter"
	"sync"
)

// A DC symbol is the size in bits of the number that follows it. An AC symbol has
// that size in its low half, and in its high half a run of zeros to skip first.
// An AC symbol of size 0 is one of these two, or in a progressive scan ends a run
// of several blocks (section F.1.2, section G.1.2.2).
const (
	endOfBlock   = 0x00
	sixteenZeros = 0xf0

	maxRun  = 15
	maxSize = 15
)

const (
	classDC = 0
	classAC = 1

	symbolCount   = 256
	maxCodeLength = 16
)

// A huffmanTable is a code as the file gives it: the symbols from the commonest
// to the rarest, and how many of them have a code of each length.
type huffmanTable struct {
	counts  [maxCodeLength]byte // of the lengths 1 to 16
	symbols []byte

	// A file may define many more tables than it uses, so these are built on demand.
	decoder      func() *huffmanDecoder
	encoder      func() *huffmanEncoder
	tokenEncoder func() *tokenEncoder
}

func newHuffmanTable(counts [maxCodeLength]byte, symbols []byte) *huffmanTable {
	t := &huffmanTable{counts: counts, symbols: symbols}
	t.decoder = sync.OnceValue(t.newDecoder)
	t.encoder = sync.OnceValue(t.newEncoder)
	t.tokenEncoder = sync.OnceValue(t.newTokenEncoder)
	return t
}

// A codeword is a symbol's bits.
type codeword struct {
	bits   uint32
	length uint8
}

// codes yields each symbol with its codeword. Codewords count upwards, and gain
// a 0 on the right at each step to a greater length (annex C).
func (t *huffmanTable) codes() iter.Seq2[byte, codeword] {
	return func(yield func(byte, codeword) bool) {
		symbols := t.symbols
		var next codeword
		for _, count := range t.counts {
			next = codeword{bits: next.bits << 1, length: next.length + 1}
			for _, symbol := range symbols[:count] {
				if !yield(symbol, next) {
					return
				}
				next.bits++
			}
			symbols = symbols[count:]
		}
	}
}

// suits reports whether a table exists, and is a sound code for a class.
func (t *huffmanTable) suits(class int) bool {
	if t == nil {
		return false
	}
	for symbol, code := range t.codes() {
		if code.bits>>code.length != 0 || class == classDC && symbol > maxSize {
			return false
		}
	}
	return true
}

// A huffmanEncoder holds each symbol's codeword. One without a code has no bits.
type huffmanEncoder [symbolCount]codeword

func (t *huffmanTable) newEncoder() *huffmanEncoder {
	e := new(huffmanEncoder)
	for symbol, code := range t.codes() {
		e[symbol] = code
	}
	return e
}

// quickBits is the length of the codes that one look in a table decodes. Longer
// ones are rare, and the tables of a scan should fit the nearest cache.
const quickBits = 10

// A huffmanDecoder finds the symbol whose code begins some bits.
type huffmanDecoder struct {
	quick [1 << quickBits]symbolInfo // by the next quickBits bits; zero for a longer code

	// Codes count upwards, so the longer ones lie together. They are found by the next 16 bits.
	long      []symbolInfo
	firstLong uint64 // the bits of long[0]
}

// A symbolInfo is a decoded symbol. The zero value stands for bits that are no code.
// Its four bytes come in one load. The next symbol waits for the total, which is therefore
// added ahead of time, and lies where it needs no shift.
type symbolInfo uint32

func (t symbolInfo) total() uint  { return uint(uint8(t)) }      // length + size
func (t symbolInfo) length() uint { return uint(uint8(t >> 8)) } // of the code
func (t symbolInfo) size() uint   { return uint(uint8(t >> 16)) }
func (t symbolInfo) run() uint    { return uint(t >> 24) }

func (t *huffmanTable) newDecoder() *huffmanDecoder {
	d := new(huffmanDecoder)
	for symbol, code := range t.codes() {
		run, size := nibbles(symbol)
		length := int(code.length)
		found := symbolInfo(run<<24 | size<<16 | length<<8 | (length + size))

		// The code may be followed by any bits at all.
		if code.length > quickBits {
			for range 1 << (maxCodeLength - code.length) {
				d.long = append(d.long, found)
			}
			continue
		}
		spare := quickBits - code.length
		for rest := range uint32(1) << spare {
			d.quick[code.bits<<spare|rest] = found
		}
		d.firstLong = uint64(code.bits+1) << (maxCodeLength - code.length)
	}
	return d
}

// decode takes the next bits at the top of a word.
func (d *huffmanDecoder) decode(next uint64) symbolInfo {
	if t := d.quick[next>>(64-quickBits)]; t != 0 {
		return t
	}
	if i := next>>(64-maxCodeLength) - d.firstLong; i < uint64(len(d.long)) {
		return d.long[i]
	}
	return 0
}
