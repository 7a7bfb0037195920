package imgio

import (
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
)

// Values of tagCompression.
const (
	tiffRaw        = 1
	tiffFax3       = 3
	tiffFax4       = 4
	tiffLZW        = 5
	tiffJPEG       = 7
	tiffDeflate    = 8
	tiffPackBits   = 32773
	tiffOldDeflate = 32946
)

// tiffBlocks describes a page's strips or tiles.
type tiffBlocks struct {
	*decoder
	dir           directory
	compression   int64
	layout        Layout // of a block: one channel if the page is planar
	width, height int
	tiled         bool
}

func (d *decoder) tiffSamples(dir directory, width, height int, l Layout) (*Image, error) {
	b := &tiffBlocks{decoder: d, dir: dir, compression: dir.number(tagCompression, tiffRaw), layout: l}
	w, h, planes := int64(width), min(cmp.Or(dir.number(tagRowsPerStrip, 0), int64(height)), int64(height)), 1
	offsets, sizes := dir.numbers(tagStripOffsets), dir.numbers(tagStripSizes)
	if b.tiled = dir.number(tagTileWidth, 0) != 0; b.tiled {
		w, h = dir.number(tagTileWidth, 0), dir.number(tagTileHeight, 0)
		offsets, sizes = dir.numbers(tagTileOffsets), dir.numbers(tagTileSizes)
	}
	if dir.number(tagPlanar, 1) == 2 && l.Color.Channels() > 1 {
		planes, b.layout = l.Color.Channels(), Layout{Color: Gray, Depth: l.Depth}
	}
	if err := cmp.Or(b.check(), d.admit(w, h, 1)); err != nil {
		return nil, err
	}
	b.width, b.height = int(w), int(h)
	across, down := (width-1)/b.width+1, (height-1)/b.height+1
	if n := across * down; len(offsets)/planes < n || len(sizes)/planes < n {
		return nil, malformed("it lists fewer strips than its size calls for")
	}
	for i := range across * down * planes {
		// No code but the fax's stands for more than 4096 bytes, and that takes a bit a row.
		most := 4096 * sizes[i]
		if b.compression == tiffFax3 || b.compression == tiffFax4 {
			most = 8 * sizes[i] * int64(b.layout.packedSize(b.width))
		}
		if offsets[i]+sizes[i] > int64(len(dir.file)) || int64(b.layout.packedSize(b.width))*int64(b.rows(i/across%down, height)) > most {
			return nil, errTruncated
		}
	}
	m := New(width, height, l)
	m.Lossy = b.compression == tiffJPEG
	return m, parallel(d.Jobs, across*down*planes, func() func(int) error {
		return func(i int) error {
			rows := b.rows(i/across%down, height)
			block, err := b.decode(dir.file[offsets[i]:][:sizes[i]], rows)
			if err == nil {
				b.paste(m, block, image.Pt(i%across*b.width, i/across%down*b.height), i/across/down)
			}
			return err
		}
	})
}

// rows returns the height of the blocks in one row of them: a tile is padded,
// and the last strip is not.
func (b *tiffBlocks) rows(row, imageHeight int) int {
	if b.tiled {
		return b.height
	}
	return min(b.height, imageHeight-row*b.height)
}

