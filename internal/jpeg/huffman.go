package jpeg

import (
	"iter"
	"slices"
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

	// The longer codes in order, each with its bits moved to the top of 16.
	longStarts  []uint32
	longSymbols []symbolInfo
}

// A symbolInfo is a decoded symbol. The zero value stands for bits that are no code.
type symbolInfo struct {
	length uint8 // of the code
	run    uint8
	size   uint8
	total  uint8 // length + size: adding ahead of time shortens the decoder's critical path
}

func (t *huffmanTable) newDecoder() *huffmanDecoder {
	d := new(huffmanDecoder)
	for symbol, code := range t.codes() {
		found := symbolInfo{length: code.length, run: symbol >> 4, size: symbol & 0x0f}
		found.total = found.length + found.size
		if code.length > quickBits {
			d.longStarts = append(d.longStarts, code.bits<<(maxCodeLength-code.length))
			d.longSymbols = append(d.longSymbols, found)
			continue
		}
		// The code may be followed by any bits at all.
		spare := quickBits - code.length
		for rest := range uint32(1) << spare {
			d.quick[code.bits<<spare|rest] = found
		}
	}
	return d
}

// decode takes the next bits at the top of a word.
func (d *huffmanDecoder) decode(next uint64) symbolInfo {
	if t := d.quick[next>>(64-quickBits)]; t.length != 0 {
		return t
	}
	return d.decodeLong(next)
}

func (d *huffmanDecoder) decodeLong(next uint64) symbolInfo {
	// Codes count upwards, so only the last one that is not above the bits can match.
	bits := uint32(next >> (64 - maxCodeLength))
	above, _ := slices.BinarySearch(d.longStarts, bits+1)
	if above == 0 {
		return symbolInfo{}
	}
	t := d.longSymbols[above-1]
	if (bits^d.longStarts[above-1])>>(maxCodeLength-t.length) != 0 {
		return symbolInfo{}
	}
	return t
}
