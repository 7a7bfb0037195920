package imgio

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// pnm plans a raw PBM, PGM or PPM.
func (e *encoder) pnm(m *Image) (writeFunc, error) {
	l, err := e.fit(m, func(l Layout) Layout {
		if e.Format == PNM && l.equal(gray1) {
			return l
		}
		colour := e.Format == PPM || (e.Format == PNM && l.Color.hasColour())
		return direct(colour, false, max(l.Depth, 8))
	})
	if err != nil {
		return nil, err
	}
	e.noteLostMetadata(m.Meta)
	return func(w io.Writer) error {
		converted, _ := m.Convert(l)
		if err := writePage(w, converted, m.Meta); err != nil { // a change of layout drops the largest value
			return err
		}
		return writeAll(w, m.Meta.trailer())
	}, nil
}

func writePage(w io.Writer, m *Image, meta Metadata) error {
	kind := rawPGM
	if m.Color == RGB {
		kind = rawPPM
	} else if m.Depth == 1 {
		kind = rawPBM
	}
	header := fmt.Appendf(nil, "P%c\n", kind)
	endsLine := func(c rune) bool { return c == '\n' || c == '\r' }
	for line := range strings.FieldsFuncSeq(meta.text(commentKeyword), endsLine) {
		header = fmt.Appendf(header, "# %s\n", line)
	}
	header = fmt.Appendf(header, "%d %d\n", m.Width, m.Height)
	if kind == rawPBM {
		return writeAll(w, header, bitmapRows(m))
	}

	maxval := pnmMaxval(m, meta)
	header = fmt.Appendf(header, "%d\n", maxval)
	if maxval == int64(m.maxSample()) {
		return writeAll(w, header, m.Pix())
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	return writeRescaled(w, m, maxval)
}

// bitmapRows packs pixels of one bit as a PBM has them, where 1 is black.
func bitmapRows(m *Image) []byte {
	rowSize := m.packedSize(m.Width)
	out := make([]byte, m.Height*rowSize)
	inverted := make([]byte, m.Width)
	for y := range m.Height {
		for x, v := range m.row(y) {
			inverted[x] = 1 - v
		}
		pack(out[y*rowSize:][:rowSize], inverted, 1)
	}
	return out
}

// pnmMaxval returns the largest value that meta remembers, if all of m's samples
// came from that scale, and otherwise m's own.
func pnmMaxval(m *Image, meta Metadata) int64 {
	full := int64(m.maxSample())
	stored := meta.find(maxvalChunk)
	if len(stored) != 2 {
		return full
	}
	maxval := int64(be.Uint16(stored))
	needsTwoBytes := maxval > math.MaxUint8
	if maxval == 0 || needsTwoBytes != (m.Depth == 16) {
		return full
	}

	pix := m.Pix()
	for i := range len(pix) / m.sampleSize() {
		wide := int64(m.sample(pix, i))
		narrow := rescale(wide, full, maxval)
		if rescale(narrow, maxval, full) != wide {
			return full
		}
	}
	return maxval
}

// writeRescaled writes m's samples as numbers out of maxval.
func writeRescaled(w io.Writer, m *Image, maxval int64) error {
	full := int64(m.maxSample())
	var out []byte
	for piece := range slices.Chunk(m.Pix(), pieceSize) {
		out = resized(out, len(piece))
		for i := range len(piece) / m.sampleSize() {
			wide := int64(m.sample(piece, i))
			m.setSample(out, i, uint16(rescale(wide, full, maxval)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}
