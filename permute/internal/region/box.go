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

	// cutOut returns an image file of what a group holds, and paste puts that back.
	cutOut(group) ([]byte, error)
	paste(g group, file []byte) error

	// room returns how many bytes to write to a group that is wanted to hold some number.
	// It may be fewer. It tells next to nothing of the number.
	room(g group, wanted int) int
	write(g group, data []byte)

	// read returns the bytes in some cells, at least as far as they are as write left
	// them, and whether they all are.
	read(cells iter.Seq[image.Point]) (data []byte, whole bool)

	// marks yields the cells at which the marker may begin.
	marks() iter.Seq[image.Point]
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
	aead := header.AEAD(key, aeadPurpose)
	var boxes []box
	groups := groupsOf(list)
	for number, g := range groups {
		file, err := s.cutOut(g)
		if err != nil {
			return nil, err
		}
		l := label{shape: g.at(image.Point{})}
		l.Salt, l.Check = salt, keyCheck(key)
		l.Number, l.Last = uint8(number), uint8(len(groups)-1)

		overhead := len(l.pack()) + aeadOverhead
		wanted := overhead + lengthSize + len(file)
		room := s.room(g, wanted)
		if wanted > room {
			l.Spill = uint32(paddedSpill(wanted-room, room))
		}
		plain := make([]byte, room+int(l.Spill)-overhead)
		be.PutUint32(plain, uint32(len(file)))
		copy(plain[lengthSize:], file)

		sealed := aead.Seal(l.pack(), nil, plain, l.pack())
		s.write(g, sealed[:room])
		boxes = append(boxes, box{label: l, corner: g.corner(), spill: sealed[room:]})
	}
	return boxes, nil
}

// paddedSpill rounds up to a power of two, and far enough that a region has only a few classes of size.
func paddedSpill(size, room int) int {
	const least = 1024
	size = max(size, least, room/8)
	return 1 << bits.Len(uint(size-1))
}

// open puts back what a box hides, and reports whether it was as it had been written.
func (b box) open(s surface, key permute.Key) bool {
	g := b.shape.at(b.corner)
	if !rects.List(g).Within(s.size()) {
		return false
	}
	data, whole := s.read(g.cells())
	sealed, isLabelled := bytes.CutPrefix(append(data, b.spill...), b.pack())
	if !whole || !isLabelled {
		return false
	}
	plain, err := header.AEAD(key, aeadPurpose).Open(nil, nil, sealed, b.pack())
	if err != nil || len(plain) < lengthSize {
		return false
	}
	length, padded := be.Uint32(plain), plain[lengthSize:]
	return int64(length) <= int64(len(padded)) && s.paste(g, padded[:length]) == nil
}

// findBoxes returns those whose labels can be read from a surface, without their spills.
func findBoxes(s surface) (boxes []box) {
	// That is every group of a few pictures that were pasted into one.
	const mostMarks = 4 * rects.Most
	tried := 0
	for corner := range s.marks() {
		if tried++; tried > mostMarks {
			break
		}
		// The first row holds the width, by which the other rows can be found.
		rest := image.Rectangle{Min: corner, Max: s.size()}
		start, _ := s.read(firstCells(rest, len(marker)+lengthSize))
		if len(start) < len(marker)+lengthSize {
			continue
		}
		rest.Max.X = corner.X + int(min(be.Uint32(start[len(marker):]), uint32(rest.Dx())))
		data, _ := s.read(firstCells(rest, longestLabel))
		if l, size := unpackLabel(data); size > 0 {
			boxes = append(boxes, box{label: l, corner: corner})
		}
	}
	return boxes
}

func firstCells(r image.Rectangle, most int) iter.Seq[image.Point] {
	var cells []image.Point
	for cell := range cellsIn(r) {
		if len(cells) == most {
			break
		}
		cells = append(cells, cell)
	}
	return slices.Values(cells)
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
