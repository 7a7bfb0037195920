package imgio

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"
)

// maxvalChunk remembers a PGM's or PPM's largest sample value where it is not
// one that PNG has, so that writing such a file again gives the same numbers.
const maxvalChunk = "mxVl"

const whitespace = " \t\r\n\v\f"

func trimMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

func isPNM(data []byte) bool {
	data = trimMark(data)
	return len(data) > 2 && data[0] == 'P' && '1' <= data[1] && data[1] <= '6' && strings.IndexByte(whitespace+"#", data[2]) >= 0
}

type pnmReader struct {
	data []byte
	meta Metadata
	err  error
}

func (r *pnmReader) skipSpace() {
	for r.data = bytes.TrimLeft(r.data, whitespace); matches(r.data, "#"); r.data = bytes.TrimLeft(r.data, whitespace) {
		end := bytes.IndexAny(r.data, "\r\n")
		if end < 0 {
			end = len(r.data)
		}
		r.meta.addText(commentKeyword, bytes.TrimSpace(r.data[1:end]))
		r.data = r.data[end:]
	}
}

// number reads a decimal of up to the given number of digits.
func (r *pnmReader) number(digits int) (n int64) {
	r.skipSpace()
	i := 0
	for ; i < min(digits, len(r.data)) && '0' <= r.data[i] && r.data[i] <= '9'; i++ {
		n = 10*n + int64(r.data[i]-'0')
	}
	if i == 0 && r.err == nil {
		if r.err = errTruncated; len(r.data) > 0 {
			r.err = malformed("%q stands where a number should", r.data[:1])
		}
	}
	r.data = r.data[i:]
	return n
}

func (d *decoder) pnm(data []byte) (*Image, error) {
	var pages []*Image
	var pixels int64
	r := &pnmReader{data: trimMark(data)}
	for isPNM(r.data) {
		m, err := r.image(d)
		if err != nil {
			return nil, err
		}
		// The pages may differ in size, so only their total can be checked.
		if pixels += int64(m.Width * m.Height); d.admit(pixels, 1, 1) != nil {
			return nil, kindError{ErrTooLarge, fmt.Sprintf("the first %d pages have %d pixels in all, which is over the limit", len(pages)+1, pixels)}
		}
		pages = append(pages, m)
		r.skipSpace()
		r.data = trimMark(r.data)
	}
	if len(bytes.Trim(r.data, "\x00\x1a")) > 0 {
		return nil, malformed("it holds more samples than its size calls for")
	}
	i, err := d.choose(len(pages))
	return pages[i], err
}

func (r *pnmReader) image(d *decoder) (*Image, error) {
	const anyLength = 18
	kind, binary := (r.data[1]-'1')%3, r.data[1] > '3' // bitmap, grey or colour
	r.data, r.meta = r.data[2:], nil
	width, height, maxval, digits := r.number(anyLength), r.number(anyLength), int64(1), 1
	if kind != 0 {
		maxval, digits = r.number(anyLength), anyLength
	}
	if r.err == nil && (maxval < 1 || maxval > math.MaxUint16) {
		r.err = malformed("its largest value is %d, and not from 1 to 65535", maxval)
	}
	if r.err == nil {
		r.err = d.admit(width, height, 1)
	}
	if r.err != nil {
		return nil, r.err
	}
	l := direct(kind == 2, false, 8+8*int(min(maxval>>8, 1)))
	if kind == 0 {
		l.Depth = 1
	}
	size := int64(l.packedSize(int(width))) * height
	if binary && int64(len(r.data)) <= size || !binary && int64(len(r.data)) < width*height {
		return nil, errTruncated
	}
	m := New(int(width), int(height), l)
	if binary {
		r.binary(m, int(size))
	}
	full := int64(1)<<l.Depth - 1
	for i := 0; i < len(m.Pix())/l.sampleSize() && r.err == nil && (!binary || maxval != full || kind == 0); i++ {
		v := int64(l.sample(m.Pix(), i))
		if !binary {
			v = r.number(digits)
		}
		if v > maxval {
			return nil, malformed("a sample of %d exceeds its largest value, %d", v, maxval)
		}
		if kind == 0 {
			v ^= 1 // a bitmap's 1 is black
		}
		l.setSample(m.Pix(), i, uint16((v*full+maxval/2)/maxval))
	}
	if m.Meta = r.meta; maxval != full {
		m.Meta.add(maxvalChunk, be.AppendUint16(nil, uint16(maxval)))
	}
	return m, r.err
}

func (r *pnmReader) binary(m *Image, size int) {
	skip := 1
	if matches(r.data, "\r\n") && len(r.data) == size+2 { // a header written as text on Windows
		skip = 2
	}
	samples := r.data[skip:][:size]
	r.data = r.data[skip+size:]
	if m.Depth >= 8 {
		copy(m.Pix(), samples)
		return
	}
	for y := range m.Height {
		unpack(m.Pix()[y*m.Width:][:m.Width], samples[y*m.packedSize(m.Width):], 1)
	}
}

func (e *encoder) pnm(w io.Writer, m *Image) error {
	meta := m.Meta
	m, err := e.fit(m, func(l Layout) Layout {
		return direct(e.Format == PPM || e.Format == PNM && l.Color&RGB != 0, false, max(l.Depth, 8))
	})
	if err != nil {
		return err
	}
	pix, maxval := m.Pix(), 1<<m.Depth-1
	if stored := meta.find(maxvalChunk); len(stored) == 2 {
		pix, maxval = m.rescaled(int(be.Uint16(stored)))
	}
	head := fmt.Appendf(nil, "P%d\n", 5+m.Color.Channels()/3)
	for line := range strings.FieldsFuncSeq(meta.text(commentKeyword), func(c rune) bool { return c == '\n' || c == '\r' }) {
		head = fmt.Appendf(head, "# %s\n", line)
	}
	e.noteLostMetadata(meta)
	return writeAll(w, fmt.Appendf(head, "%d %d\n%d\n", m.Width, m.Height, maxval), pix)
}

// rescaled returns the samples out of maxval if they came from that scale, and
// otherwise as they are.
func (m *Image) rescaled(maxval int) ([]byte, int) {
	full, top := int64(1)<<m.Depth-1, int64(maxval)
	if top == 0 || (top > 255) != (m.Depth == 16) {
		return m.Pix(), int(full)
	}
	pix := make([]byte, len(m.Pix()))
	for i := range len(pix) / m.sampleSize() {
		wide := int64(m.sample(m.Pix(), i))
		v := (wide*top + full/2) / full
		if (v*full+top/2)/top != wide {
			return m.Pix(), int(full)
		}
		m.setSample(pix, i, uint16(v))
	}
	return pix, maxval
}
