package imgio

import (
	"bytes"
	"encoding/binary"
	"slices"

	"example.com/scramble/internal/fault"
)

// TIFF files, EXIF and a JPEG's index of embedded pictures share one structure:
// image file directories, or IFDs, of tagged fields (TIFF 6.0, section 2).
//
// The header is a byte order, the number 42, and the offset of the first
// directory. A directory is a count, that many entries, and the offset of the
// next directory. An entry is a tag, a type, a count of values, and a slot that
// holds the values if they fit, or else their offset.
const (
	tiffMagic      = 42
	tiffHeaderSize = 8
	ifdCountSize   = 2
	ifdEntrySize   = 12
	ifdSlotSize    = 4
	ifdNextSize    = 4
)

// The types of a field's values.
const (
	typeByte           = 1
	typeASCII          = 2
	typeShort          = 3
	typeLong           = 4
	typeRational       = 5
	typeSignedByte     = 6
	typeUndefined      = 7
	typeSignedShort    = 8
	typeSignedLong     = 9
	typeSignedRational = 10
	typeFloat          = 11
	typeDouble         = 12
	typeDirectory      = 13
)

// typeSizes holds the bytes in a value of each type.
var typeSizes = map[uint16]int64{
	typeByte: 1, typeSignedByte: 1, typeASCII: 1, typeUndefined: 1,
	typeShort: 2, typeSignedShort: 2,
	typeLong: 4, typeSignedLong: 4, typeFloat: 4, typeDirectory: 4,
	typeRational: 8, typeSignedRational: 8, typeDouble: 8,
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

type field struct {
	tag, kind uint16
	value     []byte // part of the file, in its byte order
}

// numberSize returns the bytes in each of a field's whole numbers. A rational is two.
func (f field) numberSize() int { return int(min(typeSizes[f.kind], 4)) }

type directory struct {
	order  byteOrder
	file   []byte     // the whole file, if it is in memory
	source *ifdSource // or else where to read it
	fields []field
	next   uint32 // the offset of the next directory, or 0

	passedOver [][]byte // the entries that are not among the fields
}

func (d directory) bigEndian() bool { return d.order == byteOrder(be) }

// An ifdSource reads a TIFF's directories and values, and leaves its pixels in the file.
type ifdSource struct {
	*decoder
	taken int64  // how many bytes have been asked for
	whole []byte // the file, once that is more than it has
}

// piece returns n bytes of the file, which has them. Fields may overlap, and a
// copy for each could take far more memory than the file. Then they share one.
func (s *ifdSource) piece(offset, n int64) ([]byte, error) {
	s.taken += n
	if s.taken <= s.file.Size() {
		return s.read(offset, n)
	}
	if s.whole == nil {
		whole, err := s.read(0, s.file.Size())
		if err != nil {
			return nil, err
		}
		s.whole = whole
	}
	return s.whole[offset : offset+n], nil
}

// piece returns n bytes of the directory's file.
func (d directory) piece(offset, n int64) ([]byte, error) {
	size := int64(len(d.file))
	if d.source != nil {
		size = d.source.file.Size()
	}
	switch {
	case offset+n > size:
		return nil, fault.ErrTruncated
	case d.source != nil:
		return d.source.piece(offset, n)
	}
	return d.file[offset : offset+n], nil
}

// firstDirectory reads the directory that a TIFF header points to.
func firstDirectory(file []byte) (directory, error) {
	return directory{file: file}.first()
}

// first reads the first directory of the same file.
func (d directory) first() (directory, error) {
	d.order = le
	header, err := d.piece(0, tiffHeaderSize)
	if err != nil {
		return d, err
	}
	if matches(header, "MM") {
		d.order = be
	}
	if d.order.Uint16(header[2:4]) != tiffMagic {
		return d, fault.ErrTruncated
	}
	return d.sibling(d.order.Uint32(header[4:8]))
}

const exifPrefix = "Exif\x00\x00"

// exifDirectory returns the first directory of EXIF. If that is damaged, the
// directory has fewer fields, or none.
func exifDirectory(exif []byte) directory {
	d, _ := firstDirectory(bytes.TrimPrefix(exif, []byte(exifPrefix)))
	return d
}

// sibling reads another directory of the same file. A field that points past
// the end of the file is an error, and the other fields are still returned.
func (d directory) sibling(offset uint32) (directory, error) {
	out := directory{order: d.order, file: d.file, source: d.source}
	count, err := d.piece(int64(offset), ifdCountSize)
	if err != nil {
		return out, err
	}
	tableStart := int64(offset) + ifdCountSize
	tableSize := ifdEntrySize * int64(d.order.Uint16(count))
	table, err := d.piece(tableStart, tableSize)
	if err != nil {
		return out, err
	}
	next, err := d.piece(tableStart+tableSize, ifdNextSize)
	if err == nil { // the last directory may lack it
		out.next = d.order.Uint32(next)
	}

	var fieldErr error
	for entry := range slices.Chunk(table, ifdEntrySize) {
		f, length, known := d.parseEntry(entry)
		if !known || f.tag == tagPhotoshopLayers {
			out.passedOver = append(out.passedOver, entry)
			continue
		}
		f.value, err = d.value(entry[8:12], length)
		if err != nil {
			fieldErr = err
			continue
		}
		out.fields = append(out.fields, f)
	}
	return out, fieldErr
}

// tagPhotoshopLayers can outweigh the picture, so it is read only once it is known to be wanted.
const tagPhotoshopLayers = 37724

// parseEntry returns a field without its value, and the value's length if its type is known.
func (d directory) parseEntry(entry []byte) (f field, length int64, known bool) {
	f = field{tag: d.order.Uint16(entry[0:2]), kind: d.order.Uint16(entry[2:4])}
	typeSize, known := typeSizes[f.kind]
	return f, typeSize * int64(d.order.Uint32(entry[4:8])), known
}

// value returns the bytes that an entry's slot holds or points to.
func (d directory) value(slot []byte, length int64) ([]byte, error) {
	if length <= ifdSlotSize {
		return slot[:length], nil
	}
	return d.piece(int64(d.order.Uint32(slot)), length)
}

// field returns the first field with a tag, or one that has no value.
func (d directory) field(tag uint16) field {
	for _, f := range d.fields {
		if f.tag == tag {
			return f
		}
	}
	return field{}
}

// numbers returns a field's whole numbers. A rational is two.
func (d directory) numbers(tag uint16) []int64 {
	f := d.field(tag)
	if len(f.value) == 0 {
		return nil
	}
	var list []int64
	for v := range slices.Chunk(f.value, f.numberSize()) {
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

// number returns a field's first number, or otherwise if it has none.
func (d directory) number(tag uint16, otherwise int64) int64 {
	list := d.numbers(tag)
	if len(list) == 0 {
		return otherwise
	}
	return list[0]
}

// descriptive returns a copy with only the fields in descriptiveTags.
func (d directory) descriptive() directory {
	unwanted := func(f field) bool { return !slices.Contains(descriptiveTags, f.tag) }
	d.fields = slices.DeleteFunc(slices.Clone(d.fields), unwanted)
	return d
}
