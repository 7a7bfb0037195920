package tiff

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/jpeg"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// refusedCompressions names the known kinds of compression that are not read.
var refusedCompressions = map[int64]string{
	2:     "modified Huffman", // section 10
	6:     "old-style JPEG",   // section 22
	34925: "LZMA",
	50000: "Zstandard",
	50001: "WebP",
}

// readCompression sets the predictor, and refuses the blocks that open cannot read.
func (b *blockGrid) readCompression() error {
	l := b.layout
	switch b.compression {
	case compressionNone, compressionPackBits:
	case compressionLZW, compressionDeflate, compressionOldDeflate: // only these heed a predictor
		b.predictor = b.page.Number(meta.TagPredictor, predictorNone)
		if b.predictor > predictorHorizontal || (b.predictor == predictorHorizontal && l.Depth < 8) {
			return codec.Unsupported("TIFF with predictor %d at %d bits", b.predictor, l.Depth)
		}
	case compressionFax3, compressionFax4:
		const tagFax4Options = 293
		extensions := b.page.Number(meta.TagFaxOptions, 0) & (faxTwoDimensional | faxUncompressed)
		if l.Depth != 1 {
			return codec.Unsupported("fax-compressed TIFF with %d-bit samples", l.Depth)
		}
		if b.compression == compressionFax4 && b.page.Number(tagFax4Options, 0)&faxUncompressed != 0 {
			return codec.Unsupported("Group 4 fax TIFF with uncompressed runs")
		}
		if b.compression == compressionFax3 && extensions != 0 {
			return codec.Unsupported("two-dimensional Group 3 fax TIFF")
		}
	case compressionJPEG:
		if !l.SameLayout(raster.Gray8) && !l.SameLayout(raster.RGB8) {
			return codec.Unsupported("JPEG-compressed TIFF other than grey or RGB")
		}
	default:
		name := cmp.Or(refusedCompressions[b.compression], fmt.Sprint("type ", b.compression))
		return codec.Unsupported("TIFF with %s compression", name)
	}
	return nil
}

// A blockReader reads one block after another. It keeps its buffers and inflater,
// because a page may have thousands of blocks that are smaller than those are.
type blockReader struct {
	*blockGrid
	input    bufio.Reader
	inflater io.Reader
	rows     []byte // on their way to the image
}

// open returns a reader of a block's rows, given the bytes that the file stores.
func (r *blockReader) open(stored io.Reader, rows int) (io.Reader, error) {
	if r.compression == compressionJPEG {
		return decodeWhole(stored, rows, r.decodeJPEG)
	}
	if r.lowBitFirst {
		stored = bitReverser{source: stored}
	}
	r.input.Reset(stored)
	switch r.compression {
	case compressionFax3:
		return decodeWhole(stored, rows, r.decodeFax3)
	case compressionFax4:
		return r.faxReader(stored, ccitt.Group4, rows), nil
	case compressionPackBits:
		return &packBitsReader{source: &r.input}, nil
	case compressionLZW:
		const bitsPerLiteral = 8
		return lzw.NewReader(&r.input, lzw.MSB, bitsPerLiteral), nil
	case compressionDeflate, compressionOldDeflate:
		if err := r.resetInflater(); err != nil {
			return nil, codec.FromLibrary(err)
		}
		return r.inflater, nil
	}
	return stored, nil
}

func (r *blockReader) resetInflater() (err error) {
	if inflater, ok := r.inflater.(zlib.Resetter); ok {
		return inflater.Reset(&r.input, nil)
	}
	r.inflater, err = zlib.NewReader(&r.input)
	return err
}

// decodeWhole adapts a decoder that wants a whole block as a slice.
func decodeWhole(stored io.Reader, rows int, decode func([]byte, int) ([]byte, error)) (io.Reader, error) {
	data, err := io.ReadAll(stored)
	if err != nil {
		return nil, err
	}
	samples, err := decode(data, rows)
	return bytes.NewReader(samples), err
}

// readRows fills dst with a block's next rows, with 16-bit samples high byte first.
func (b *blockGrid) readRows(dst []byte, samples io.Reader) error {
	_, err := io.ReadFull(samples, dst)
	if err != nil && err.Error() == "lzw: invalid code" { // the package has no variable for it
		return errLZWCode
	}
	if err != nil {
		return codec.FromLibrary(err)
	}
	if b.layout.Depth == 16 && !b.page.BigEndian() {
		raw.SwapBytes(dst)
	}
	if b.predictor == predictorHorizontal {
		b.addDifferences(dst)
	}
	return nil
}

