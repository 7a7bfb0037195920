// Frozen: the checksum and the recipe are defined on tokens (docs/format.md, "Tokens").

package jpeg

import "math/bits"

// A token is one step through a block's AC coefficients in zigzag order, as a
// sequential scan takes it: a run of up to 15 zeros, and then one coefficient.
// Most coefficients are 0, so tokens are far fewer.
//
//	bits 15 to 5: the magnitude;  bit 4: set for a negative;  bits 3 to 0: the run
//
// A magnitude of 0 comes in two tokens only, and never with a sign. Common tokens
// are small numbers, so the used part of a table of all tokens stays in the cache.
type token uint16

const (
	endToken   token = 0      // all the rest are zeros
	zerosToken token = maxRun // sixteen zeros, with more to come

	signBit        = 1 << 4
	magnitudeShift = 5
	tokenValues    = 1 << 16

	// Real samples give coefficients of up to 1023.
	maxMagnitude = tokenValues>>magnitudeShift - 1
)

func (t token) run() uint       { return uint(t % signBit) }
func (t token) magnitude() uint { return uint(t >> magnitudeShift) }

// tokenOf returns a coefficient as a token with no run, and its magnitude, which
// is too large for a token if it is above maxMagnitude.
func tokenOf(value int16) (token, uint16) {
	sign := value >> 15 // -1 or 0
	magnitude := uint16((value ^ sign) - sign)
	return token(magnitude<<magnitudeShift) | token(sign)&signBit, magnitude
}

// A number is a coefficient as it follows its Huffman code: its bits, and in the
// low four bits their count. A negative one is the complement of its magnitude
// (section F.1.2.1).
type number uint32

func numberOf(magnitude uint, negative bool) number {
	size := bits.Len(magnitude)
	if negative {
		magnitude ^= 1<<size - 1
	}
	return number(magnitude<<4) | number(size)
}

func (n number) size() uint   { return uint(n % 16) }
func (n number) bits() uint64 { return uint64(n >> 4) }

// numbers holds numberOf for each sign and magnitude. Looking it up is quicker
// than counting bits.
var numbers = func() (table [tokenValues / signBit]uint16) {
	for i := range table {
		t := token(i * signBit)
		table[i] = uint16(numberOf(t.magnitude(), t&signBit != 0))
	}
	return table
}()

func (t token) number() number { return number(numbers[t/signBit]) }

// symbol returns what the Huffman code stands for.
func (t token) symbol() byte { return byte(t.run()<<4 | t.number().size()) }

// coefficientTokens undoes numberOf. It holds the token, with no run, of each number's bits
// behind a 1 that marks their count.
var coefficientTokens = func() (table [len(numbers)]token) {
	table[1] = endToken // no bits at all
	for t := 1 << magnitudeShift; t < tokenValues; t += signBit {
		n := token(t).number()
		table[1<<n.size()|n.bits()] = token(t)
	}
	return table
}()
