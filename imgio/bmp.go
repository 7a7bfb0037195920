package imgio

import (
	"image/color"
	"io"
	"math"
	"math/bits"
	"slices"
)

// The BMP packages for Go refuse OS/2 headers, most bit masks and a gap before
// the pixels, and one widens 5 bits by shifting, so that white becomes 248.

const (
	bmpPlain = iota
	bmpRLE8
	bmpRLE4
	bmpBitFields
	bmpAlphaBitFields = 6

	bmpFileHeader = 14
)

type bmpHeader struct {
	width, height int64
	topDown       bool
	depth         int
	compression   uint32
	masks         [4]uint32 // red, green, blue, alpha
	palette       []color.NRGBA
	meta          Metadata
}

func readBMPHeader(data []byte) (h bmpHeader, err error) {
	if len(data) < bmpFileHeader+12 || int64(le.Uint32(data[14:])) > int64(len(data)-bmpFileHeader) || int64(le.Uint32(data[10:])) > int64(len(data)) {
		return h, errTruncated
	}
	size := int(le.Uint32(data[14:]))
	if !slices.Contains([]int{12, 16, 40, 52, 56, 64, 108, 124}, size) {
		return h, unsupported("BMP with a header of %d bytes", size)
	}
	var info [124]byte // the longest header; a shorter one reads as zeros
	copy(info[:], data[bmpFileHeader:][:size])
	table, entry := data[bmpFileHeader+size:max(int(le.Uint32(data[10:])), bmpFileHeader+size)], 4
	word := func(at int) uint32 { return le.Uint32(info[at:]) }
	h = bmpHeader{width: int64(int32(word(4))), height: int64(int32(word(8))), depth: int(le.Uint16(info[14:])), compression: word(16)}
	if size == 12 { // OS/2 1.x
		h, entry = bmpHeader{width: int64(le.Uint16(info[4:])), height: int64(le.Uint16(info[6:])), depth: int(le.Uint16(info[10:]))}, 3
	}
	if h.topDown = h.height < 0; h.topDown {
		h.height = -h.height
	}
	switch fields := (h.compression == bmpBitFields || h.compression == bmpAlphaBitFields) && size != 64; {
	case fields && (h.depth == 16 || h.depth == 32):
		if size == 40 {
			copy(info[40:], table[:min(len(table), 12+4*int(h.compression/bmpAlphaBitFields))])
		}
		h.masks = [4]uint32{word(40), word(44), word(48), word(52)}
	case h.compression == bmpPlain && h.depth == 16:
		h.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	case h.compression == bmpPlain && (h.depth == 24 || h.depth == 32):
		h.masks = [4]uint32{0xff0000, 0xff00, 0xff, uint32(h.depth/32) * 0xff000000}
	case h.compression == bmpPlain && slices.Contains([]int{1, 2, 4, 8}, h.depth), h.compression == bmpRLE8 && h.depth == 8, h.compression == bmpRLE4 && h.depth == 4:
		for bgr := range slices.Chunk(table[:min(len(table)/entry, 1<<h.depth)*entry], entry) {
			h.palette = append(h.palette, color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 0xff})
		}
	default:
		return h, unsupported("BMP with compression %d at %d bits a pixel", h.compression, h.depth)
	}
	h.meta.addResolution(float64(word(24)), float64(word(28)))
	if at, n := bmpFileHeader+int64(word(112)), int64(word(116)); string(info[56:60]) == "DEBM" && at+n <= int64(len(data)) {
		h.meta.addProfile(data[at : at+n])
	}
	return h, nil
}

func bmpStride(width int64, depth int) int64 { return (width*int64(depth) + 31) / 32 * 4 }

func (d *decoder) bmp(data []byte) (*Image, error) {
	h, err := readBMPHeader(data)
	if err != nil {
		return nil, err
	}
	if err := d.admit(h.width, h.height, 1); err != nil {
		return nil, err
	}
	l := Layout{Color: Paletted, Depth: h.depth, Palette: h.palette}
	if h.depth > 8 {
		l = direct(true, h.masks[3] != 0, 8)
		if slices.ContainsFunc(h.masks[:], func(mask uint32) bool { return bits.OnesCount32(mask) > 8 }) {
			l.Depth = 16
		}
	}
	data = data[le.Uint32(data[10:]):]
	packed, stride := h.compression == bmpRLE8 || h.compression == bmpRLE4, bmpStride(h.width, h.depth)
	if !packed && int64(len(data)) < stride*h.height || packed && len(data) < 2 {
		return nil, errTruncated
	}
	m := New(int(h.width), int(h.height), l)
	m.Meta = h.meta
	row := func(y int) []byte {
		if !h.topDown {
			y = m.Height - 1 - y
		}
		return m.Pix()[y*m.stride():][:m.stride()]
	}
	if packed {
		err = h.unpackRuns(data, row)
	}
	for y := 0; y < m.Height && !packed; y++ {
		h.readRow(&l, row(y), data[int64(y)*stride:])
	}
	if err != nil {
		return nil, err
	}
	if h.compression == bmpPlain && h.depth == 32 && !hasAlpha(m.Pix()) {
		m, _ = m.Convert(direct(true, false, 8)) // a fourth byte that is always 0 is padding
	}
	return m, checkIndexes(m)
}

