package imgio

import (
	"cmp"
	"slices"
)

// setBytes adds or replaces a field, unless value is empty.
func (d *directory) setBytes(tag, kind uint16, value []byte) {
	if len(value) == 0 {
		return
	}
	d.fields = slices.DeleteFunc(d.fields, func(f field) bool { return f.tag == tag })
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
	return d.appendTo(d.header(tiffHeaderSize), 0, 0)
}

// isPointer reports whether a field's value is the offset of another directory.
func (f field) isPointer() bool {
	return f.tag == tagExif || f.tag == tagGPS || f.tag == tagInterop
}

// appendTo writes the directory, its values and the EXIF directories that it
// points to. dst begins at offset base of the new file, and depth counts the
// pointers that led here.
func (d directory) appendTo(dst []byte, base uint32, depth int) []byte {
	fields := d.fieldsToWrite(depth)
	dst = d.order.AppendUint16(dst, uint16(len(fields)))
	table := len(dst)
	dst = append(dst, make([]byte, ifdEntrySize*len(fields)+ifdNextSize)...)

	for i, f := range fields {
		if len(dst)%2 == 1 { // a value begins at an even offset
			dst = append(dst, 0)
		}
		count := int64(len(f.value)) / typeSizes[f.kind]
		slot := d.order.AppendUint32(nil, base+uint32(len(dst)))
		switch {
		case len(dst) > MaxMetadata:
			// Fields may overlap, and so outgrow their file. The caller refuses the result.
		case f.isPointer():
			child, _ := d.sibling(uint32(d.number(f.tag, 0))) // what can be read of it
			dst = child.appendTo(dst, base, depth+1)
			f.kind = typeLong
			count = 1
		case len(f.value) <= ifdSlotSize:
			slot = f.value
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
