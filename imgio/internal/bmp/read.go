// Package bmp reads and writes BMP. The other codecs for Go refuse OS/2 headers, most bit masks
// and a gap before the pixels, and one widens 5 bits by shifting, so that white becomes 248.
package bmp

import (
	"io"
	"math"
	"math/bits"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// Decode reads a BMP of any version.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	h, err := readHeader(d)
	if err != nil {
		return nil, err
	}
	if err := d.Admit(h.width, h.height, 1); err != nil {
		return nil, err
	}

	// Memory is taken only if the file could fill it.
	read := h.readRows
	leastSize := rowStride(h.width, h.depth) * h.height
	if h.hasRuns() {
		read = h.readRuns
		leastSize = 2 // the code for the end of the image
	}
	stored := d.File.Size() - h.pixelOffset
	if stored < leastSize {
		return nil, fault.ErrTruncated
	}
	m := raster.New(int(h.width), int(h.height), h.layout())
	pixels := &io.LimitedReader{R: d.Stream(h.pixelOffset), N: stored} // N counts what is not read
	if err := read(m, pixels); err != nil {
		return nil, err
	}
	rows := raw.Span{Start: h.pixelOffset, Size: stored - pixels.N}
	end := max(h.profile.End(), rows.End())
	trailer := raw.Span{Start: end, Size: d.File.Size() - end}
	if err := d.CheckUnused([]raw.Span{{Size: h.tableEnd}, rows, h.profile, trailer}); err != nil {
		return nil, err
	}
	h.checkSamples(d)

	if h.paddingVaries {
		d.NotePadding("BMP")
	}
	m.Meta = h.meta
	if h.compression == compressionNone && m.Color == raster.RGBA && alphaIsAllZero(m.Pix()) {
		d.DropPadding(m) // some writers give a mask for alpha and never fill it in
	}
	if m.Color == raster.Paletted {
		h.flaws.CoverIndexes(m)
	}
	h.flaws.Tell(d)
	return m, d.AddTrailer(&m.Meta, "bmp", end)
}

func (h *header) hasRuns() bool {
	return h.compression == compressionRLE8 || h.compression == compressionRLE4
}

// checkSamples tells of samples that would not be written as the file has them.
func (h *header) checkSamples(d *codec.Decoder) {
	isNoByte := func(mask uint32) bool { return mask != 0 && mask>>bits.TrailingZeros32(mask) != math.MaxUint8 }
	switch {
	case h.depth == 2, h.depth == 16, slices.ContainsFunc(h.masks.inOrder(), isNoByte):
		d.Loses("the depth of its samples")
	case h.hasRuns() && h.painted < h.width*h.height:
		d.Loses("the gaps between its runs, which some programs show as transparent")
	case !h.paddingVaries && h.padding != 0 && bits.OnesCount32(h.padding) != 8: // some take it for alpha
		d.Loses("a channel that has one value throughout")
	}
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
func (h *header) layout() raster.Layout {
	if h.depth <= 8 {
		return raster.Layout{Color: raster.Paletted, Depth: h.depth, Palette: h.palette}
	}
	l := raster.RGB8
	if h.masks.Alpha != 0 {
		l = raster.RGBA8
	}
	for _, mask := range h.masks.inOrder() {
		if bits.OnesCount32(mask) > 8 {
			l.Depth = 16
		}
	}
	return l
}

// row returns the row of m that the file stores in place y.
func (h *header) row(m *raster.Image, y int) []byte {
	if h.topDown {
		return m.Row(y)
	}
	return m.Row(m.Height - 1 - y)
}

// readRows reads pixels that are not compressed.
func (h *header) readRows(m *raster.Image, rows io.Reader) error {
	src := make([]byte, rowStride(h.width, h.depth))
	var first, varying uint32 // the first 32-bit pixel, and the bits in which another differs from it
	for y := range m.Height {
		if err := raw.Fill(src, rows); err != nil {
			return err
		}
		dst := h.row(m, y)
		switch {
		case m.Color == raster.Paletted:
			raw.Unpack(dst, src, h.depth)
		case h.depth == 24, h.depth == 32 && h.masks == masks32:
			copy(dst, src)
			swapRedAndBlue(dst, m.PixelSize())
		default:
			h.readMasked(&m.Layout, dst, src)
			if y == 0 {
				first = le.Uint32(src)
			}
			for i := 0; h.depth == 32 && i < len(src); i += 4 {
				varying |= le.Uint32(src[i:]) ^ first
			}
		}
	}
	usedBits := h.masks.Red | h.masks.Green | h.masks.Blue | h.masks.Alpha
	h.padding = first &^ usedBits
	h.paddingVaries = varying&^usedBits != 0
	return nil
}

// readMasked cuts a row's pixels into samples.
func (h *header) readMasked(l *raster.Layout, dst, src []byte) {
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
			l.SetSample(dst, x*channels+c, uint16(v>>(32-l.Depth)))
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

const flawBrokenRuns = "some of the BMP's runs reach past the edge of the picture; left out that part"

// readRuns decodes RLE4 and RLE8. A pixel that the runs skip takes colour 0.
func (h *header) readRuns(m *raster.Image, runs io.Reader) error {
	pair := make([]byte, 2)
	packed := make([]byte, 256) // the longest run, with its padding
	var x, y int64

	// Some writers code the padding that the row would have if it were not compressed.
	paddedWidth := 8 * rowStride(h.width, h.depth) / int64(h.depth)
	put := func(count int) {
		end := x + int64(count)
		if end > paddedWidth {
			h.flaws.Add(flawBrokenRuns)
		}
		if x < h.width { // what overruns the row is dropped
			raw.Unpack(h.row(m, int(y))[x:min(end, h.width)], packed, h.depth)
			h.painted += min(end, h.width) - x
		}
		x = end
	}

	for y < h.height {
		if err := raw.Fill(pair, runs); err != nil {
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
			if err := raw.Fill(pair, runs); err != nil {
				return err
			}
			x += int64(pair[0])
			y += int64(pair[1])
			if x > paddedWidth || y > h.height {
				h.flaws.Add(flawBrokenRuns)
			}
		default:
			size := 2 * raw.CeilDiv(int(code)*h.depth, 16)
			if err := raw.Fill(packed[:size], runs); err != nil {
				return err
			}
			put(int(code))
		}
	}

	// Every row has ended, so it is no harm if the code for the end of the image is missing.
	if raw.Fill(pair, runs) == nil && pair[0] != 0 {
		h.flaws.Add(codec.FlawSurplus)
	}
	return nil
}
