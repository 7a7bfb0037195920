package imgio

import (
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/codec"
)

// This file answers questions about a format from the table in formats.go.

// FormatOf returns the format of a file that begins with head, which should have
// [HeadSize] bytes. It returns "" for a file of a kind that [Encode] does not write.
func FormatOf(head []byte) Format {
	c, err := readerFor(head)
	switch {
	case err != nil || len(c.writes) == 0:
		return ""
	case len(c.writes) > 1:
		return PNM
	}
	return c.writes[0]
}

// row returns the zero row for an unknown format.
func (f Format) row() formatRow {
	c, _, _ := writerFor(string(f))
	return c
}

// Name returns the format as people write it: "JPEG", "PGM".
func (f Format) Name() string {
	row := f.row()
	if len(row.writes) == 1 {
		return row.name
	}
	return strings.ToUpper(string(f)) // it is one of a family, such as PGM/PPM
}

// Lossy reports whether the format changes the pixels of every image.
func (f Format) Lossy() bool { return f.row().lossy }

// HoldsChunks reports whether the format keeps any [Metadata], and any palette, just as it is.
func (f Format) HoldsChunks() bool { return f.row().chunks }

// HoldsComment reports whether the format has room for a text under the keyword "Comment".
func (f Format) HoldsComment() bool {
	return f.HoldsChunks() || slices.Contains(f.row().keeps, codec.KindComment)
}
