package png

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/parallel"
)

// Our PNGs are ordinary ones that can also be read on all cores. The rows are cut
// into bands, a chunk each, and no band refers to another: neither by a match of
// deflate's nor by a filter. One more chunk ends the zlib stream.

// bandRows returns the height of the bands that are compressed apart. A band is
// small enough to stay in the cache, and all but a tiny image has at least two.
func bandRows(m *raster.Image) int {
	const (
		minBandSize = 64 << 10
		maxBandSize = 512 << 10
	)
	rowSize := m.PackedSize(m.Width)
	rows := min(raw.CeilDiv(m.Height, 2), maxBandSize/rowSize)
	rows = max(rows, minBandSize/rowSize, 1)
	return min(rows, m.Height)
}

// isBanded reports whether a frame has the chunks that the band chunk promises.
func (p *reader) isBanded(m *raster.Image, chunks []chunkRef) bool {
	if p.bandRows == 0 || p.interlaced {
		return false
	}
	return len(chunks) == raw.CeilDiv(m.Height, p.bandRows)+1
}

// A bandResult is what reading one band found.
type bandResult struct {
	sum    adler // of its filtered rows
	length int   // of the same
	err    error
}

// readBands reads on all cores what writePixels wrote. It checks that each band
// stands alone, so without an error the result is what readStream would give.
func (p *reader) readBands(m *raster.Image, chunks []chunkRef) error {
	bands := len(chunks) - 1
	results := make([]bandResult, bands)
	_ = parallel.Workers(p.Jobs, bands, func() parallel.Worker {
		r := &bandReader{reader: p, inflater: flate.NewReader(nil), rows: scanlines{image: m}}
		return func(band int) error {
			results[band] = r.read(band, chunks[band])
			return nil // the other bands may yet be salvaged
		}
	})

	sum := adlerStart
	for _, result := range results {
		if result.err != nil {
			return result.err
		}
		sum = sum.concat(result.sum, result.length)
	}
	trailer, err := p.load(chunks[bands], new([]byte))
	if err != nil {
		return err
	}
	if !bytes.Equal(trailer, zlibTrailer(sum)) {
		return fault.ErrMalformed
	}
	return nil
}

// A bandReader holds one goroutine's buffers.
type bandReader struct {
	*reader
	chunk    []byte
	inflater io.Reader
	filtered []byte
	rows     scanlines
}

// read stores as many of a band's rows as it can, even after an error.
func (r *bandReader) read(band int, c chunkRef) bandResult {
	data, loadErr := r.load(c, &r.chunk)
	if band == 0 {
		if isZlibHeader(data) {
			data = data[len(zlibHeader):]
		} else {
			loadErr = fault.ErrMalformed
		}
	}

	m := r.rows.image
	firstRow := band * r.bandRows
	lineSize := lineSize(m.Layout, m.Width)
	r.filtered = raw.Resized(r.filtered, lineSize*min(r.bandRows, m.Height-firstRow))
	n, bandErr := r.inflate(data)
	if band > 0 && looksAbove(r.filtered[0]) {
		bandErr = fault.ErrMalformed
	}
	sum := adlerStart.update(r.filtered)

	r.rows.begin(wholePass(m))
	filterErr := r.rows.put(firstRow, r.filtered[:n-n%lineSize])
	return bandResult{sum: sum, length: len(r.filtered), err: cmp.Or(loadErr, bandErr, filterErr)}
}

// inflate fills r.filtered from a band's deflate blocks, which must hold exactly
// that much. It returns the number of bytes that it filled.
func (r *bandReader) inflate(blocks []byte) (int, error) {
	source := bytes.NewReader(append(blocks, finalBlock...))
	_ = r.inflater.(flate.Resetter).Reset(source, nil) // it fails for no reader
	n, err := io.ReadFull(r.inflater, r.filtered)
	_, endErr := io.ReadFull(r.inflater, make([]byte, 1))
	if err != nil || !errors.Is(endErr, io.EOF) || source.Len() > 0 {
		return n, fault.ErrMalformed
	}
	return n, nil
}
