package imgio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// TIFF files, EXIF and a JPEG's index of embedded pictures share one structure:
// directories of tagged fields.

const (
	typeByte      = 1
	typeASCII     = 2
	typeShort     = 3
	typeLong      = 4
	typeRational  = 5
	typeUndefined = 7

	tagOrientation = 274
	tagExif        = 34665
	tagGPS         = 34853
	tagInterop     = 40965
)

var typeSizes = [...]int64{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

type field struct {
	tag, kind uint16
	value     []byte // part of the file, in its byte order
}

type directory struct {
	order  byteOrder
	file   []byte
	fields []field
	next   uint32
}

// firstDirectory reads the directory that a TIFF header points to.
func firstDirectory(file []byte) (directory, error) {
	d := directory{order: le, file: file}
	if matches(file, "MM") {
		d.order = be
	}
	if len(file) < 8 || d.order.Uint16(file[2:]) != 42 {
		return d, errTruncated
	}
	return d.sibling(d.order.Uint32(file[4:]))
}

// sibling reads another directory of the same file. A field that points past
// the end of the file is an error, and the other fields are still returned.
func (d directory) sibling(offset uint32) (_ directory, err error) {
	d.fields, d.next = nil, 0
	size := int64(len(d.file))
	if int64(offset)+2 > size {
		return d, errTruncated
	}
	n, entries := int(d.order.Uint16(d.file[offset:])), d.file[offset+2:]
	if len(entries) < 12*n {
		return d, errTruncated
	}
	for entry := range slices.Chunk(entries[:12*n], 12) {
		f := field{tag: d.order.Uint16(entry), kind: d.order.Uint16(entry[2:])}
		if f.kind == 0 || int(f.kind) >= len(typeSizes) {
			continue
		}
		length, at := typeSizes[f.kind]*int64(d.order.Uint32(entry[4:])), int64(d.order.Uint32(entry[8:]))
		switch {
		case length <= 4:
			f.value = entry[8 : 8+length]
		case at+length <= size:
			f.value = d.file[at : at+length]
		default:
			err = errTruncated
			continue
		}
		d.fields = append(d.fields, f)
	}
	if len(entries) >= 12*n+4 {
		d.next = d.order.Uint32(entries[12*n:])
	}
	return d, err
}

func (d directory) field(tag uint16) field {
	if i := slices.IndexFunc(d.fields, func(f field) bool { return f.tag == tag }); i >= 0 {
		return d.fields[i]
	}
	return field{}
}

// numbers returns a field's whole numbers. A rational is two.
func (d directory) numbers(tag uint16) (list []int64) {
	f := d.field(tag)
	if len(f.value) == 0 {
		return nil
	}
	for v := range slices.Chunk(f.value, int(min(typeSizes[f.kind], 4))) {
		switch len(v) {
		case 1:
			list = append(list, int64(v[0]))
		case 2:
			list = append(list, int64(d.order.Uint16(v)))
		default:
			list = append(list, int64(d.order.Uint32(v)))
		}
	}
	return list
}

func (d directory) number(tag uint16, otherwise int64) int64 {
	if list := d.numbers(tag); len(list) > 0 {
		return list[0]
	}
	return otherwise
}

func (d *directory) setBytes(tag, kind uint16, value []byte) {
	if len(value) > 0 {
		d.fields = append(slices.DeleteFunc(d.fields, func(f field) bool { return f.tag == tag }), field{tag, kind, value})
	}
}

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
	if d.order == byteOrder(be) {
		return be.AppendUint32([]byte("MM\x00*"), offset)
	}
	return le.AppendUint32([]byte("II*\x00"), offset)
}

// appendTo writes the directory, its values and the EXIF directories that it
// points to. dst begins at offset base of the new file.
func (d directory) appendTo(dst []byte, base uint32, depth int) []byte {
	isPointer := func(f field) bool { return f.tag == tagExif || f.tag == tagGPS || f.tag == tagInterop }
	fields := slices.DeleteFunc(slices.Clone(d.fields), func(f field) bool { return isPointer(f) && depth == 2 })
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.tag, b.tag) })
	fields = slices.CompactFunc(fields, func(a, b field) bool { return a.tag == b.tag })
	dst = d.order.AppendUint16(dst, uint16(len(fields)))
	table := len(dst)
	dst = append(dst, make([]byte, 12*len(fields)+4)...)
	for i, f := range fields {
		dst = append(dst, make([]byte, len(dst)%2)...)
		slot, count := d.order.AppendUint32(nil, base+uint32(len(dst))), int64(len(f.value))/typeSizes[f.kind]
		switch {
		case len(dst) > MaxMetadata: // fields may overlap, and so outgrow the file; the caller refuses this
		case isPointer(f):
			child, _ := d.sibling(uint32(d.number(f.tag, 0))) // what can be read of it
			dst, f.kind, count = child.appendTo(dst, base, depth+1), typeLong, 1
		case len(f.value) <= 4:
			slot = f.value
		default:
			dst = append(dst, f.value...)
		}
		entry := d.order.AppendUint32(d.order.AppendUint16(d.order.AppendUint16(nil, f.tag), f.kind), uint32(count))
		copy(dst[table+12*i:], append(entry, slot...))
	}
	return dst
}

// descriptive keeps the fields that describe the picture and not its storage:
// camera, date, author, IPTC, orientation, exposure and position.
func (d directory) descriptive() directory {
	tags := []uint16{269, 271, 272, tagOrientation, 285, 305, 306, 315, 316, 33432, 33723, tagExif, tagGPS}
	d.fields = slices.DeleteFunc(slices.Clone(d.fields), func(f field) bool { return !slices.Contains(tags, f.tag) })
	return d
}

const exifPrefix = "Exif\x00\x00"

func exifDirectory(exif []byte) directory {
	d, _ := firstDirectory(bytes.TrimPrefix(exif, []byte(exifPrefix))) // damaged EXIF has fewer fields, or none
	return d
}
