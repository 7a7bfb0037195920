package tiff

import (
	"bufio"
	"errors"
	"io"
)

// The codes of TIFF's LZW (section 13). One below lzwClear stands for that byte,
// and one above lzwEnd for an entry in the table.
const (
	lzwClear = 256
	lzwEnd   = 257
	lzwNone  = -1

	lzwMinWidth = 9 // bits in a code
	lzwMaxWidth = 12
	lzwCodes    = 1 << lzwMaxWidth
)

var errLZWCode = errors.New("an LZW code is not in its table")

// An lzwReader decodes TIFF's LZW. The one in x/image cannot be reset, and a new
// one for each strip of a photo leaves as much garbage as the photo has pixels.
type lzwReader struct {
	source   *bufio.Reader
	bits     uint32 // its lowest bitCount bits are read and not yet used
	bitCount int
	width    int

	// Each entry is the text of an earlier code and one more byte.
	table    [lzwCodes]lzwEntry
	free     int // the code of the next entry
	previous int // the code before this one, or lzwNone after a clearing

	text   [lzwCodes]byte // ends with the text of the previous code
	first  byte           // that text's first byte
	unread []byte         // what Read has not yet returned of it
}

type lzwEntry struct {
	prefix uint16
	last   byte
}

func (r *lzwReader) reset(source *bufio.Reader) {
	r.source = source
	r.bitCount = 0
	r.unread = nil
	r.clearTable()
}

func (r *lzwReader) clearTable() {
	r.width = lzwMinWidth
	r.free = lzwEnd + 1
	r.previous = lzwNone
}

func (r *lzwReader) Read(dst []byte) (int, error) {
	n := copy(dst, r.unread)
	r.unread = r.unread[n:]
	for n < len(dst) {
		code, err := r.readCode()
		switch {
		case err != nil:
			return n, err
		case code == lzwEnd:
			return n, io.EOF
		case code == lzwClear:
			r.clearTable()
		case code > r.free, code == r.free && r.previous == lzwNone:
			return n, errLZWCode
		default:
			text := r.expand(code)
			copied := copy(dst[n:], text)
			n += copied
			if copied < len(text) {
				r.unread = text[copied:]
			}
		}
	}
	return n, nil
}

func (r *lzwReader) readCode() (int, error) {
	for r.bitCount < r.width {
		b, err := r.source.ReadByte()
		if err != nil {
			return 0, err
		}
		r.bits = r.bits<<8 | uint32(b)
		r.bitCount += 8
	}
	r.bitCount -= r.width
	mask := uint32(1)<<r.width - 1
	return int(r.bits >> r.bitCount & mask), nil
}

// expand returns a code's text, and adds the entry that the code completes: the
// previous text with the first byte of this one.
func (r *lzwReader) expand(code int) []byte {
	if code == r.free {
		// The code names that very entry, so both texts begin with the same byte.
		r.table[code] = lzwEntry{prefix: uint16(r.previous), last: r.first}
	}
	start := len(r.text) - 1
	rest := code
	for rest > lzwEnd {
		entry := r.table[rest]
		r.text[start] = entry.last
		start--
		rest = int(entry.prefix)
	}
	r.first = byte(rest)
	r.text[start] = r.first

	if r.previous != lzwNone && r.free < lzwCodes {
		r.table[r.free] = lzwEntry{prefix: uint16(r.previous), last: r.first}
		r.free++
	}
	// TIFF widens its codes one entry earlier than GIF does.
	if r.free+1 == 1<<r.width && r.width < lzwMaxWidth {
		r.width++
	}
	r.previous = code
	return r.text[start:]
}
