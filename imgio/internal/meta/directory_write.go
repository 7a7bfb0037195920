package meta

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/scramble/imgio/internal/raw"
)

// WordSize divides the offset of every directory and value.
const WordSize = 2

// Remove drops the fields with these tags. Copies of d keep theirs.
func (d *Directory) Remove(tags ...uint16) {
	unwanted := func(f Field) bool { return slices.Contains(tags, f.Tag) }
	d.Fields = slices.DeleteFunc(slices.Clone(d.Fields), unwanted)
}

// SetBytes adds or replaces a field, unless value is empty.
func (d *Directory) SetBytes(tag, kind uint16, value []byte) {
	if len(value) == 0 {
		return
	}
	d.Remove(tag)
	d.Fields = append(d.Fields, Field{Tag: tag, Kind: kind, Value: value})
}

// Set adds or replaces a field of shorts, longs or rationals.
func (d *Directory) Set(tag, kind uint16, numbers ...uint32) {
	var value []byte
	for _, n := range numbers {
		if kind == TypeShort {
			value = d.Order.AppendUint16(value, uint16(n))
		} else {
			value = d.Order.AppendUint32(value, n)
		}
	}
	d.SetBytes(tag, kind, value)
}

// Header begins a file whose first directory lies at offset.
func (d Directory) Header(offset uint32) []byte {
	out := []byte("II")
	if d.BigEndian() {
		out = []byte("MM")
	}
	out = d.Order.AppendUint16(out, magic)
	return d.Order.AppendUint32(out, offset)
}

// AsEXIF returns a header and the directory, as a file of their own.
func (d Directory) AsEXIF() []byte {
	return d.AppendTo(d.Head(0), 0, 0)
}

// Head begins a file whose directory follows after a gap of so many bytes.
//
// A maker's note may hold offsets that only its maker can find, so it is part of
// the head and keeps its place. One that lies far into a TIFF was moved there, and
// its offsets are past saving.
func (d Directory) Head(gap uint32) []byte {
	out := make([]byte, HeaderSize)
	note := d.Child(TagExif).Field(TagMakerNote).Value
	offset := 0
	if len(note) > 0 {
		beginning, _ := d.peek(0, min(d.fileSize(), MaxSegment)) // as much as a JPEG's EXIF could hold
		offset = bytes.Index(beginning, note)
	}
	if offset >= HeaderSize {
		out = raw.Padded(append(make([]byte, offset), note...), WordSize)
	}
	copy(out, d.Header(uint32(len(out))+gap))
	return out
}

// isPointer reports whether a field's value is the offset of another directory.
func (f Field) isPointer() bool {
	return f.Tag == TagExif || f.Tag == TagGPS || f.Tag == TagInterop
}

// AppendTo writes the directory, its values and the EXIF directories that it
// points to. In the new file, gap more bytes lie between head and the directory.
// depth counts the pointers that led here.
func (d Directory) AppendTo(head []byte, gap uint32, depth int) []byte {
	return d.appendTree(head, len(head), gap, depth)
}

// appendTree is AppendTo for a dst whose first headLength bytes are the head.
func (d Directory) appendTree(dst []byte, headLength int, gap uint32, depth int) []byte {
	fields := d.fieldsToWrite(depth)
	dst = d.Order.AppendUint16(dst, uint16(len(fields)))
	table := len(dst)
	dst = append(dst, make([]byte, entrySize*len(fields)+nextSize)...)

	for i, f := range fields {
		dst = raw.Padded(dst, WordSize)
		count := int64(len(f.Value)) / TypeSizes[f.Kind]
		slot := d.Order.AppendUint32(nil, gap+uint32(len(dst)))
		switch {
		case len(dst) > MaxSize:
			// Fields may overlap, and so outgrow their file. The caller refuses the result.
		case f.isPointer():
			dst = d.Child(f.Tag).appendTree(dst, headLength, gap, depth+1)
			f.Kind = TypeLong
			count = 1
		case len(f.Value) <= slotSize:
			slot = f.Value
		case f.Tag == TagMakerNote && bytes.Contains(dst[:headLength], f.Value): // it has kept its place
			slot = d.Order.AppendUint32(nil, uint32(bytes.Index(dst, f.Value)))
		default:
			dst = append(dst, f.Value...)
		}

		entry := dst[table+i*entrySize:]
		d.Order.PutUint16(entry[0:2], f.Tag)
		d.Order.PutUint16(entry[2:4], f.Kind)
		d.Order.PutUint32(entry[4:8], uint32(count))
		copy(entry[8:12], slot)
	}
	return dst
}

// fieldsToWrite returns the first field of each tag, in the order of their tags.
func (d Directory) fieldsToWrite(depth int) []Field {
	// The interoperability directory lies deepest. A pointer there could be a loop.
	const maxDepth = 2
	fields := slices.Clone(d.Fields)
	if depth == maxDepth {
		fields = slices.DeleteFunc(fields, Field.isPointer)
	}
	slices.SortStableFunc(fields, func(a, b Field) int { return cmp.Compare(a.Tag, b.Tag) })
	return slices.CompactFunc(fields, func(a, b Field) bool { return a.Tag == b.Tag })
}
