package imgio

import (
	"bytes"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"
)

// refusedCompressions names the known kinds of compression that are not read.
var refusedCompressions = map[int64]string{
	tiffHuffman:   "modified Huffman",
	tiffOldJPEG:   "old-style JPEG",
	tiffLZMA:      "LZMA",
	tiffZstandard: "Zstandard",
	tiffWebP:      "WebP",
}

// checkCompression refuses the blocks that decode cannot read.
func (b *tiffBlocks) checkCompression() error {
	l := b.layout
	switch b.compression {
	case tiffRaw, tiffPackBits:
	case tiffLZW, tiffDeflate, tiffOldDeflate:
		predictor := b.predictor()
		if predictor > predictorHorizontal || (predictor == predictorHorizontal && l.Depth < 8) {
			return unsupported("TIFF with predictor %d at %d bits", predictor, l.Depth)
		}
	case tiffFax3, tiffFax4:
		extensions := b.page.number(tagFaxOptions, 0) & (faxTwoDimensional | faxUncompressed)
		if l.Depth != 1 {
			return unsupported("fax-compressed TIFF with %d-bit samples", l.Depth)
		}
		if b.compression == tiffFax3 && extensions != 0 {
			return unsupported("two-dimensional Group 3 fax TIFF")
		}
	case tiffJPEG:
		if !l.equal(gray8) && !l.equal(rgb8) {
			return unsupported("JPEG-compressed TIFF other than grey or RGB")
		}
	default:
		name, known := refusedCompressions[b.compression]
		if !known {
			name = fmt.Sprint("type ", b.compression)
		}
		return unsupported("TIFF with %s compression", name)
	}
	return nil
}

// predictor returns the page's predictor, which only LZW and deflate heed.
func (b *tiffBlocks) predictor() int64 {
	switch b.compression {
	case tiffLZW, tiffDeflate, tiffOldDeflate:
		return b.page.number(tagPredictor, predictorNone)
	}
	return predictorNone
}

// decode returns a block's rows, with 16-bit samples high byte first.
func (b *tiffBlocks) decode(data []byte, rows int) ([]byte, error) {
	if b.compression == tiffJPEG {
		return b.decodeJPEG(data, rows)
	}
	if b.page.number(tagFillOrder, fillHighBitFirst) == fillLowBitFirst {
		data = reverseBits(data)
	}
	samples := make([]byte, rows*b.rowSize())
	if err := b.decompress(samples, data, rows); err != nil {
		return nil, fromLibrary(err)
	}
	if b.layout.Depth == 16 && !b.page.bigEndian() {
		swapBytes(samples)
	}
	if b.predictor() == predictorHorizontal {
		b.addDifferences(samples)
	}
	return samples, nil
}

// reverseBits returns a copy of data with the bits of each byte in reverse.
func reverseBits(data []byte) []byte {
	out := make([]byte, len(data))
	for i, v := range data {
		out[i] = bits.Reverse8(v)
	}
	return out
}

// decompress fills dst, which has room for the given number of rows.
func (b *tiffBlocks) decompress(dst, data []byte, rows int) error {
	var r io.Reader = bytes.NewReader(data)
	switch b.compression {
	case tiffFax3:
		return b.decodeFax3(dst, data)
	case tiffFax4:
		r = b.faxReader(data, ccitt.Group4, rows)
	case tiffPackBits:
		r = bytes.NewReader(unpackBits(data, len(dst)))
	case tiffLZW:
		r = lzw.NewReader(r, lzw.MSB, 8)
	case tiffDeflate, tiffOldDeflate:
		inflater, err := zlib.NewReader(r)
		if err != nil {
			return err
		}
		r = inflater
	}
	_, err := io.ReadFull(r, dst)
	return err
}

// addDifferences undoes the horizontal predictor, which stores each sample as its
// difference from that of the pixel on its left (section 14).
func (b *tiffBlocks) addDifferences(samples []byte) {
	l := &b.layout
	channels := l.Color.Channels()
	for row := range slices.Chunk(samples, b.rowSize()) {
		for i := channels; i < b.width*channels; i++ {
			l.setSample(row, i, l.sample(row, i)+l.sample(row, i-channels))
		}
	}
}

