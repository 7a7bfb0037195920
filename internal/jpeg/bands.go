package jpeg

import (
	"cmp"
	"slices"

	"example.com/scramble/internal/parallel"
)

// A picture is decoded in bands of a few rows of MCUs. All the scans are run over
// one band before the next is begun, each from its own place in the file. So the
// coefficients of a band stay in the cache, and even a progressive file never
// needs all of them in memory.

// A denseBlock holds a block's quantised coefficients, row by row.
type denseBlock [blockSize]int16

type band struct {
	index     int
	top, rows int         // in rows of MCUs
	planes    []bandPlane // one for each component
}

type bandPlane struct {
	columns int // with the padding
	blocks  []denseBlock

	// For each block, bit k is set if AC coefficient k in zigzag order is not 0.
	nonzero []uint64

	drafts []draft
}

// A blockForm is the form in which a band's consumer wants its blocks.
type blockForm int

const (
	asDense blockForm = iota

	// A sequential scan is decoded straight into drafts. Progressive scans come back to each
	// block, so they need dense blocks too, from which the consumer fills the drafts.
	asDrafts
)

// bandRows returns the height of every band but the last, in rows of MCUs.
func (f *Frame) bandRows() int {
	const blocksPerBand = 8192 // a mebibyte
	rows := blocksPerBand / (f.mcuColumns * f.blocksPerMCU())
	return min(max(rows, 1), f.mcuRows)
}

func (f *Frame) bandCount() int { return ceilDiv(f.mcuRows, f.bandRows()) }

// reset makes b the empty band of the given number.
func (b *band) reset(f *File, form blockForm, index int) {
	b.index = index
	b.top = index * f.bandRows()
	b.rows = min(f.bandRows(), f.mcuRows-b.top)
	for i, c := range f.components {
		plane := &b.planes[i]
		plane.columns = f.mcuColumns * c.h
		blocks := plane.columns * b.rows * c.v
		if form == asDrafts { // the consumer leaves them empty
			plane.drafts = slices.Grow(plane.drafts[:0], blocks)[:blocks]
		}
		if form == asDense || f.scans[0].kind != sequential {
			plane.blocks = zeroed(plane.blocks, blocks)
			plane.nonzero = zeroed(plane.nonzero, blocks)
		}
	}
}

// zeroed returns n zeros, in buffer if it has room.
func zeroed[T any](buffer []T, n int) []T {
	clear(buffer)
	return slices.Grow(buffer[:0], n)[:n]
}

// decodeBands decodes every band, and hands it to a consumer. Each of up to jobs
// goroutines has a consumer of its own. Bands are begun in order, and one that is
// begun is consumed even after an error, so a consumer may wait for the band above.
//
// A scan must be read in order, unless it has restart markers. So each band relays
// the scan's decoder to the next as soon as it is done with it. One band's first
// scans then run beside the last scans, and the consumer, of the band above.
func (f *File) decodeBands(jobs int, form blockForm, newConsumer func() func(*band)) error {
	count := f.bandCount()
	relays := make([]chan *scanDecoder, count+1) // into each band
	for i := range relays {
		relays[i] = make(chan *scanDecoder, len(f.scans))
	}
	errs := make([]error, count)

	// The error of the topmost band is the one to report, whichever came first.
	_ = parallel.Workers(jobs, count, func() parallel.Worker {
		b := &band{planes: make([]bandPlane, len(f.components))}
		consume := newConsumer()
		return func(index int) error {
			b.reset(f, form, index)
			for _, s := range f.scans {
				var d *scanDecoder
				if s.restartsAt(b.top) {
					d = &scanDecoder{scan: s, file: f.data}
				} else {
					d = <-relays[index]
				}
				d.decodeBand(b)
				errs[index] = cmp.Or(errs[index], d.err)
				if !s.restartsAt(b.top + b.rows) {
					relays[index+1] <- d
				}
			}
			consume(b)
			return errs[index]
		}
	})
	return cmp.Or(errs...)
}
