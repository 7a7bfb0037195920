// Package raw has the small steps on bytes that every format takes.
package raw

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/color"
	"io"
	"math"
	"slices"

	"example.com/scramble/internal/fault"
)

// Uint32s returns the values in four bytes each, high byte first.
func Uint32s(values ...uint32) []byte {
	var out []byte
	for _, v := range values {
		out = binary.BigEndian.AppendUint32(out, v)
	}
	return out
}

// Resized returns n bytes of any value, in buf's memory if it has room.
func Resized(buf []byte, n int) []byte {
	return slices.Grow(buf[:0], n)[:n]
}

// CeilDiv returns how many parts of a size it takes to cover n, which is positive.
func CeilDiv(n, size int) int { return (n-1)/size + 1 }

// ReadAt returns n bytes of a file. It allocates them only if the file has them.
func ReadAt(file *io.SectionReader, offset, n int64) ([]byte, error) {
	if n > file.Size()-offset || n > math.MaxInt {
		return nil, fault.ErrTruncated
	}
	data := make([]byte, n)
	_, err := io.ReadFull(io.NewSectionReader(file, offset, n), data)
	return data, err
}

// A Span is some bytes of a file.
type Span struct{ Start, Size int64 }

// End returns the offset after the last byte.
func (s Span) End() int64 { return s.Start + s.Size }

// PieceSize is about how many bytes of a file are read or written at a time.
const PieceSize = 64 << 10

// Fill reads len(dst) bytes. If the file ends first, it is truncated.
func Fill(dst []byte, r io.Reader) error {
	_, err := io.ReadFull(r, dst)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.ErrTruncated
	}
	return err
}

// IsPadding tells zeros, white space and DOS's mark for the end of a file, which say nothing.
func IsPadding(data []byte) bool {
	return len(bytes.TrimLeft(data, "\x00\x1a \t\n\v\f\r")) == 0
}

// Matches reports whether data begins with pattern, in which ? is any byte.
func Matches(data []byte, pattern string) bool {
	if len(data) < len(pattern) {
		return false
	}
	for i := range len(pattern) {
		if pattern[i] != '?' && pattern[i] != data[i] {
			return false
		}
	}
	return true
}

// Padded appends zeros to data until its length is a multiple of size.
func Padded(data []byte, size int) []byte {
	for len(data)%size != 0 {
		data = append(data, 0)
	}
	return data
}

// Unpack spreads samples of 1, 2, 4 or 8 bits, the first in the high bits, over
// a byte each.
func Unpack(dst, src []byte, depth int) {
	mask := byte(1<<depth - 1)
	for i := range dst {
		bit := i * depth
		shift := 8 - depth - bit%8
		dst[i] = (src[bit/8] >> shift) & mask
	}
}

// Pack is the inverse of Unpack. It copies samples of 8 or 16 bits as they are.
func Pack(dst, src []byte, depth int) {
	if depth >= 8 {
		copy(dst, src)
		return
	}
	clear(dst)
	for i, v := range src {
		bit := i * depth
		shift := 8 - depth - bit%8
		dst[bit/8] |= v << shift
	}
}

// SwapBytes changes the byte order of 16-bit samples.
func SwapBytes(pix []byte) {
	for i := 0; i+1 < len(pix); i += 2 {
		pix[i], pix[i+1] = pix[i+1], pix[i]
	}
}

// Palette reads opaque colours of three bytes each: red, green and blue.
func Palette(table []byte) []color.NRGBA {
	var palette []color.NRGBA
	for ; len(table) >= 3; table = table[3:] {
		palette = append(palette, color.NRGBA{R: table[0], G: table[1], B: table[2], A: math.MaxUint8})
	}
	return palette
}

// Table is the inverse of Palette.
func Table(palette []color.NRGBA) []byte {
	var table []byte
	for _, c := range palette {
		table = append(table, c.R, c.G, c.B)
	}
	return table
}
