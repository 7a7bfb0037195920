// Frozen: this file defines the records LAYT, INDX and FORM of docs/format.md.

package header

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"image/color"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio"
)

// A stage that changes values, a format other than PNG, or an editor may turn a
// palette, a colour key or small samples into plain colours. These two records
// bring the original's way of storing them back.
const (
	layoutRecord = "LAYT" // colour type, depth, and the palette or colour key
	indexRecord  = "INDX" // which of two equal palette entries each pixel used
)

// formatRecord holds the extension of the original's format, in which it is to come back.
const formatRecord = "FORM"

// FormatRecord returns the record for a format.
func FormatRecord(format imgio.Format) imgio.Chunk {
	return imgio.Chunk{Type: formatRecord, Data: []byte(format)}
}

// Format returns the format that the records name, or "".
func (list Records) Format() imgio.Format {
	extension, _ := list.Find(formatRecord)
	format, _ := imgio.ParseFormat(string(extension))
	return format
}

// WithLayout adds the record from which a restored image gets a layout back, unless it is there.
func (list Records) WithLayout(layout imgio.Layout) Records {
	if _, found := list.Find(layoutRecord); found {
		return list
	}
	return append(list, imgio.Chunk{Type: layoutRecord, Data: packLayout(layout)})
}

// LayoutRecords returns those that an image needs on its way through a format. They
// have each pixel's index in a palette, unless the scrambled image keeps that.
func LayoutRecords(m *imgio.Image, keepsIndexes bool) Records {
	plainColours := m.Depth >= 8 && m.Palette == nil && m.Key == nil
	if plainColours {
		return nil
	}
	hidden := Records{}.WithLayout(m.Layout)
	if m.Color != imgio.Paletted || keepsIndexes {
		return hidden
	}
	if patch := indexPatch(m); patch != nil {
		hidden = append(hidden, imgio.Chunk{Type: indexRecord, Data: patch})
	}
	return hidden
}

// Restore gives a restored image its metadata and, if its colours allow, its layout.
func (list Records) Restore(m *imgio.Image) *imgio.Image {
	var meta imgio.Metadata
	var packedLayout, patch []byte
	for _, record := range list {
		switch record.Type {
		case layoutRecord:
			packedLayout = record.Data
		case indexRecord:
			patch = record.Data
		case formatRecord:
		default:
			meta = append(meta, record)
		}
	}
	m.Meta = meta

	layout, ok := unpackLayout(packedLayout)
	if !ok {
		return m
	}
	original, exact := m.Convert(layout)
	if !exact {
		m.Meta = meta.WithoutLayout()
		return m
	}
	original.Meta = meta

	// An image that was in its palette all along has its own indexes still.
	converted := original != m
	if converted && patch != nil {
		applyPatch(original, patch)
	}
	return original
}

func packLayout(layout imgio.Layout) []byte {
	packed := []byte{byte(layout.Color), byte(layout.Depth)}
	for _, c := range layout.Palette {
		packed = append(packed, c.R, c.G, c.B, c.A)
	}
	for _, sample := range layout.Key {
		packed = binary.BigEndian.AppendUint16(packed, sample)
	}
	return packed
}

func unpackLayout(packed []byte) (layout imgio.Layout, ok bool) {
	if len(packed) < 2 {
		return imgio.Layout{}, false
	}
	layout.Color = imgio.Color(packed[0])
	layout.Depth = int(packed[1])
	rest := packed[2:]

	for layout.Color == imgio.Paletted && len(rest) >= 4 {
		layout.Palette = append(layout.Palette, color.NRGBA{R: rest[0], G: rest[1], B: rest[2], A: rest[3]})
		rest = rest[4:]
	}
	for len(rest) >= 2 {
		layout.Key = append(layout.Key, binary.BigEndian.Uint16(rest))
		rest = rest[2:]
	}
	return layout, true
}

// indexPatch returns, deflated, each pixel's index XOR the first index of its
// colour. It returns nil if every pixel has that first index.
func indexPatch(m *imgio.Image) []byte {
	var difference [256]byte
	for index, c := range m.Palette {
		difference[index] = byte(index ^ slices.Index(m.Palette, c))
	}
	var patch []byte
	for _, frame := range m.Frames {
		for _, index := range frame.Pix {
			patch = append(patch, difference[index])
		}
	}
	if slices.Max(patch) == 0 {
		return nil
	}
	return deflate(patch)
}

func deflate(data []byte) []byte {
	// No step can fail: the level is valid, and a Buffer takes everything.
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, flate.DefaultCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return deflated.Bytes()
}

// applyPatch changes an index only to another of the same colour, so that a
// patch cannot harm an image that was edited.
func applyPatch(m *imgio.Image, patch []byte) {
	differences := flate.NewReader(bytes.NewReader(patch))
	for _, frame := range m.Frames {
		patched := make([]byte, len(frame.Pix))
		_, _ = io.ReadFull(differences, patched) // a short patch leaves zeros, which change nothing
		subtle.XORBytes(patched, patched, frame.Pix)

		for i, index := range patched {
			if int(index) < len(m.Palette) && m.Palette[index] == m.Palette[frame.Pix[i]] {
				frame.Pix[i] = index
			}
		}
	}
}
