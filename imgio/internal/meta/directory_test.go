package meta

import (
	"bytes"
	"io"
	"testing"
)

func TestOverlappingFieldsShareMemory(t *testing.T) {
	const fields, valueSize = 50, 1000
	file := le.AppendUint16(Directory{Order: le}.Header(HeaderSize), fields)
	for tag := range uint16(fields) {
		file = le.AppendUint16(file, tag)
		file = le.AppendUint16(file, TypeByte)
		file = le.AppendUint32(file, valueSize)
		file = le.AppendUint32(file, 0) // the offset of the value
	}
	file = append(file, make([]byte, valueSize)...)

	d, err := FirstDirectory(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
	if err != nil {
		t.Fatal(err)
	}
	if &d.Field(fields - 1).Value[0] != &d.Field(fields - 2).Value[0] {
		t.Error("each field has its own copy")
	}
}