func (b *tiffBlocks) check() error {
	predictor := b.dir.number(tagPredictor, 1)
	switch b.compression {
	case tiffFax3, tiffFax4:
		if b.layout.Depth != 1 || b.compression == tiffFax3 && b.dir.number(tagFaxOptions, 0)&3 != 0 {
			return unsupported("two-dimensional Group 3 fax TIFF")
		}
	case tiffJPEG:
		if b.layout.Depth != 8 || b.layout.Color != Gray && b.layout.Color != RGB {
			return unsupported("JPEG-compressed TIFF other than grey or RGB")
		}
	case tiffRaw, tiffPackBits:
	case tiffLZW, tiffDeflate, tiffOldDeflate:
		if predictor > 2 || predictor == 2 && b.layout.Depth < 8 {
			return unsupported("TIFF with predictor %d at %d bits", predictor, b.layout.Depth)
		}
	default:
		name := map[int64]string{2: "modified Huffman", 6: "old-style JPEG", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP"}[b.compression]
		return unsupported("TIFF with %s compression", cmp.Or(name, fmt.Sprint("type ", b.compression)))
	}
	return nil
}

// decode returns a block's rows, with 16-bit samples high byte first.
func (b *tiffBlocks) decode(data []byte, rows int) ([]byte, error) {
	if b.compression == tiffJPEG {
		return b.decodeJPEG(data, rows)
	}
	if b.dir.number(tagFillOrder, 1) == 2 {
		data = bytes.Clone(data)
		for i, v := range data {
			data[i] = bits.Reverse8(v)
		}
	}
	block := make([]byte, rows*b.layout.packedSize(b.width))
	var r io.Reader = bytes.NewReader(data)
	var err error
	predicted := false
	switch b.compression {
	case tiffFax3:
		return b.decodeFax3(data, block)
	case tiffFax4:
		r = ccitt.NewReader(r, ccitt.MSB, ccitt.Group4, b.width, rows, &ccitt.Options{Invert: true})
	case tiffPackBits:
		r = bytes.NewReader(unpackBits(data, len(block)))
	case tiffLZW:
		r, predicted = lzw.NewReader(r, lzw.MSB, 8), true
	case tiffDeflate, tiffOldDeflate:
		r, err = zlib.NewReader(r)
		predicted = true
	}
	if err == nil {
		_, err = io.ReadFull(r, block)
	}
	if err != nil {
		return nil, fromLibrary(err)
	}
	if b.layout.Depth == 16 && b.dir.order == byteOrder(le) {
		swapBytes(block)
	}
	if n := b.layout.Color.Channels(); predicted && b.dir.number(tagPredictor, 1) == 2 {
		for row := range slices.Chunk(block, b.width*b.layout.PixelSize()) {
			for i := n; i < b.width*n; i++ {
				b.layout.setSample(row, i, b.layout.sample(row, i)+b.layout.sample(row, i-n))
			}
		}
	}
	return block, nil
}

// decodeFax3 decodes each row by itself, from the end-of-line code before it:
// eleven zeros and a one. Most files pad with further zeros there, which the
// ccitt package cannot skip.
func (b *tiffBlocks) decodeFax3(data, block []byte) ([]byte, error) {
	size, rest, zeros := b.layout.packedSize(b.width), block, 0
	for at := 0; at < 8*len(data) && len(rest) > 0; at++ {
		if data[at/8]<<(at%8)&0x80 == 0 {
			zeros++
			continue
		}
		if zeros >= 11 {
			// The row's code, moved to a byte boundary. It takes under a byte a pixel.
			from := at - 11
			line := bytes.Clone(data[from/8 : min(from/8+b.width+8, len(data))])
			for i := range line {
				if line[i] <<= from % 8; i+1 < len(line) {
					line[i] |= line[i+1] >> (8 - from%8)
				}
			}
			r := ccitt.NewReader(bytes.NewReader(line), ccitt.MSB, ccitt.Group3, b.width, 1, &ccitt.Options{Invert: true})
			if _, err := io.ReadFull(r, rest[:size]); err != nil {
				return nil, fromLibrary(err)
			}
			rest = rest[size:]
		}
		zeros = 0
	}
	if len(rest) > 0 {
		return nil, errTruncated
	}
	return block, nil
}

func swapBytes(pix []byte) {
	for i := 0; i+1 < len(pix); i += 2 {
		pix[i], pix[i+1] = pix[i+1], pix[i]
	}
}

func unpackBits(data []byte, limit int) (out []byte) {
	for len(data) >= 2 && len(out) < limit {
		switch n := int(int8(data[0])); {
		case n >= 0:
			end := min(2+n, len(data))
			out, data = append(out, data[1:end]...), data[end:]
		case n > -128:
			out, data = append(out, bytes.Repeat(data[1:2], 1-n)...), data[2:]
		default:
			data = data[1:]
		}
	}
	return out
}

// decodeJPEG joins a block to the tables that the blocks share.
func (b *tiffBlocks) decodeJPEG(data []byte, rows int) ([]byte, error) {
	file := []byte{0xff, 0xd8}
	if b.dir.number(tagPhotometric, 0) == photoRGB {
		file = append(file, "\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"...) // the samples are not YCbCr
	}
	if tables := b.dir.field(tagJPEGTables).value; len(tables) > 4 {
		file = append(file, tables[2:len(tables)-2]...)
	}
	file = append(file, data[min(2, len(data)):]...)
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

func (b *tiffBlocks) paste(m *Image, block []byte, at image.Point, plane int) {
	size, width := b.layout.packedSize(b.width), min(b.width, m.Width-at.X)
	for y := range min(len(block)/size, m.Height-at.Y) {
		dst, src := m.Pix()[(at.Y+y)*m.stride()+at.X*m.PixelSize():][:width*m.PixelSize()], block[y*size:]
		switch sample := m.sampleSize(); {
		case m.Depth < 8:
			unpack(dst, src, m.Depth)
		case b.layout.Color == m.Color:
			copy(dst, src)
		default:
			for x := range width {
				copy(dst[x*m.PixelSize()+plane*sample:][:sample], src[x*sample:])
			}
		}
	}
}