// unpackBits decodes PackBits until it has limit bytes or more (section 9).
func unpackBits(data []byte, limit int) []byte {
	const noOperation = -128
	var out []byte
	for len(data) >= 2 && len(out) < limit {
		n := int(int8(data[0]))
		data = data[1:]
		switch {
		case n >= 0: // n+1 bytes follow as they are
			count := min(n+1, len(data))
			out = append(out, data[:count]...)
			data = data[count:]
		case n != noOperation: // the next byte stands for 1-n of itself
			out = append(out, bytes.Repeat(data[:1], 1-n)...)
			data = data[1:]
		}
	}
	return out
}

// faxReader gives 1 for black, as a TIFF's samples have it.
func (b *tiffBlocks) faxReader(data []byte, group ccitt.SubFormat, rows int) io.Reader {
	return ccitt.NewReader(bytes.NewReader(data), ccitt.MSB, group, b.width, rows, &ccitt.Options{Invert: true})
}

// decodeFax3 decodes each row by itself, from the end-of-line code before it:
// eleven zeros and a one. Most files pad with further zeros there, which the
// ccitt package cannot skip.
func (b *tiffBlocks) decodeFax3(dst, data []byte) error {
	const endOfLineZeros = 11
	rowSize := b.rowSize()
	maxCodeSize := b.width + 8 // a row's code takes under a byte a pixel
	zeros := 0
	for bit := 0; bit < 8*len(data) && len(dst) > 0; bit++ {
		if data[bit/8]&(0x80>>(bit%8)) == 0 {
			zeros++
			continue
		}
		if zeros >= endOfLineZeros {
			code := bytesFromBit(data, bit-endOfLineZeros, maxCodeSize)
			if _, err := io.ReadFull(b.faxReader(code, ccitt.Group3, 1), dst[:rowSize]); err != nil {
				return err
			}
			dst = dst[rowSize:]
		}
		zeros = 0
	}
	if len(dst) > 0 {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// bytesFromBit returns up to n bytes of data, moved so that they begin with the
// given bit.
func bytesFromBit(data []byte, bit, n int) []byte {
	data = data[bit/8:]
	shift := bit % 8
	out := make([]byte, min(n, len(data)))
	for i := range out {
		out[i] = data[i] << shift
		if i+1 < len(out) {
			out[i] |= data[i+1] >> (8 - shift)
		}
	}
	return out
}

// adobeRGB is the body of the segment that says a JPEG's samples are not YCbCr:
// its name, version 100, two words of flags, and transform 0.
const adobeRGB = "Adobe" + "\x00\x64" + "\x00\x00\x00\x00" + "\x00"

// decodeJPEG joins a block to the tables that the blocks share, which are stored
// as a JPEG with no picture (Technical Note 2).
func (b *tiffBlocks) decodeJPEG(data []byte, rows int) ([]byte, error) {
	file := []byte{markerPrefix, markerStart}
	if b.page.number(tagPhotometric, whiteIsZero) == photoRGB {
		file = appendSegment(file, markerAdobe, []byte(adobeRGB))
	}
	tables := b.page.field(tagJPEGTables).value
	if len(tables) > 2*markerSize {
		file = append(file, tables[markerSize:len(tables)-markerSize]...)
	}
	file = append(file, data[min(markerSize, len(data)):]...)

	h, err := readJPEGHeader(file)
	if err != nil {
		return nil, err
	}
	if h.width != int64(b.width) || h.height < int64(rows) || h.height > int64(b.height) {
		return nil, malformed("a JPEG strip has the wrong size")
	}
	m, _, err := b.jpegPixels(file)
	if err != nil {
		return nil, err
	}
	m, _ = m.Convert(b.layout)
	return m.Pix()[:rows*m.stride()], nil
}
