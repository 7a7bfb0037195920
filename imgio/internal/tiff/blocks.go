package tiff

import (
	"image"
	"io"
	"sync"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/parallel"
)

// blockGrid describes a page's strips (TIFF 6.0, section 3) or tiles (section
// 15). They are listed row by row, and in a planar page one channel after another.
type blockGrid struct {
	*codec.Decoder
	page        meta.Directory
	compression int64
	predictor   int64 // 0 unless the compression heeds one
	lowBitFirst bool
	tiled       bool

	layout        raster.Layout // of a block: one channel if the page is planar
	width, height int           // of a block, in pixels
	pageHeight    int

	across, down, planes int     // how many blocks there are each way
	offsets, sizes       []int64 // of each block's bytes in the file

	// These are found in the JPEG blocks that have been read.
	foundLock sync.Mutex
	flaws     codec.Flaws
	mcu       image.Rectangle
}

// A blockPlace is one strip or tile, or some rows of one.
type blockPlace struct {
	corner image.Point // its top left, on the page
	plane  int
	rows   int
}

// readSamples reads a page's samples as they are stored, on all cores.
func (b *blockGrid) readSamples(width int, l raster.Layout) (*raster.Image, error) {
	m := raster.New(width, b.pageHeight, l)
	m.Lossy = b.compression == compressionJPEG
	newWorker := func() parallel.Worker {
		r := &blockReader{blockGrid: b}
		return func(i int) error { return b.explain(r.readBlock(m, i), i) }
	}
	if err := parallel.Workers(b.Jobs, b.count(), newWorker); err != nil {
		return nil, err
	}
	m.Block = b.mcu
	b.flaws.Tell(b.Decoder)
	return m, nil
}

// readBlock reads the i-th block into its place in m, a few rows at a time, since
// one strip may be the whole page.
func (r *blockReader) readBlock(m *raster.Image, i int) error {
	block := r.block(i)
	samples, err := r.open(io.NewSectionReader(r.File, r.offsets[i], r.sizes[i]), block.rows)
	if err != nil {
		return err
	}
	rowSize := r.rowSize()
	storedAsInImage := !r.tiled && r.planes == 1 && m.Depth >= 8
	piece := block
	for left := block.rows; left > 0; left -= piece.rows {
		piece.rows = min(left, raw.CeilDiv(raw.PieceSize, rowSize))
		size := piece.rows * rowSize
		if storedAsInImage {
			err = r.readRows(m.Pix()[piece.corner.Y*rowSize:][:size], samples)
		} else {
			r.rows = raw.Resized(r.rows, size)
			err = r.readRows(r.rows, samples)
			r.paste(m, piece, r.rows)
		}
		if err != nil {
			return err
		}
		piece.corner.Y += piece.rows
	}
	return nil
}

func findBlocks(d *codec.Decoder, page meta.Directory, width, height int, l raster.Layout) (*blockGrid, error) {
	b := &blockGrid{
		Decoder:     d,
		page:        page,
		compression: page.Number(meta.TagCompression, compressionNone),
		lowBitFirst: page.Number(meta.TagFillOrder, fillHighBitFirst) == fillLowBitFirst,
		tiled:       page.Number(meta.TagTileWidth, 0) != 0,
		layout:      l,
		pageHeight:  height,
		planes:      1,
	}
	if page.Number(meta.TagPlanar, planarInterleaved) == planarSeparate && l.Color.Channels() > 1 {
		b.planes = l.Color.Channels()
		b.layout = raster.Layout{Color: raster.Gray, Depth: l.Depth}
	}
	if err := b.readCompression(); err != nil {
		return nil, err
	}

	var blockWidth, blockHeight int64
	if b.tiled {
		blockWidth = page.Number(meta.TagTileWidth, 0)
		blockHeight = page.Number(meta.TagTileHeight, 0)
		b.offsets = page.Numbers(meta.TagTileOffsets)
		b.sizes = page.Numbers(meta.TagTileSizes)
	} else {
		blockWidth = int64(width)
		blockHeight = page.Number(meta.TagRowsPerStrip, 0)
		if blockHeight == 0 || blockHeight > int64(height) {
			blockHeight = int64(height)
		}
		b.offsets = page.Numbers(meta.TagStripOffsets)
		b.sizes = page.Numbers(meta.TagStripSizes)
	}
	if err := d.Admit(blockWidth, blockHeight, 1); err != nil {
		return nil, err
	}
	b.width = int(blockWidth)
	b.height = int(blockHeight)
	b.across = raw.CeilDiv(width, b.width)
	b.down = raw.CeilDiv(height, b.height)
	return b, b.checkSizes()
}

func (b *blockGrid) count() int { return b.across * b.down * b.planes }

// rowSize returns the bytes in a row of a block.
func (b *blockGrid) rowSize() int { return b.layout.PackedSize(b.width) }

// block returns the i-th block in the file's lists.
func (b *blockGrid) block(i int) blockPlace {
	column := i % b.across
	row := i / b.across % b.down
	block := blockPlace{
		corner: image.Pt(column*b.width, row*b.height),
		plane:  i / b.across / b.down,
		rows:   b.height,
	}
	if !b.tiled { // a tile is padded, and the last strip is not
		block.rows = min(b.height, b.pageHeight-block.corner.Y)
	}
	return block
}

// checkSizes checks that every block is in the file and could fill its place,
// before memory is taken for the page.
func (b *blockGrid) checkSizes() error {
	if len(b.offsets) > 0 && len(b.sizes) == 0 {
		return codec.Unsupported("TIFF that does not give the sizes of its strips")
	}
	if b.tiled && len(b.offsets) == 0 && b.page.Field(meta.TagStripOffsets).Value != nil {
		return codec.Unsupported("TIFF that lists its tiles as strips")
	}
	listed := min(len(b.offsets), len(b.sizes))
	if listed/b.planes < b.across*b.down {
		return codec.Malformed("it lists fewer strips than its size calls for")
	}
	rowSize := int64(b.rowSize())
	maxRatio := int64(codec.MaxLZWRatio) // only the fax's codes stand for more than LZW's
	if b.compression == compressionFax3 || b.compression == compressionFax4 {
		maxRatio = 8 * rowSize // a row takes at least a bit
	}
	for i := range b.count() {
		if b.offsets[i] == 0 && b.sizes[i] == 0 { // GDAL leaves out blocks that hold no data
			return codec.Unsupported("sparse TIFF")
		}
		inFile := b.offsets[i]+b.sizes[i] <= b.File.Size()
		needed := rowSize * int64(b.block(i).rows)
		if !inFile || needed > maxRatio*b.sizes[i] {
			return fault.ErrTruncated
		}
	}
	return nil
}

// paste copies a block's samples to their places in m, without a tile's padding.
func (b *blockGrid) paste(m *raster.Image, block blockPlace, samples []byte) {
	pixelSize := m.PixelSize()
	sampleSize := m.SampleSize()
	rowSize := b.rowSize()
	width := min(b.width, m.Width-block.corner.X)
	height := min(block.rows, m.Height-block.corner.Y)
	for y := range height {
		dst := m.Row(block.corner.Y + y)[block.corner.X*pixelSize:][:width*pixelSize]
		src := samples[y*rowSize:]
		switch {
		case m.Depth < 8:
			raw.Unpack(dst, src, m.Depth)
		case b.planes == 1:
			copy(dst, src)
		default:
			for x := range width {
				at := x*pixelSize + block.plane*sampleSize
				copy(dst[at:at+sampleSize], src[x*sampleSize:])
			}
		}
	}
}
