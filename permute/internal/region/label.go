// Frozen: this file defines the label of "Sealed regions" in docs/format.md.

package region

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"iter"

	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// marker begins every sealed group. It fills four pixels.
const marker = "scramble-rgn"

// The formats in which labels are written.
const (
	partVersion  = 3 // for a part of a picture
	wholeVersion = 4 // for all of one
)

// A label is what a sealed group says of itself, in the clear. Nothing in it is computed
// from what the group hides, but for a coarse class of its size.
type label struct {
	labelHead
	shape      group      // with its corner at the origin
	coarseness coarseness // only for a whole picture
}

type labelHead struct {
	Marker   [len(marker)]byte
	Width    uint32 // of the first rectangle, which a reader needs to get past its first row
	Version  uint8
	Salt     header.Salt
	Check    [8]byte // of the key
	Number   uint8   // of the group in its picture, from 0
	Last     uint8   // the highest such number
	LastRect uint8   // one less than the number of rectangles
	Spill    uint32  // how many bytes found no room, and are in the header
}

type packedRect struct{ Left, Top, Right, Bottom int32 }

var be = binary.BigEndian

const (
	crcSize      = 4
	longestLabel = 64 + 16*rects.Most
)

func keyCheck(key permute.Key) [8]byte {
	secret := key.Subkey("label")
	return [8]byte(secret[:])
}

func (l label) pack() []byte {
	l.Marker = [len(marker)]byte([]byte(marker))
	l.Width = uint32(l.shape[0].Dx())
	l.LastRect = uint8(len(l.shape) - 1)

	// Append fails only for a type of no fixed size.
	packed, _ := binary.Append(nil, be, l.labelHead)
	for _, r := range l.shape {
		packed, _ = binary.Append(packed, be, packedRect{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)})
	}
	packed = be.AppendUint32(packed, crc32.ChecksumIEEE(packed))
	if l.isWhole() { // It follows the CRC, so that an earlier release can read the rest, and its version.
		packed = append(packed, byte(l.coarseness))
	}
	return packed
}

func (l label) isWhole() bool { return l.Version == wholeVersion }

// holders yields the cells that hold the bytes of the label's group, in their order.
func (l label) holders(s surface, g group) iter.Seq[image.Point] {
	if l.isWhole() {
		return l.coarseness.holders(g[0], s.labelCells())
	}
	return g.cells()
}

// unpackLabel reads a label from the start of some bytes, and returns its size. That is 0 if there is none.
func unpackLabel(data []byte) (l label, size int) {
	size, err := binary.Decode(data, be, &l.labelHead)
	if err != nil || string(l.Marker[:]) != marker || l.Number > l.Last {
		return label{}, 0
	}
	packed := make([]packedRect, int(l.LastRect)+1)
	n, err := binary.Decode(data[size:], be, packed)
	size += n
	if err != nil || len(data) < size+crcSize || be.Uint32(data[size:]) != crc32.ChecksumIEEE(data[:size]) {
		return label{}, 0
	}
	for _, p := range packed {
		r := image.Rectangle{Min: image.Pt(int(p.Left), int(p.Top)), Max: image.Pt(int(p.Right), int(p.Bottom))}
		const farthest = 1 << 29 // so that moving it overflows no int
		if r.Empty() || !r.In(image.Rect(-farthest, -farthest, farthest, farthest)) {
			return label{}, 0
		}
		l.shape = append(l.shape, r)
	}
	size += crcSize
	if !l.isWhole() {
		return l, size
	}
	if len(l.shape) > 1 || len(data) == size || data[size] > mostCoarseness {
		return label{}, 0
	}
	l.coarseness = coarseness(data[size])
	return l, size + 1
}
