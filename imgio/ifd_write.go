package imgio

import (
	"bytes"
	"cmp"
	"slices"
)

// wordSize divides the offset of every directory and value.
const wordSize = 2

// padded appends zeros to data until its length is a multiple of size.
func padded(data []byte, size int) []byte {
	for len(data)%size != 0 {
		data = append(data, 0)
	}
	return data
}

// remove drops the fields with these tags. Copies of d keep theirs.
func (d *directory) remove(tags ...uint16) {
	unwanted := func(f field) bool { return slices.Contains(tags, f.tag) }
	d.fields = slices.DeleteFunc(slices.Clone(d.fields), unwanted)
}

// setBytes adds or replaces a field, unless value is empty.
func (d *directory) setBytes(tag, kind uint16, value []byte) {
	if len(value) == 0 {
		return
	}
	d.remove(tag)
	d.fields = append(d.fields, field{tag: tag, kind: kind, value: value})
}

// set adds or replaces a field of shorts, longs or rationals.
func (d *directory) set(tag, kind uint16, numbers ...uint32) {
	var value []byte
	for _, n := range numbers {
		if kind == typeShort {
			value = d.order.AppendUint16(value, uint16(n))
		} else {
			value = d.order.AppendUint32(value, n)
		}
	}
	d.setBytes(tag, kind, value)
}

// header begins a file whose first directory lies at offset.
func (d directory) header(offset uint32) []byte {
	out := []byte("II")
	if d.bigEndian() {
		out = []byte("MM")
	}
	out = d.order.AppendUint16(out, tiffMagic)
	return d.order.AppendUint32(out, offset)
}

// asEXIF returns a header and the directory, as a file of their own.
func (d directory) asEXIF() []byte {
	return d.appendTo(d.head(0), 0, 0)
}

// head begins a file whose directory follows after a gap of so many bytes.
//
// A maker's note may hold offsets that only its maker can find, so it is part of
// the head and keeps its place. One that lies far into a TIFF was moved there, and
// its offsets are past saving.
func (d directory) head(gap uint32) []byte {
	out := make([]byte, tiffHeaderSize)
	note := d.child(tagExif).field(tagMakerNote).value
	offset := 0
	if len(note) > 0 {
		offset = bytes.Index(d.beginning(), note)
	}
	if offset >= tiffHeaderSize {
		out = padded(append(make([]byte, offset), note...), wordSize)
	}
	copy(out, d.header(uint32(len(out))+gap))
	return out
}

// beginning returns as much of d's file as a JPEG's EXIF could hold, or nil if
// that cannot be read.
func (d directory) beginning() []byte {
	if d.source == nil {
		return d.file[:min(len(d.file), maxSegment)]
	}
	data, _ := d.piece(0, min(d.source.file.Size(), maxSegment))
	return data
}

// isPointer reports whether a field's value is the offset of another directory.
func (f field) isPointer() bool {
	return f.tag == tagExif || f.tag == tagGPS || f.tag == tagInterop
}

// appendTo writes the directory, its values and the EXIF directories that it
// points to. In the new file, gap more bytes lie between head and the directory.
// depth counts the pointers that led here.
func (d directory) appendTo(head []byte, gap uint32, depth int) []byte {
	return d.appendTree(head, len(head), gap, depth)
}

// appendTree is appendTo for a dst whose first headLength bytes are the head.
func (d directory) appendTree(dst []byte, headLength int, gap uint32, depth int) []byte {
	fields := d.fieldsToWrite(depth)
	dst = d.order.AppendUint16(dst, uint16(len(fields)))
	table := len(dst)
	dst = append(dst, make([]byte, ifdEntrySize*len(fields)+ifdNextSize)...)

	for i, f := range fields {
		dst = padded(dst, wordSize)
		count := int64(len(f.value)) / typeSizes[f.kind]
		slot := d.order.AppendUint32(nil, gap+uint32(len(dst)))
		switch {
		case len(dst) > MaxMetadata:
			// Fields may overlap, and so outgrow their file. The caller refuses the result.
		case f.isPointer():
			dst = d.child(f.tag).appendTree(dst, headLength, gap, depth+1)
			f.kind = typeLong
			count = 1
		case len(f.value) <= ifdSlotSize:
			slot = f.value
		case f.tag == tagMakerNote && bytes.Contains(dst[:headLength], f.value): // it has kept its place
			slot = d.order.AppendUint32(nil, uint32(bytes.Index(dst, f.value)))
		default:
			dst = append(dst, f.value...)
		}

		entry := dst[table+i*ifdEntrySize:]
		d.order.PutUint16(entry[0:2], f.tag)
		d.order.PutUint16(entry[2:4], f.kind)
		d.order.PutUint32(entry[4:8], uint32(count))
		copy(entry[8:12], slot)
	}
	return dst
}

// fieldsToWrite returns the first field of each tag, in the order of their tags.
func (d directory) fieldsToWrite(depth int) []field {
	// The interoperability directory lies deepest. A pointer there could be a loop.
	const maxDepth = 2
	fields := slices.Clone(d.fields)
	if depth == maxDepth {
		fields = slices.DeleteFunc(fields, field.isPointer)
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.tag, b.tag) })
	return slices.CompactFunc(fields, func(a, b field) bool { return a.tag == b.tag })
}
