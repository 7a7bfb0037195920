package meta

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"example.com/scramble/imgio/internal/raw"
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
	magic      = 42
	HeaderSize = 8
	countSize  = 2
	entrySize  = 12
	slotSize   = 4
	nextSize   = 4
)

// The types of a field's values.
const (
	TypeByte           = 1
	TypeASCII          = 2
	TypeShort          = 3
	TypeLong           = 4
	TypeRational       = 5
	TypeSignedByte     = 6
	TypeUndefined      = 7
	TypeSignedShort    = 8
	TypeSignedLong     = 9
	TypeSignedRational = 10
	TypeFloat          = 11
	TypeDouble         = 12
	TypeDirectory      = 13
)

// TypeSizes holds the bytes in a value of each type.
var TypeSizes = map[uint16]int64{
	TypeByte: 1, TypeSignedByte: 1, TypeASCII: 1, TypeUndefined: 1,
	TypeShort: 2, TypeSignedShort: 2,
	TypeLong: 4, TypeSignedLong: 4, TypeFloat: 4, TypeDirectory: 4,
	TypeRational: 8, TypeSignedRational: 8, TypeDouble: 8,
}

// A ByteOrder is binary.LittleEndian or binary.BigEndian.
type ByteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// A Field is an entry of a directory, with its value.
type Field struct {
	Tag, Kind uint16
	Value     []byte // part of the file, in its byte order
}

// numberSize returns the bytes in each of a field's whole numbers. A rational is two.
func (f Field) numberSize() int { return int(min(TypeSizes[f.Kind], 4)) }

// A Directory is a list of fields, and the file that its offsets point into.
type Directory struct {
	Order  ByteOrder
	File   []byte  // the whole file, if it is in memory
	source *source // or else where to read it
	Fields []Field
	Next   uint32 // the offset of the next directory, or 0

	passedOver [][]byte // the entries that are not among the fields
}

// BigEndian reports whether the file's numbers have the high byte first.
func (d Directory) BigEndian() bool { return d.Order == ByteOrder(be) }

// A source reads a TIFF's directories and values, and leaves its pixels in the file.
type source struct {
	file  *io.SectionReader
	taken int64      // how many bytes have been asked for
	whole []byte     // the file, once that is more than it has
	used  []raw.Span // the directories and values that have been read
}

// piece returns n bytes of the file, which has them. Fields may overlap, and a
// copy for each could take far more memory than the file. Then they share one.
func (s *source) piece(offset, n int64) ([]byte, error) {
	s.taken += n
	if s.taken <= s.file.Size() {
		return raw.ReadAt(s.file, offset, n)
	}
	if s.whole == nil {
		whole, err := raw.ReadAt(s.file, 0, s.file.Size())
		if err != nil {
			return nil, err
		}
		s.whole = whole
	}
	return s.whole[offset : offset+n], nil
}

func (d Directory) fileSize() int64 {
	if d.source != nil {
		return d.source.file.Size()
	}
	return int64(len(d.File))
}

// Used returns where in a TIFF lie the header, and all the directories and values that
// have been read so far.
func (d Directory) Used() []raw.Span { return d.source.used }

// piece returns n bytes of the directory's file, and counts them as used.
func (d Directory) piece(offset, n int64) ([]byte, error) {
	data, err := d.peek(offset, n)
	if err == nil && d.source != nil {
		d.source.used = append(d.source.used, raw.Span{Start: offset, Size: n})
	}
	return data, err
}

// peek returns n bytes of the directory's file.
func (d Directory) peek(offset, n int64) ([]byte, error) {
	switch {
	case offset+n > d.fileSize():
		return nil, fault.ErrTruncated
	case d.source != nil:
		return d.source.piece(offset, n)
	}
	return d.File[offset : offset+n], nil
}

// FirstDirectory reads the directory that a TIFF's header points to.
func FirstDirectory(file *io.SectionReader) (Directory, error) {
	return Directory{source: &source{file: file}}.first()
}

