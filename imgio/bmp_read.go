package imgio

import (
	"bytes"
	"math/bits"
)

func (d *decoder) bmp(data []byte) (*Image, error) {
	h, err := readBMPHeader(data)
	if err != nil {
		return nil, err
	}
	if err := d.admit(h.width, h.height, 1); err != nil {
		return nil, err
	}

	var m *Image
	if h.compression == bmpRLE8 || h.compression == bmpRLE4 {
		m, err = h.readRuns(data[h.pixelOffset:])
	} else {
		m, err = h.readRows(data[h.pixelOffset:])
	}
	if err != nil {
		return nil, err
	}
	m.Meta = h.meta
	if h.compression == bmpPlain && h.depth == 32 && alphaIsAllZero(m.Pix()) {
		m, _ = m.Convert(rgb8) // a fourth byte that is always 0 is padding
	}
	return m, m.checkIndexes()
}

func alphaIsAllZero(rgba []byte) bool {
	for i := 3; i < len(rgba); i += 4 {
		if rgba[i] != 0 {
			return false
		}
	}
	return true
}

// layout returns the narrowest layout that holds the file's samples.
func (h *bmpHeader) layout() Layout {
	if h.depth <= 8 {
		return Layout{Color: Paletted, Depth: h.depth, Palette: h.palette}
	}
	l := rgb8
	if h.masks.Alpha != 0 {
		l = rgba8
	}
	for _, mask := range h.masks.inOrder() {
		if bits.OnesCount32(mask) > 8 {
			l.Depth = 16
		}
	}
	return l
}

// row returns the row of m that the file stores in place y.
func (h *bmpHeader) row(m *Image, y int) []byte {
	if h.topDown {
		return m.row(y)
	}
	return m.row(m.Height - 1 - y)
}

// readRows reads pixels that are not compressed.
func (h *bmpHeader) readRows(data []byte) (*Image, error) {
	stride := bmpStride(h.width, h.depth)
	if int64(len(data)) < stride*h.height {
		return nil, errTruncated
	}
	m := New(int(h.width), int(h.height), h.layout())
	for y := range m.Height {
		src := data[int64(y)*stride:]
		if m.Color == Paletted {
			unpack(h.row(m, y), src, h.depth)
		} else {
			h.readMasked(&m.Layout, h.row(m, y), src)
		}
	}
	return m, nil
}

// readMasked cuts a row's pixels into samples.
func (h *bmpHeader) readMasked(l *Layout, dst, src []byte) {
	pixelSize := h.depth / 8
	channels := l.Color.Channels()
	for c, mask := range h.masks.inOrder()[:channels] {
		toTop := bits.LeadingZeros32(mask)
		maskBits := max(bits.OnesCount32(mask), 1)
		for x := range int(h.width) {
			var pixel [4]byte
			copy(pixel[:pixelSize], src[x*pixelSize:])
			v := (le.Uint32(pixel[:]) & mask) << toTop

			// Repeating the bits widens the sample so that white stays white.
			for filled := maskBits; filled < l.Depth; filled *= 2 {
				v |= v >> filled
			}
			l.setSample(dst, x*channels+c, uint16(v>>(32-l.Depth)))
		}
	}
}

// RLE4 and RLE8 are pairs of bytes: a count of pixels, and the byte that they
// repeat. After a count of 0, the second byte is one of these codes, or else the
// count of some pixels that follow as they are, padded to 16 bits.
const (
	rleEndOfRow   = 0
	rleEndOfImage = 1
	rleJump       = 2 // two more bytes say how many columns and rows to skip
)

// readRuns decodes RLE4 and RLE8. A pixel that the runs skip takes colour 0.
func (h *bmpHeader) readRuns(data []byte) (*Image, error) {
	if len(data) < 2 {
		return nil, errTruncated
	}
	m := New(int(h.width), int(h.height), h.layout())
	var x, y int64
	put := func(count int, packed []byte) {
		end := x + int64(count)
		if x < h.width { // what overruns the row is dropped
			unpack(h.row(m, int(y))[x:min(end, h.width)], packed, h.depth)
		}
		x = end
	}

	for y < h.height {
		if len(data) < 2 {
			return nil, errTruncated
		}
		count := int(data[0])
		code := data[1]
		data = data[2:]
		switch {
		case count > 0:
			put(count, bytes.Repeat([]byte{code}, count))
		case code == rleEndOfRow:
			x = 0
			y++
		case code == rleEndOfImage:
			return m, nil
		case code == rleJump:
			if len(data) < 2 {
				return nil, errTruncated
			}
			x += int64(data[0])
			y += int64(data[1])
			data = data[2:]
		default:
			size := 2 * ceilDiv(int(code)*h.depth, 16)
			if len(data) < size {
				return nil, errTruncated
			}
			put(int(code), data[:size])
			data = data[size:]
		}
	}
	return m, nil
}
