package jpeg

import "bytes"

const (
	// windowSize is how many bytes a reader or writer holds without their stuffing.
	// It is a power of two, so that a mask can stand in for a check of bounds.
	windowSize = 1 << 13

	// blockRoom is more bytes than any one block can take.
	blockRoom = 512

	wordSize = 8
)

// A bitReader reads one interval of coded data.
//
// In the file every byte 0xff is followed by a stuffed 0. Taking those out ahead
// of time, a window at a time, makes reading a matter of a load and a shift. The
// caller asks for room once for each block, and then reads with no further check.
type bitReader struct {
	unread []byte // of the interval, still stuffed
	window [windowSize + wordSize]byte
	filled int  // bytes in the window
	at     uint // the next bit
	limit  uint // past this bit, a whole block may not be in the window
}

func (r *bitReader) begin(interval []byte) {
	r.unread = interval
	r.filled = 0
	r.at = 0
	r.refill()
}

// peek returns at least 57 bits from a position on, at the top of a word.
func (r *bitReader) peek(at uint) uint64 {
	i := at / 8 % windowSize
	return be.Uint64(r.window[i:i+wordSize]) << (at % 8)
}

// take reads up to 57 bits.
func (r *bitReader) take(n uint) uint64 {
	bits := r.peek(r.at) >> (64 - n)
	r.at += n
	return bits
}

// overran reports whether more bits were read than the interval has.
func (r *bitReader) overran() bool { return r.at > 8*uint(r.filled) }

// nearEnd reports whether the longest code would reach past the interval.
func (r *bitReader) nearEnd() bool { return r.at+maxCodeLength > 8*uint(r.filled) }

// makeRoom readies the next block. It returns false if the last one overran.
func (r *bitReader) makeRoom() bool { return r.at <= r.limit || r.refill() }

func (r *bitReader) refill() bool {
	if r.overran() {
		return false
	}
	r.filled = copy(r.window[:], r.window[r.at/8:r.filled])
	r.at %= 8

	const capacity = windowSize - blockRoom
	for r.filled < capacity && len(r.unread) > 0 {
		run := r.unread[:min(len(r.unread), capacity-r.filled)]
		prefixAt := bytes.IndexByte(run, markerPrefix)
		if prefixAt >= 0 {
			run = run[:prefixAt+1]
		}
		r.filled += copy(r.window[r.filled:], run)
		r.unread = r.unread[len(run):]

		// An interval holds no marker, so the next 0 is this byte's stuffing.
		if prefixAt >= 0 {
			_, r.unread, _ = bytes.Cut(r.unread, []byte{stuffed})
		}
	}

	r.limit = 8 * uint(r.filled)
	if len(r.unread) > 0 {
		r.limit -= 8 * blockRoom
	}
	return true
}

// signed returns the number that follows a symbol's code, given the bits from the
// code on. Its size must not be 0. A number whose first bit is 0 is negative, and
// is stored as the complement of its magnitude (section F.2.2.1).
func signed(next uint64, t symbolInfo) int32 {
	number := next << (t.length() % 64)
	negative := ^uint64(int64(number) >> 63) // all ones, or all zeros
	magnitude := (number ^ negative) >> ((64 - t.size()) % 64)
	return int32((magnitude ^ negative) - negative)
}
