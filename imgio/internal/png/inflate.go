package png

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// load returns a chunk's compressed bytes, which last until buf is used again. It
// returns them with the error if they are cut short or fail their checksum, so
// that they can be salvaged.
func (p *reader) load(c chunkRef, buf *[]byte) ([]byte, error) {
	*buf = raw.Resized(*buf, chunkTypeSize+int(c.length)+chunkCRCSize)
	n, err := p.File.ReadAt(*buf, c.offset-chunkTypeSize)
	short := n < len(*buf)
	if short && !errors.Is(err, io.EOF) {
		return nil, err
	}
	data, intact := checkChunk(*buf)
	if c.chunkType == "fdAT" {
		data = data[sequenceSize:]
	}
	switch {
	case short:
		return data, fault.ErrTruncated
	case !intact:
		return data, codec.Malformed("its pixel data fails its checksum")
	}
	return data, nil
}

// A chunkJoiner reads the chunks of a frame as one stream.
type chunkJoiner struct {
	*reader
	chunks []chunkRef // those not yet loaded
	buf    []byte
	unread []byte // of the chunk that is loaded
	err    error  // the first from loading
}

func (r *chunkJoiner) Read(dst []byte) (int, error) {
	for len(r.unread) == 0 {
		stopped := r.err != nil && !r.Salvage
		if stopped || len(r.chunks) == 0 {
			return 0, io.EOF
		}
		data, err := r.load(r.chunks[0], &r.buf)
		r.chunks = r.chunks[1:]
		r.unread = data
		r.err = cmp.Or(r.err, err)
	}
	n := copy(dst, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// A rowBatch is some whole rows of a pass, inflated and still filtered.
type rowBatch struct {
	pass     pass
	firstRow int
	data     []byte
}

// readStream reads any frame. It inflates on one core while it unfilters on another.
func (p *reader) readStream(m *raster.Image, chunks []chunkRef) error {
	const (
		readSize = 64 << 10
		buffers  = 4 // that go round between the two goroutines
	)
	source := &chunkJoiner{reader: p, chunks: chunks}
	compressed := bufio.NewReaderSize(source, readSize)
	var header [len(zlibHeader)]byte
	_, err := io.ReadFull(compressed, header[:])
	if err != nil || !isZlibHeader(header[:]) {
		return cmp.Or(source.err, codec.Malformed("its pixel data is not zlib's"))
	}

	full := make(chan rowBatch, buffers)
	empty := make(chan []byte, buffers)
	for range buffers {
		empty <- nil
	}
	inflater := flate.NewReader(compressed)
	var inflateErr error
	go func() {
		defer close(full)
		inflateErr = p.inflateRows(m, inflater, empty, full)
	}()

	var filterErr error
	rows := &scanlines{image: m}
	sum := adlerStart
	for batch := range full {
		sum = sum.update(batch.data)
		if batch.firstRow == 0 {
			rows.begin(batch.pass)
		}
		filterErr = cmp.Or(filterErr, rows.put(batch.firstRow, batch.data))
		empty <- batch.data
	}

	// An earlier cause here explains the later ones.
	if inflateErr != nil {
		return cmp.Or(source.err, codec.FromLibrary(inflateErr))
	}
	flaw := streamEndFlaw(inflater, compressed, sum)

	// A chunk that has lost its CRC is believed only if nothing speaks against it.
	onlyCut := errors.Is(source.err, fault.ErrTruncated) && (flaw == "" || flaw == flawNoSum)
	if source.err != nil && !onlyCut {
		return source.err
	}
	if flaw != "" {
		p.flaws.Add("%s", flaw)
	}
	return filterErr
}

const (
	flawNoSum    = "the PNG's pixel data is whole, but lacks its final checksum"
	flawWrongSum = "the PNG's pixel data fails its final checksum, so some pixels may be wrong"
)

// streamEndFlaw reads what follows a frame's last row, and returns what is wrong
// with it, or "". Browsers stop at that row, so writers get away with anything here.
func streamEndFlaw(inflater, compressed io.Reader, sum adler) string {
	surplus, err := io.ReadFull(inflater, make([]byte, 1))
	if surplus > 0 {
		return codec.FlawSurplus
	}
	if !errors.Is(err, io.EOF) {
		return flawNoSum
	}
	var stored [4]byte
	if _, err := io.ReadFull(compressed, stored[:]); err != nil {
		return flawNoSum
	}
	if adler(be.Uint32(stored[:])) != sum {
		return flawWrongSum
	}
	return ""
}

// inflateRows fills buffers from empty with m's rows and sends them to full. It
// sends the whole rows that come before an error too.
func (p *reader) inflateRows(m *raster.Image, inflater io.Reader, empty <-chan []byte, full chan<- rowBatch) error {
	const batchSize = 128 << 10
	for _, pass := range passes(m, p.interlaced) {
		lineSize := lineSize(m.Layout, pass.width)
		batchRows := max(1, batchSize/lineSize)
		for row := 0; row < pass.height; row += batchRows {
			rows := min(batchRows, pass.height-row)
			data := raw.Resized(<-empty, rows*lineSize)
			n, err := io.ReadFull(inflater, data)
			full <- rowBatch{pass: pass, firstRow: row, data: data[:n-n%lineSize]}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
