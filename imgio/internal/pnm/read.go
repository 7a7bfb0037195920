// Package pnm reads and writes Netpbm's PBM, PGM and PPM.
package pnm

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"math"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// A Netpbm file is one or more pages (see the manual pages pbm(5), pgm(5) and
// ppm(5)). Each is "P" and one of these digits, the width, the height, the largest
// value unless it is a bitmap, and the samples: as text if plain, or as bytes if raw.
const (
	plainPBM = '1'
	plainPGM = '2'
	plainPPM = '3'
	rawPBM   = '4'
	rawPGM   = '5'
	rawPPM   = '6'
)

const (
	longestNumber = 18       // as many as always fit an int64
	byteOrderMark = "\ufeff" // what some editors put before a text
)

func isSpace(c byte) bool { return c == ' ' || ('\t' <= c && c <= '\r') }

// Recognise reports whether data begins as a page does.
func Recognise(data []byte) bool {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if len(data) < 3 || data[0] != 'P' || data[1] < plainPBM || data[1] > rawPPM {
		return false
	}
	return isSpace(data[2]) || data[2] == '#'
}

// rescale returns v, which is out of from, as the nearest number out of to.
func rescale(v, from, to int64) int64 { return (v*to + from/2) / from }

// Decode reads the one page, or the one that Frame names.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	var chosen *raster.Image
	var pages int
	var pixels int64
	var end int64 // of the last page
	r := &reader{Decoder: d, input: bufio.NewReaderSize(d.File, raw.PieceSize)}
	for r.atPage() {
		m, err := r.readPage()
		if err != nil {
			return nil, err
		}
		pages++
		if pages == max(d.Frame, 1) {
			chosen = m
		}

		// The pages may differ in size, so only their total can be checked.
		pixels += int64(m.Width * m.Height)
		if d.Admit(pixels, 1, 1) != nil {
			const text = "the first %d pages have %d pixels in all, which is over the limit"
			return nil, fault.New(codec.ErrTooLarge, text, pages, pixels)
		}
		end = d.File.Size() - r.left()
		r.skipSpace()
	}
	if err := r.checkEnd(); err != nil {
		return nil, err
	}
	if _, err := d.Choose(pages); err != nil {
		return nil, err
	}
	return chosen, d.AddTrailer(&chosen.Meta, "pnm", end)
}

type header struct {
	bitmap, colour bool // grey if neither
	raw            bool
	width, height  int64
	maxval         int64
}

func (r *reader) readHeader() (header, error) {
	kind := r.peek(2)[1]
	r.skip(2)
	h := header{
		bitmap: kind == plainPBM || kind == rawPBM,
		colour: kind == plainPPM || kind == rawPPM,
		raw:    kind >= rawPBM,
		maxval: 1,
	}
	h.width = r.number(longestNumber)
	h.height = r.number(longestNumber)
	if !h.bitmap {
		h.maxval = r.number(longestNumber)
	}
	if r.err != nil {
		return h, r.err
	}
	if h.maxval < 1 || h.maxval > math.MaxUint16 {
		return h, codec.Malformed("its largest value is %d, and not from 1 to 65535", h.maxval)
	}
	return h, r.Admit(h.width, h.height, 1)
}

func (h header) layout() raster.Layout {
	switch {
	case h.bitmap:
		return raster.Gray1
	case h.maxval > math.MaxUint8:
		return raster.Direct(h.colour, false, 16)
	}
	return raster.Direct(h.colour, false, 8)
}

func (r *reader) readPage() (*raster.Image, error) {
	r.meta = nil
	h, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	l := h.layout()
	rawSize := int64(l.PackedSize(int(h.width))) * h.height
	leastSize := h.width * h.height // text has at least a digit for each pixel
	if h.raw {
		leastSize = 1 + rawSize // one byte of white space ends the header
	}
	if r.left() < leastSize {
		return nil, fault.ErrTruncated
	}

	// Where a header was written as text, the samples may have been too, and grown by it.
	r.plain = !h.raw
	r.mayHaveGrown = h.raw && raw.Matches(r.peek(2), "\r\n")

	m := raster.New(int(h.width), int(h.height), l)
	fullScale := h.maxval == int64(l.MaxSample())
	if h.raw {
		if err := r.readRaw(m, rawSize); err != nil {
			return nil, err
		}
	}
	finished := h.raw && fullScale && !h.bitmap
	if !finished {
		if err := r.convertSamples(m, h); err != nil {
			return nil, err
		}
	}
	m.Meta = r.meta
	if !fullScale {
		m.Meta.Add(meta.MaxvalChunk, binary.BigEndian.AppendUint16(nil, uint16(h.maxval)))
	}
	return m, nil
}

// readRaw copies size bytes of samples to m, as they are.
func (r *reader) readRaw(m *raster.Image, size int64) error {
	if r.mayHaveGrown && r.left() == size+2 { // a header written as text on Windows
		r.skip(1)
	}
	r.skip(1) // the white space that ends the header
	if m.Depth >= 8 {
		return raw.Fill(m.Pix(), r.input)
	}
	packed := make([]byte, m.PackedSize(m.Width))
	for y := range m.Height {
		if err := raw.Fill(packed, r.input); err != nil {
			return err
		}
		raw.Unpack(m.Row(y), packed, 1)
	}
	return nil
}

// convertSamples brings each sample to m's scale. It takes a raw page's samples
// from m, and a plain page's from the text.
func (r *reader) convertSamples(m *raster.Image, h header) error {
	maxDigits := longestNumber
	if h.bitmap {
		maxDigits = 1 // its digits need no space between them
	}
	pix := m.Pix()
	full := int64(m.MaxSample())
	for i := range len(pix) / m.SampleSize() {
		var v int64
		if h.raw {
			v = int64(m.Sample(pix, i))
		} else {
			v = r.number(maxDigits)
		}
		if r.err != nil {
			return r.err
		}
		if v > h.maxval {
			return codec.Malformed("a sample of %d exceeds its largest value, %d", v, h.maxval)
		}
		if h.bitmap {
			v = 1 - v // a bitmap's 1 is black
		}
		m.SetSample(pix, i, uint16(rescale(v, h.maxval, full)))
	}
	return nil
}
