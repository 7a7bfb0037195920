package imgio

import (
	"io"
	"math/bits"
	"slices"

	"example.com/scramble/internal/fault"
)

func (d *decoder) bmp() (*Image, error) {
	h, err := d.readBMPHeader()
	if err != nil {
		return nil, err
	}
	if err := d.admit(h.width, h.height, 1); err != nil {
		return nil, err
	}

	var m *Image
	if h.compression == bmpRLE8 || h.compression == bmpRLE4 {
		m, err = d.readBMPRuns(h)
	} else {
		m, err = d.readBMPRows(h)
	}
	if err != nil {
		return nil, err
	}
	m.Meta = h.meta
	if h.compression == bmpPlain && m.Color == RGBA && alphaIsAllZero(m.Pix()) {
		d.dropPadding(m) // some writers give a mask for alpha and never fill it in
	}
	if m.Color == Paletted {
		h.flaws.coverIndexes(m)
	}
	h.flaws.tell(d)
	return m, d.addTrailer(&m.Meta, BMP, h.end)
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

// readBMPRows reads pixels that are not compressed.
func (d *decoder) readBMPRows(h *bmpHeader) (*Image, error) {
	stride := bmpStride(h.width, h.depth)
	if d.file.Size()-h.pixelOffset < stride*h.height {
		return nil, fault.ErrTruncated
	}
	m := New(int(h.width), int(h.height), h.layout())
	h.end = max(h.end, h.pixelOffset+stride*h.height)
	rows := d.stream(h.pixelOffset)
	src := make([]byte, stride)
	padding := bmpPadding{mask: h.unusedBits()}
	for y := range m.Height {
		if err := fill(src, rows); err != nil {
			return nil, err
		}
		dst := h.row(m, y)
		switch {
		case m.Color == Paletted:
			unpack(dst, src, h.depth)
		case h.depth == 24, h.depth == 32 && h.masks == bmpMasks32:
			copy(dst, src)
			swapRedAndBlue(dst, m.PixelSize())
		default:
			h.readMasked(&m.Layout, dst, src)
			padding.observe(src)
		}
	}
	if padding.varies() {
		d.notePadding("BMP")
	}
	return m, nil
}

// unusedBits returns the bits of a 32-bit pixel that belong to no channel.
func (h *bmpHeader) unusedBits() uint32 {
	if h.depth != 32 {
		return 0
	}
	return ^(h.masks.Red | h.masks.Green | h.masks.Blue | h.masks.Alpha)
}

// bmpPadding finds out whether the unused bits are the same in every pixel.
type bmpPadding struct {
	mask        uint32
	ones, zeros uint32 // the bits that have been 1 in some pixel, and 0 in some
}

func (p *bmpPadding) observe(row []byte) {
	if p.mask == 0 {
		return
	}
	for pixel := range slices.Chunk(row, 4) {
		p.ones |= le.Uint32(pixel)
		p.zeros |= ^le.Uint32(pixel)
	}
}

func (p *bmpPadding) varies() bool { return p.ones&p.zeros&p.mask != 0 }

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

// readBMPRuns decodes RLE4 and RLE8. A pixel that the runs skip takes colour 0.
func (d *decoder) readBMPRuns(h *bmpHeader) (*Image, error) {
	if d.file.Size()-h.pixelOffset < 2 {
		return nil, fault.ErrTruncated
	}
	m := New(int(h.width), int(h.height), h.layout())
	runs := &io.LimitedReader{R: d.stream(h.pixelOffset), N: d.file.Size() - h.pixelOffset}
	err := h.readRuns(m, runs)
	h.end = max(h.end, d.file.Size()-runs.N)
	return m, err
}

const flawBrokenRuns = "some of the BMP's runs reach past the edge of the picture; left out that part"

func (h *bmpHeader) readRuns(m *Image, runs io.Reader) error {
	pair := make([]byte, 2)
	packed := make([]byte, 256) // the longest run, with its padding
	var x, y int64

	// Some writers code the padding that the row would have if it were not compressed.
	paddedWidth := 8 * bmpStride(h.width, h.depth) / int64(h.depth)
	put := func(count int) {
		end := x + int64(count)
		if end > paddedWidth {
			h.flaws.add(flawBrokenRuns)
		}
		if x < h.width { // what overruns the row is dropped
			unpack(h.row(m, int(y))[x:min(end, h.width)], packed, h.depth)
		}
		x = end
	}

	for y < h.height {
		if err := fill(pair, runs); err != nil {
			return err
		}
		count := int(pair[0])
		code := pair[1]
		switch {
		case count > 0:
			for i := range count {
				packed[i] = code
			}
			put(count)
		case code == rleEndOfRow:
			x = 0
			y++
		case code == rleEndOfImage:
			return nil
		case code == rleJump:
			if err := fill(pair, runs); err != nil {
				return err
			}
			x += int64(pair[0])
			y += int64(pair[1])
			if x > paddedWidth || y > h.height {
				h.flaws.add(flawBrokenRuns)
			}
		default:
			size := 2 * ceilDiv(int(code)*h.depth, 16)
			if err := fill(packed[:size], runs); err != nil {
				return err
			}
			put(int(code))
		}
	}

	// Every row has ended, so it is no harm if the code for the end of the image is missing.
	if fill(pair, runs) == nil && pair[0] != 0 {
		h.flaws.add(flawSurplus)
	}
	return nil
}
