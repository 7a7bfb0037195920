// Frozen: this file defines "The label" of docs/format.md.

package mosaic

import (
	"encoding/binary"
	"hash/crc32"
	"image"

	"example.com/scramble/permute/internal/header"
)

// A label has one of two sizes in bytes. Format 2 has the short one, which lacks the space and the salt.
const (
	shortLabel = 16
	longLabel  = 32

	// The fields of a label, by their offsets. The version comes first, and a check and a CRC last.
	widthAt  = 1
	heightAt = 4
	cellsAt  = 7
	spaceAt  = 8
	saltAt   = 9
	crcSize  = 4

	// MaxSide is the longest side that a label can state.
	MaxSide = 1<<24 - 1
)

// A Label says how to restore a mosaic.
type Label struct {
	Short   bool
	Version int
	Size    image.Point // of the picture
	Cells   int         // from 1 to 256
	Space   int         // of the picture's colours: 0, or a place in spaces from 1
	Salt    header.Salt
	Check   string // of the key
}

func (l Label) size() int {
	if l.Short {
		return shortLabel
	}
	return longLabel
}

// checkSize returns how many bytes are left for the check.
func (l Label) checkSize() int { return l.size() - len(l.Fields()) - crcSize }

// Fields returns the bytes that the keyed check covers.
func (l Label) Fields() []byte {
	threeBytes := func(n int) []byte { return []byte{byte(n >> 16), byte(n >> 8), byte(n)} }
	fields := []byte{byte(l.Version)}
	fields = append(fields, threeBytes(l.Size.X)...)
	fields = append(fields, threeBytes(l.Size.Y)...)
	fields = append(fields, byte(l.Cells-1))
	if l.Short {
		return fields
	}
	fields = append(fields, byte(l.Space))
	return append(fields, l.Salt[:]...)
}

// packedLabel is a label as it is drawn, the highest bit of each byte first.
type packedLabel []byte

func (l Label) pack() packedLabel {
	packed := append(l.Fields(), l.Check...)
	return binary.BigEndian.AppendUint32(packed, crc32.ChecksumIEEE(packed))
}

// isSound reports whether the CRC is right.
func (p packedLabel) isSound() bool {
	crcAt := len(p) - crcSize
	return crc32.ChecksumIEEE(p[:crcAt]) == binary.BigEndian.Uint32(p[crcAt:])
}

func (p packedLabel) unpack() Label {
	threeBytes := func(at int) int { return int(p[at])<<16 | int(p[at+1])<<8 | int(p[at+2]) }
	l := Label{
		Short:   len(p) == shortLabel,
		Version: int(p[0]),
		Size:    image.Pt(threeBytes(widthAt), threeBytes(heightAt)),
		Cells:   int(p[cellsAt]) + 1,
	}
	if !l.Short {
		l.Space = int(p[spaceAt])
		l.Salt = header.Salt(p[saltAt:])
	}
	l.Check = string(p[len(l.Fields()) : len(p)-crcSize])
	return l
}

func (p packedLabel) bit(i int) bool { return p[i/8]&(0x80>>(i%8)) != 0 }

func (p packedLabel) flip(i int) { p[i/8] ^= 0x80 >> (i % 8) }

// A side is where a strip lies.
type side int

const (
	top side = iota
	bottom
)

// bitAt returns which bit of the label a square holds. Rows count from the
// mosaic's edge. The bottom strip is half a row ahead, so that something laid over
// one end of both strips does not cover the same bits twice.
func (s side) bitAt(column, row, squares int) int {
	if s == bottom {
		column = (column + squares/2) % squares
	}
	return (row-chequerRows)*squares + column
}

// isWhite tells the colour of a square.
func (p packedLabel) isWhite(s side, column, row, squares int) bool {
	if row < chequerRows {
		return (column+row)%2 == 1
	}
	return p.bit(s.bitAt(column, row, squares))
}
