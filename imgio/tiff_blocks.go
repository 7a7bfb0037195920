package imgio

import (
	"image"
	"io"
	"sync"

	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/parallel"
)

// tiffBlocks describes a page's strips (TIFF 6.0, section 3) or tiles (section
// 15). They are listed row by row, and in a planar page one channel after another.
type tiffBlocks struct {
	*decoder
	page        directory
	compression int64
	predictor   int64
	lowBitFirst bool
	tiled       bool

	layout        Layout // of a block: one channel if the page is planar
	width, height int    // of a block, in pixels
	pageHeight    int

	across, down, planes int     // how many blocks there are each way
	offsets, sizes       []int64 // of each block's bytes in the file

	flawsLock sync.Mutex
	flaws     flaws // of the blocks that have been read
}

// A tiffBlock is one strip or tile, or some rows of one.
type tiffBlock struct {
	corner image.Point // its top left, on the page
	plane  int
	rows   int
}

// tiffSamples reads a page's samples as they are stored, on all cores.
func (d *decoder) tiffSamples(page directory, width, height int, l Layout) (*Image, error) {
	b, err := d.findBlocks(page, width, height, l)
	if err != nil {
		return nil, err
	}
	if err := b.checkSizes(); err != nil {
		return nil, err
	}
	m := New(width, height, l)
	m.Lossy = b.compression == tiffJPEG
	newWorker := func() parallel.Worker {
		r := &blockReader{tiffBlocks: b}
		return func(i int) error { return r.readBlock(m, i) }
	}
	if err := parallel.Workers(d.Jobs, b.count(), newWorker); err != nil {
		return nil, err
	}
	b.flaws.tell(d)
	return m, nil
}

// readBlock reads the i-th block into its place in m, a few rows at a time, since
// one strip may be the whole page.
func (r *blockReader) readBlock(m *Image, i int) error {
	block := r.block(i)
	samples, err := r.open(io.NewSectionReader(r.file, r.offsets[i], r.sizes[i]), block.rows)
	if err != nil {
		return err
	}
	rowSize := r.rowSize()
	storedAsInImage := !r.tiled && r.planes == 1 && m.Depth >= 8
	piece := block
	for left := block.rows; left > 0; left -= piece.rows {
		piece.rows = min(left, ceilDiv(pieceSize, rowSize))
		size := piece.rows * rowSize
		if storedAsInImage {
			err = r.readRows(m.Pix()[piece.corner.Y*rowSize:][:size], samples)
		} else {
			r.rows = resized(r.rows, size)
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

func (d *decoder) findBlocks(page directory, width, height int, l Layout) (*tiffBlocks, error) {
	b := &tiffBlocks{
		decoder:     d,
		page:        page,
		compression: page.number(tagCompression, tiffRaw),
		predictor:   tiffPredictor(page),
		lowBitFirst: page.number(tagFillOrder, fillHighBitFirst) == fillLowBitFirst,
		tiled:       page.number(tagTileWidth, 0) != 0,
		layout:      l,
		pageHeight:  height,
		planes:      1,
	}
	if page.number(tagPlanar, planarInterleaved) == planarSeparate && l.Color.Channels() > 1 {
		b.planes = l.Color.Channels()
		b.layout = Layout{Color: Gray, Depth: l.Depth}
	}
	if err := b.checkCompression(); err != nil {
		return nil, err
	}

	var blockWidth, blockHeight int64
	if b.tiled {
		blockWidth = page.number(tagTileWidth, 0)
		blockHeight = page.number(tagTileHeight, 0)
		b.offsets = page.numbers(tagTileOffsets)
		b.sizes = page.numbers(tagTileSizes)
	} else {
		blockWidth = int64(width)
		blockHeight = page.number(tagRowsPerStrip, 0)
		if blockHeight == 0 || blockHeight > int64(height) {
			blockHeight = int64(height)
		}
		b.offsets = page.numbers(tagStripOffsets)
		b.sizes = page.numbers(tagStripSizes)
	}
	if err := d.admit(blockWidth, blockHeight, 1); err != nil {
		return nil, err
	}
	b.width = int(blockWidth)
	b.height = int(blockHeight)
	b.across = ceilDiv(width, b.width)
	b.down = ceilDiv(height, b.height)
	return b, nil
}

func (b *tiffBlocks) count() int { return b.across * b.down * b.planes }

// rowSize returns the bytes in a row of a block.
func (b *tiffBlocks) rowSize() int { return b.layout.packedSize(b.width) }

// block returns the i-th block in the file's lists.
func (b *tiffBlocks) block(i int) tiffBlock {
	column := i % b.across
	row := i / b.across % b.down
	block := tiffBlock{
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
func (b *tiffBlocks) checkSizes() error {
	listed := min(len(b.offsets), len(b.sizes))
	if listed/b.planes < b.across*b.down {
		return malformed("it lists fewer strips than its size calls for")
	}
	rowSize := int64(b.rowSize())
	maxRatio := int64(maxLZWRatio) // only the fax's codes stand for more than LZW's
	if b.compression == tiffFax3 || b.compression == tiffFax4 {
		maxRatio = 8 * rowSize // a row takes at least a bit
	}
	for i := range b.count() {
		inFile := b.offsets[i]+b.sizes[i] <= b.file.Size()
		needed := rowSize * int64(b.block(i).rows)
		if !inFile || needed > maxRatio*b.sizes[i] {
			return fault.ErrTruncated
		}
	}
	return nil
}

// paste copies a block's samples to their places in m, without a tile's padding.
func (b *tiffBlocks) paste(m *Image, block tiffBlock, samples []byte) {
	pixelSize := m.PixelSize()
	sampleSize := m.sampleSize()
	rowSize := b.rowSize()
	width := min(b.width, m.Width-block.corner.X)
	height := min(block.rows, m.Height-block.corner.Y)
	for y := range height {
		dst := m.row(block.corner.Y + y)[block.corner.X*pixelSize:][:width*pixelSize]
		src := samples[y*rowSize:]
		switch {
		case m.Depth < 8:
			unpack(dst, src, m.Depth)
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
