package pnm

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// Encode plans a raw PBM, PGM or PPM.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	l, err := e.Fit(m, func(l raster.Layout) raster.Layout {
		if e.Format == "pnm" && l.SameLayout(raster.Gray1) {
			return l
		}
		colour := e.Format == "ppm" || (e.Format == "pnm" && l.Color.HasColor())
		return raster.Direct(colour, false, max(l.Depth, 8))
	})
	if err != nil {
		return nil, err
	}
	e.NoteLostMetadata(m.Meta)
	return func(w io.Writer) error {
		converted, _ := m.Convert(l)
		if err := writePage(w, converted, m.Meta); err != nil { // a change of layout drops the largest value
			return err
		}
		return raw.WriteAll(w, m.Meta.Trailer())
	}, nil
}

func writePage(w io.Writer, m *raster.Image, metadata raster.Metadata) error {
	kind := rawPGM
	if m.Color == raster.RGB {
		kind = rawPPM
	} else if m.Depth == 1 {
		kind = rawPBM
	}
	header := fmt.Appendf(nil, "P%c\n", kind)
	endsLine := func(c rune) bool { return c == '\n' || c == '\r' }
	for line := range strings.FieldsFuncSeq(metadata.Text(meta.CommentKeyword), endsLine) {
		header = fmt.Appendf(header, "# %s\n", line)
	}
	header = fmt.Appendf(header, "%d %d\n", m.Width, m.Height)
	if kind == rawPBM {
		return raw.WriteAll(w, header, bitmapRows(m))
	}

	maxval := chooseMaxval(m, metadata)
	header = fmt.Appendf(header, "%d\n", maxval)
	if maxval == int64(m.MaxSample()) {
		return raw.WriteAll(w, header, m.Pix())
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	return writeRescaled(w, m, maxval)
}

// bitmapRows packs pixels of one bit as a PBM has them, where 1 is black.
func bitmapRows(m *raster.Image) []byte {
	rowSize := m.PackedSize(m.Width)
	out := make([]byte, m.Height*rowSize)
	inverted := make([]byte, m.Width)
	for y := range m.Height {
		for x, v := range m.Row(y) {
			inverted[x] = 1 - v
		}
		raw.Pack(out[y*rowSize:][:rowSize], inverted, 1)
	}
	return out
}

// chooseMaxval returns the largest value that metadata remembers, if all of m's samples
// came from that scale, and otherwise m's own.
func chooseMaxval(m *raster.Image, metadata raster.Metadata) int64 {
	full := int64(m.MaxSample())
	stored := metadata.Find(meta.MaxvalChunk)
	if len(stored) != 2 {
		return full
	}
	maxval := int64(binary.BigEndian.Uint16(stored))
	needsTwoBytes := maxval > math.MaxUint8
	if maxval == 0 || needsTwoBytes != (m.Depth == 16) {
		return full
	}

	pix := m.Pix()
	for i := range len(pix) / m.SampleSize() {
		wide := int64(m.Sample(pix, i))
		narrow := rescale(wide, full, maxval)
		if rescale(narrow, maxval, full) != wide {
			return full
		}
	}
	return maxval
}

// writeRescaled writes m's samples as numbers out of maxval.
func writeRescaled(w io.Writer, m *raster.Image, maxval int64) error {
	full := int64(m.MaxSample())
	var out []byte
	for piece := range slices.Chunk(m.Pix(), raw.PieceSize) {
		out = raw.Resized(out, len(piece))
		for i := range len(piece) / m.SampleSize() {
			wide := int64(m.Sample(piece, i))
			m.SetSample(out, i, uint16(rescale(wide, full, maxval)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}
