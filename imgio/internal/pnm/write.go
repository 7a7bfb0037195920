package pnm

import (
	"encoding/binary"
	"fmt"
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
	return func(out *codec.Output) error {
		converted, _ := m.Convert(l)
		writePage(out, converted, m.Meta) // a change of layout drops the largest value
		out.Put(m.Meta.Trailer())
		return nil
	}, nil
}

func writePage(out *codec.Output, m *raster.Image, metadata raster.Metadata) {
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
	out.Put(fmt.Appendf(header, "%d %d\n", m.Width, m.Height))
	if kind == rawPBM {
		writeSamples(out, m, func(v int64) int64 { return 1 - v }) // a bitmap's 1 is black
		return
	}

	full := int64(m.MaxSample())
	maxval := chooseMaxval(m, metadata)
	out.Put(fmt.Appendf(nil, "%d\n", maxval))
	if maxval == full {
		out.Put(m.Pix())
	} else {
		writeSamples(out, m, func(v int64) int64 { return rescale(v, full, maxval) })
	}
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

// writeSamples writes what stored makes of each of m's samples.
func writeSamples(out *codec.Output, m *raster.Image, stored func(int64) int64) {
	samples := make([]byte, m.Stride())
	packed := make([]byte, m.PackedSize(m.Width))
	for row := range slices.Chunk(m.Pix(), m.Stride()) {
		for i := range m.Width * m.Color.Channels() {
			v := stored(int64(m.Sample(row, i)))
			m.SetSample(samples, i, uint16(v))
		}
		raw.Pack(packed, samples, m.Depth)
		out.Put(packed)
	}
}
