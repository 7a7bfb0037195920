package meta

import (
	"bytes"
	"fmt"
)

// MissingFrom names the fields of d, and of the directories below it, that other
// lacks or has with another value.
func (d Directory) MissingFrom(other Directory) []string { return d.missingFrom(other, 0) }

func (d Directory) missingFrom(other Directory, depth int) (names []string) {
	values := map[uint16][]byte{}
	for _, f := range other.Fields {
		values[f.Tag] = f.Value
	}
	for _, f := range d.fieldsToWrite(depth) {
		switch {
		case f.isPointer():
			names = append(names, d.Child(f.Tag).missingFrom(other.Child(f.Tag), depth+1)...)
		case f.Tag == TagOrientation && d.Number(f.Tag, 0) == TopLeft: // that holds without it
		case !bytes.Equal(bytes.TrimRight(f.Value, "\x00"), bytes.TrimRight(values[f.Tag], "\x00")):
			names = append(names, MemberName(exifTagFamily, fmt.Sprint(f.Tag)))
		}
	}
	return names
}

// Copies reports whether AppendTo writes each of d's fields, and each in the directories
// below it. It does not write a tag twice, or a field that could not be read.
func (d Directory) Copies() bool { return d.copies(0) }

func (d Directory) copies(depth int) bool {
	fields := d.fieldsToWrite(depth)
	if len(fields) < len(d.Fields) {
		return false
	}
	for _, f := range fields {
		if !f.isPointer() {
			continue
		}
		child, err := d.Sibling(uint32(d.Number(f.Tag, 0)))
		if err != nil || len(child.passedOver) > 0 || !child.copies(depth+1) {
			return false
		}
	}
	return true
}

// MovesMakerNote reports whether d has a maker's note that cannot keep its place. See Head.
func (d Directory) MovesMakerNote() bool {
	return d.Child(TagExif).has(TagMakerNote) && len(d.Head(0)) == HeaderSize
}
