// Frozen: this file defines how "Sealed regions" in docs/format.md are encrypted.

package region

import (
	"bytes"
	"image"
	"iter"
	"math/bits"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// A surface is a picture as a grid of cells that can hold bytes: its pixels, or a JPEG's MCUs.
type surface interface {
	size() image.Point

	// cutOut returns an image file of what a group holds, and paste puts that back. A plain
	// file is the picture as it is, and needs no step of cutOut's undone.
	cutOut(group) ([]byte, error)
	paste(g group, file []byte, isPlain bool) error

	// room returns how many bytes to write to some cells that are wanted to hold some number.
	// It may be fewer. It tells next to nothing of the number.
	room(cells iter.Seq[image.Point], wanted int) int
	write(cells iter.Seq[image.Point], data []byte)

	// read returns the bytes in some cells, at least as far as they are as write left
	// them, and whether they all are.
	read(cells iter.Seq[image.Point]) (data []byte, whole bool)

	// marks yields the cells at which the marker may begin.
	marks() iter.Seq[image.Point]

	// still returns the first frame, which has the labels.
	still() surface

	// labelCells returns a number of cells that can hold the label of a whole picture.
	labelCells() int
}

// A box is a sealed group, and where it lies.
type box struct {
	label
	corner image.Point
	spill  []byte
}

const (
	lengthSize   = 4       // of the number that says where the padding begins
	aeadOverhead = 12 + 16 // a nonce and a tag
	aeadPurpose  = "region"
)

// sealAll encrypts what some rectangles of cells hold, and writes the result over them.
func sealAll(s surface, list rects.List, key permute.Key, salt header.Salt) ([]box, error) {
	var boxes []box
	groups := groupsOf(list)
	for number, g := range groups {
		file, err := s.cutOut(g)
		if err != nil {
			return nil, err
		}
		b := newBox(g, partVersion, key, salt)
		b.Number, b.Last = uint8(number), uint8(len(groups)-1)
		b.seal(s, key, file, s.room(g.cells(), b.sealedSize(file)))
		boxes = append(boxes, b)
	}
	return boxes, nil
}

func newBox(g group, version uint8, key permute.Key, salt header.Salt) box {
	head := labelHead{Version: version, Salt: salt, Check: keyCheck(key)}
	return box{label: label{labelHead: head, shape: g.at(image.Point{})}, corner: g.corner()}
}

func (b box) group() group { return b.shape.at(b.corner) }

// sealedSize returns how many bytes the box needs for some content, before it is padded.
func (b box) sealedSize(content []byte) int {
	return len(b.pack()) + aeadOverhead + lengthSize + len(content)
}

// seal writes so many bytes to the box's cells, and keeps the rest as its spill.
func (b *box) seal(s surface, key permute.Key, content []byte, room int) {
	if wanted := b.sealedSize(content); wanted > room {
		b.Spill = uint32(paddedSpill(wanted-room, room))
	}
	plain := make([]byte, room+int(b.Spill)-len(b.pack())-aeadOverhead)
	be.PutUint32(plain, uint32(len(content)))
	copy(plain[lengthSize:], content)

	sealed := header.AEAD(key, aeadPurpose).Seal(b.pack(), nil, plain, b.pack())
	s.write(b.holders(s, b.group()), sealed[:room])
	b.spill = sealed[room:]
}

// paddedSpill rounds up to a power of two, and far enough that a region has only a few classes of size.
func paddedSpill(size, room int) int {
	const least = 1024
	size = max(size, least, room/8)
	return 1 << bits.Len(uint(size-1))
}

// unseal returns what a box hides, if it is as it was written.
func (b box) unseal(s surface, key permute.Key) (content []byte, ok bool) {
	g := b.group()
	if !rects.List(g).Within(s.size()) {
		return nil, false
	}
	data, whole := s.read(b.holders(s, g))
	sealed, isLabelled := bytes.CutPrefix(append(data, b.spill...), b.pack())
	if !whole || !isLabelled {
		return nil, false
	}
	plain, err := header.AEAD(key, aeadPurpose).Open(nil, nil, sealed, b.pack())
	if err != nil || len(plain) < lengthSize {
		return nil, false
	}
	length, padded := be.Uint32(plain), plain[lengthSize:]
	if int64(length) > int64(len(padded)) {
		return nil, false
	}
	return padded[:length], true
}

// paste puts back what unseal has returned.
func (b box) paste(s surface, content []byte) error {
	if !b.isWhole() {
		return s.paste(b.group(), content, false)
	}
	if len(content) == 0 {
		return errMisfit
	}
	return s.paste(b.group(), content[1:], true)
}

// These are the hidden records of a picture with sealed regions.
const (
	boxRecord     = "SEAL" // a box's corner, its label and its spill
	paddingRecord = "PADS" // zeros
)

// withBoxes adds the records for some boxes, and pads the whole. The size of a thumbnail, or of
// a JPEG's recipe, would otherwise tell something of what the regions held.
func withBoxes(hidden header.Records, boxes []box) header.Records {
	for _, b := range boxes {
		corner := be.AppendUint32(be.AppendUint32(nil, uint32(b.corner.X)), uint32(b.corner.Y))
		hidden = append(hidden, imgio.Chunk{Type: boxRecord, Data: slices.Concat(corner, b.pack(), b.spill)})
	}
	// There are four sizes to each doubling, since a phone's video may be among the records.
	const leastStep = 1024
	size := hidden.Size()
	step := max(leastStep, 1<<bits.Len(uint(size))/8)
	return append(hidden, imgio.Chunk{Type: paddingRecord, Data: make([]byte, step-size%step)})
}

// cutBoxes undoes withBoxes.
func cutBoxes(hidden header.Records) (boxes []box, others header.Records) {
	const cornerSize = 8
	records, others := hidden.Cut(boxRecord)
	for _, record := range records {
		if l, size := unpackLabel(record[min(cornerSize, len(record)):]); size > 0 {
			const far = 1 << 30 // so that the sum of two overflows no int
			corner := image.Pt(int(be.Uint32(record)%far), int(be.Uint32(record[cornerSize/2:])%far))
			boxes = append(boxes, box{label: l, corner: corner, spill: record[cornerSize+size:]})
		}
	}
	_, others = others.Cut(paddingRecord)
	return boxes, others
}