// first reads the first directory of the same file.
func (d Directory) first() (Directory, error) {
	d.Order = le
	header, err := d.piece(0, HeaderSize)
	if err != nil {
		return d, err
	}
	if raw.Matches(header, "MM") {
		d.Order = be
	}
	if d.Order.Uint16(header[2:4]) != magic {
		return d, fault.ErrTruncated
	}
	return d.Sibling(d.Order.Uint32(header[4:8]))
}

// EXIFPrefix comes before EXIF in a JPEG, and by mistake in some other files.
const EXIFPrefix = "Exif\x00\x00"

// EXIFDirectory returns the first directory of EXIF. If that is damaged, the
// directory has fewer fields, or none.
func EXIFDirectory(exif []byte) Directory {
	d, _ := Directory{File: bytes.TrimPrefix(exif, []byte(EXIFPrefix))}.first()
	return d
}

// Sibling reads another directory of the same file. A field that points past
// the end of the file is an error, and the other fields are still returned.
func (d Directory) Sibling(offset uint32) (Directory, error) {
	out := Directory{Order: d.Order, File: d.File, source: d.source}
	count, err := d.piece(int64(offset), countSize)
	if err != nil {
		return out, err
	}
	tableStart := int64(offset) + countSize
	tableSize := entrySize * int64(d.Order.Uint16(count))
	table, err := d.piece(tableStart, tableSize)
	if err != nil {
		return out, err
	}
	next, err := d.piece(tableStart+tableSize, nextSize)
	if err == nil { // the last directory may lack it
		out.Next = d.Order.Uint32(next)
	}

	var fieldErr error
	for entry := range slices.Chunk(table, entrySize) {
		f, length, known := d.parseEntry(entry)
		if !known || f.Tag == TagPhotoshopLayers { // they can outweigh the picture, and may not be wanted
			out.passedOver = append(out.passedOver, entry)
			continue
		}
		f.Value, err = d.value(entry[8:12], length)
		if err != nil {
			fieldErr = err
			continue
		}
		out.Fields = append(out.Fields, f)
	}
	return out, fieldErr
}

// parseEntry returns a field without its value, and the value's length if its type is known.
func (d Directory) parseEntry(entry []byte) (f Field, length int64, known bool) {
	f = Field{Tag: d.Order.Uint16(entry[0:2]), Kind: d.Order.Uint16(entry[2:4])}
	typeSize, known := TypeSizes[f.Kind]
	return f, typeSize * int64(d.Order.Uint32(entry[4:8])), known
}

// value returns the bytes that an entry's slot holds or points to.
func (d Directory) value(slot []byte, length int64) ([]byte, error) {
	if length <= slotSize {
		return slot[:length], nil
	}
	return d.piece(int64(d.Order.Uint32(slot)), length)
}

// Field returns the first field with a tag, or one that has no value.
func (d Directory) Field(tag uint16) Field {
	for _, f := range d.Fields {
		if f.Tag == tag {
			return f
		}
	}
	return Field{}
}

// Numbers returns a field's whole numbers. A rational is two.
func (d Directory) Numbers(tag uint16) []int64 {
	f := d.Field(tag)
	if len(f.Value) == 0 {
		return nil
	}
	var list []int64
	for v := range slices.Chunk(f.Value, f.numberSize()) {
		switch len(v) {
		case 1:
			list = append(list, int64(v[0]))
		case 2:
			list = append(list, int64(d.Order.Uint16(v)))
		default:
			list = append(list, int64(d.Order.Uint32(v)))
		}
	}
	return list
}

// Number returns a field's first number, or otherwise if it has none.
func (d Directory) Number(tag uint16, otherwise int64) int64 {
	list := d.Numbers(tag)
	if len(list) == 0 {
		return otherwise
	}
	return list[0]
}

// AllFields returns d's fields with those that were passed over at first, and the
// tags of those that have no known type, are too large or are cut short.
func (d Directory) AllFields() (fields []Field, unreadable []uint16) {
	fields = slices.Clone(d.Fields)
	for _, entry := range d.passedOver {
		f, length, known := d.parseEntry(entry)
		var err error
		wanted := known && length <= MaxSize
		if wanted {
			f.Value, err = d.value(entry[8:12], length)
		}
		if wanted && err == nil {
			fields = append(fields, f)
		} else {
			unreadable = append(unreadable, f.Tag)
		}
	}
	return fields, unreadable
}