// A bitReverser reads its source with the bits of each byte in reverse.
type bitReverser struct{ source io.Reader }

func (r bitReverser) Read(dst []byte) (int, error) {
	n, err := r.source.Read(dst)
	for i, v := range dst[:n] {
		dst[i] = bits.Reverse8(v)
	}
	return n, err
}

// addDifferences undoes the horizontal predictor, which stores each sample as its
// difference from that of the pixel on its left (section 14).
func (b *blockGrid) addDifferences(samples []byte) {
	l := &b.layout
	channels := l.Color.Channels()
	for row := range slices.Chunk(samples, b.rowSize()) {
		for i := channels; i < b.width*channels; i++ {
			l.SetSample(row, i, l.Sample(row, i)+l.Sample(row, i-channels))
		}
	}
}

// A packBitsReader decodes PackBits (section 9).
type packBitsReader struct {
	source   *bufio.Reader
	left     int  // bytes of the current run
	repeats  bool // the run is one byte many times, and not bytes as they are
	repeated byte
}

func (r *packBitsReader) Read(dst []byte) (n int, err error) {
	for r.left == 0 {
		if err := r.beginRun(); err != nil {
			return 0, err
		}
	}
	n = min(r.left, len(dst))
	if r.repeats {
		for i := range n {
			dst[i] = r.repeated
		}
	} else {
		n, err = r.source.Read(dst[:n])
	}
	r.left -= n
	return n, err
}

func (r *packBitsReader) beginRun() error {
	const noOperation = -128
	code, err := r.source.ReadByte()
	if err != nil {
		return err
	}
	n := int(int8(code))
	r.repeats = n < 0
	switch {
	case n >= 0: // n+1 bytes follow as they are
		r.left = n + 1
	case n != noOperation: // the next byte stands for 1-n of itself
		r.left = 1 - n
		r.repeated, err = r.source.ReadByte()
	}
	return err
}

// faxReader gives 1 for black, as a TIFF's samples have it.
func (b *blockGrid) faxReader(code io.Reader, group ccitt.SubFormat, rows int) io.Reader {
	return ccitt.NewReader(code, ccitt.MSB, group, b.width, rows, &ccitt.Options{Invert: true})
}

// decodeFax3 decodes each row by itself, from the end-of-line code before it:
// eleven zeros and a one. Most files pad with further zeros there, which the
// ccitt package cannot skip.
func (b *blockGrid) decodeFax3(data []byte, rows int) ([]byte, error) {
	const endOfLineZeros = 11
	rowSize := b.rowSize()
	samples := make([]byte, rows*rowSize)
	dst := samples
	maxCodeSize := b.width + 8 // a row's code takes under a byte a pixel
	zeros := 0
	for bit := 0; bit < 8*len(data) && len(dst) > 0; bit++ {
		if data[bit/8]&(0x80>>(bit%8)) == 0 {
			zeros++
			continue
		}
		if zeros >= endOfLineZeros {
			code := bytes.NewReader(bytesFromBit(data, bit-endOfLineZeros, maxCodeSize))
			if _, err := io.ReadFull(b.faxReader(code, ccitt.Group3, 1), dst[:rowSize]); err != nil {
				return nil, codec.FromLibrary(err)
			}
			dst = dst[rowSize:]
		}
		zeros = 0
	}
	if len(dst) > 0 {
		return nil, fault.ErrTruncated
	}
	return samples, nil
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

// decodeJPEG decodes a block with the tables that the blocks share (Technical Note 2).
func (b *blockGrid) decodeJPEG(data []byte, rows int) ([]byte, error) {
	isRGB := b.page.Number(meta.TagPhotometric, whiteIsZero) == photoRGB
	f, err := jpeg.ParseAbbreviated(b.page.Field(meta.TagJPEGTables).Value, data, isRGB)
	if err != nil {
		return nil, err
	}
	if f.Width != b.width || f.Height < rows || f.Height > b.height {
		return nil, codec.Malformed("a JPEG strip has the wrong size")
	}
	jobs := raw.CeilDiv(b.Jobs, b.count()) // the blocks are read side by side
	m, err := jpeg.Pixels(f, jobs, b.Tiled)
	if err != nil {
		return nil, err
	}
	b.addFindings(f.Warnings, m.Block)
	m, _ = m.Convert(b.layout)
	return m.Pix()[:rows*m.Stride()], nil
}

func (b *blockGrid) addFindings(flaws []string, mcu image.Rectangle) {
	b.foundLock.Lock()
	defer b.foundLock.Unlock()
	b.mcu = b.mcu.Union(mcu)
	for _, text := range flaws {
		b.flaws.Add("%s", text)
	}
}