func hasAlpha(rgba []byte) bool {
	for i := 3; i < len(rgba); i += 4 {
		if rgba[i] != 0 {
			return true
		}
	}
	return false
}

func (h *bmpHeader) readRow(l *Layout, dst, src []byte) {
	if h.depth <= 8 {
		unpack(dst, src, h.depth)
		return
	}
	size, channels := h.depth/8, l.Color.Channels()
	for c, mask := range h.masks[:channels] {
		shift, width := bits.LeadingZeros32(mask), max(bits.OnesCount32(mask), 1)
		for x := range int(h.width) {
			var word [4]byte
			copy(word[:size], src[x*size:])
			v := le.Uint32(word[:]) & mask << shift
			for filled := width; filled < l.Depth; filled *= 2 { // widen by repeating the bits
				v |= v >> filled
			}
			l.setSample(dst, x*channels+c, uint16(v>>(32-l.Depth)))
		}
	}
}

// unpackRuns decodes RLE4 and RLE8. A pixel that the runs skip takes colour 0.
func (h *bmpHeader) unpackRuns(data []byte, row func(int) []byte) error {
	const endOfRow, endOfImage, jump = 0, 1, 2
	var x, y int64
	for len(data) >= 2 && y < h.height {
		n, code := int(data[0]), data[1]
		data = data[2:]
		var packed []byte
		switch size := (int(code)*h.depth + 15) / 16 * 2; {
		case n > 0:
			packed = slices.Repeat([]byte{code}, n)
		case code == endOfRow:
			x, y = 0, y+1
		case code == endOfImage:
			return nil
		case len(data) < 2 || code != jump && len(data) < size:
			return errTruncated
		case code == jump:
			x, y, data = x+int64(data[0]), y+int64(data[1]), data[2:]
		default:
			n, packed, data = int(code), data[:size], data[size:]
		}
		if n > 0 && x < h.width {
			unpack(row(int(y))[x:min(x+int64(n), h.width)], packed, h.depth)
		}
		x += int64(n)
	}
	if y < h.height {
		return errTruncated
	}
	return nil
}

func (e *encoder) bmp(w io.Writer, m *Image) error {
	m, err := e.fit(m, func(l Layout) Layout {
		if l.Color == Paletted && !l.transparent() {
			return Layout{Color: Paletted, Depth: 8, Palette: l.Palette}
		}
		return direct(l.Color != Gray, l.Color.HasAlpha(), 8)
	})
	if err != nil {
		return err
	}
	var extra []byte // after the 40 bytes of the common header
	size, depth, compression := uint32(40), 8*m.PixelSize(), uint32(bmpPlain)
	switch m.Color {
	case Gray:
		for v := range 256 {
			extra = append(extra, byte(v), byte(v), byte(v), 0)
		}
	case Paletted:
		for _, c := range m.Palette {
			extra = append(extra, c.B, c.G, c.R, 0)
		}
	case RGBA:
		size, compression = 108, bmpBitFields
		extra = append([]byte("\x00\x00\xff\x00\x00\xff\x00\x00\xff\x00\x00\x00\x00\x00\x00\xffBGRs"), make([]byte, 48)...)
	}
	stride, offset := bmpStride(int64(m.Width), depth), uint32(bmpFileHeader+40+len(extra))
	total := stride * int64(m.Height)
	if total > math.MaxInt32 {
		return e.cannotHold("more than 2 GiB of pixels")
	}
	x, y := m.Meta.resolution()
	out := []byte("BM")
	for _, v := range []uint32{offset + uint32(total), 0, offset, size, uint32(m.Width), uint32(m.Height), uint32(depth)<<16 | 1, compression, uint32(total), x, y, uint32(len(m.Palette)), 0} {
		out = le.AppendUint32(out, v)
	}
	out = append(out, extra...)
	for y := m.Height - 1; y >= 0; y-- {
		out = append(out, make([]byte, stride)...)
		row := out[len(out)-int(stride):]
		copy(row, m.Pix()[y*m.stride():][:m.stride()])
		for i := 0; i < m.stride() && depth > 8; i += m.PixelSize() {
			row[i], row[i+2] = row[i+2], row[i]
		}
	}
	e.noteLostMetadata(m.Meta)
	return writeAll(w, out)
}
