package imgio

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
)

// readPixels fills m from a frame's compressed data.
func (p *pngReader) readPixels(m *Image, pieces []piece) error {
	if p.bandRows > 0 && !p.interlaced && len(pieces) == (m.Height-1)/p.bandRows+2 {
		// A program that kept the band chunk and rewrote the data fails here,
		// and is read like any other.
		if err := p.readBands(m, pieces); err == nil || p.Salvage {
			return cmp.Or(err, checkIndexes(m))
		}
	}
	return cmp.Or(p.readStream(m, pieces), checkIndexes(m))
}

func checkIndexes(m *Image) error {
	if m.Color == Paletted && int(slices.Max(m.Pix())) >= len(m.Palette) {
		return malformed("a pixel names a colour that its palette does not have")
	}
	return nil
}

// load reads a piece's compressed bytes into buf. It returns them even if they
// fail their checksum.
func (p *pngReader) load(c piece, buf *[]byte) ([]byte, error) {
	*buf = slices.Grow((*buf)[:0], int(c.length)+8)[:c.length+8]
	n, err := p.file.ReadAt(*buf, c.offset-4)
	data := (*buf)[4 : 4+c.length]
	if c.chunkType == "fdAT" {
		data = data[4:]
	}
	switch {
	case n < len(*buf) && !errors.Is(err, io.EOF):
		return nil, err
	case n < len(*buf):
		return data, errTruncated
	case crc32.ChecksumIEEE((*buf)[:n-4]) != be.Uint32((*buf)[n-4:]):
		return data, malformed("its pixel data fails its checksum")
	}
	return data, nil
}

// A pieceReader joins the pieces of a frame.
type pieceReader struct {
	png       *pngReader
	pieces    []piece
	buf, left []byte
	err       error
}

func (r *pieceReader) Read(dst []byte) (int, error) {
	for len(r.left) == 0 {
		if len(r.pieces) == 0 || r.err != nil && !r.png.Salvage {
			return 0, io.EOF
		}
		var err error
		r.left, err = r.png.load(r.pieces[0], &r.buf)
		r.pieces, r.err = r.pieces[1:], cmp.Or(r.err, err)
	}
	n := copy(dst, r.left)
	r.left = r.left[n:]
	return n, nil
}

func isZlibHeader(head []byte) bool {
	return len(head) >= 2 && head[0]&0x0f == 8 && head[1]&0x20 == 0 && be.Uint16(head)%31 == 0
}

// readStream inflates on one core while it unfilters on another.
func (p *pngReader) readStream(m *Image, pieces []piece) error {
	source := &pieceReader{png: p, pieces: pieces}
	compressed := bufio.NewReaderSize(source, 1<<16)
	var word [4]byte
	if _, err := io.ReadFull(compressed, word[:2]); err != nil || !isZlibHeader(word[:]) {
		return cmp.Or(source.err, malformed("its pixel data is not zlib's"))
	}

	type batch struct {
		pass pass
		row  int
		data []byte
	}
	const buffers = 4
	full, empty := make(chan batch, buffers), make(chan []byte, buffers)
	for range buffers {
		empty <- nil
	}
	var inflateErr error
	go func() {
		defer close(full)
		inflater := flate.NewReader(compressed)
		for _, pass := range passes(m, p.interlaced) {
			size := 1 + m.packedSize(pass.width)
			for row, rows := 0, max(1, 1<<17/size); row < pass.height && inflateErr == nil; row += rows {
				n := size * min(rows, pass.height-row)
				data := slices.Grow(<-empty, n)[:n]
				n, inflateErr = io.ReadFull(inflater, data)
				full <- batch{pass, row, data[:n-n%size]}
			}
		}
		if inflateErr == nil {
			inflateErr = expectEnd(inflater)
		}
	}()

	var filterErr error
	rows, sum := &scanlines{image: m}, adlerStart
	for b := range full {
		sum = sum.update(b.data)
		filterErr = cmp.Or(filterErr, rows.put(b.pass, b.row, b.data, b.row == 0))
		empty <- b.data[:0]
	}
	if inflateErr == nil {
		_, inflateErr = io.ReadFull(compressed, word[:])
	}
	switch {
	case source.err != nil:
		return source.err
	case inflateErr != nil:
		return fromLibrary(inflateErr)
	case adler(be.Uint32(word[:])) != sum:
		return malformed("its pixels fail their checksum")
	}
	return filterErr
}

func expectEnd(r io.Reader) error {
	n, err := io.ReadFull(r, make([]byte, 1))
	if n > 0 {
		return errors.New("it holds more pixels than it declares")
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readBands reads on all cores what writePixels wrote. Each band must be a
// deflate stream of its own, so the result is what readStream would give.
func (p *pngReader) readBands(m *Image, pieces []piece) error {
	whole, size := passes(m, false)[0], 1+m.packedSize(m.Width)
	sums, lengths, errs := make([]adler, len(pieces)-1), make([]int, len(pieces)-1), make([]error, len(pieces))
	_ = parallel(p.Jobs, len(sums), func() func(int) error {
		var buf, raw []byte
		rows, inflater := &scanlines{image: m}, flate.NewReader(nil)
		return func(band int) error {
			data, err := p.load(pieces[band], &buf)
			if band == 0 && isZlibHeader(data) {
				data = data[2:]
			} else if band == 0 {
				err = ErrMalformed
			}
			source := bytes.NewReader(append(data, finalBlock...))
			_ = inflater.(flate.Resetter).Reset(source, nil) // fails for no reader
			first := band * p.bandRows
			lengths[band] = size * min(p.bandRows, m.Height-first)
			raw = slices.Grow(raw[:0], lengths[band])[:lengths[band]]
			n, short := io.ReadFull(inflater, raw)
			if short != nil || expectEnd(inflater) != nil || source.Len() > 0 || band > 0 && raw[0] > filterSub {
				err = cmp.Or(err, ErrMalformed)
			}
			sums[band] = adlerStart.update(raw)
			errs[band] = cmp.Or(err, rows.put(whole, first, raw[:n-n%size], true))
			return nil // the other bands may yet be salvaged
		}
	})
	sum := adlerStart
	for band := range sums {
		sum = sum.concat(sums[band], lengths[band])
	}
	tail, err := p.load(pieces[len(sums)], new([]byte))
	if err == nil && !bytes.Equal(tail, sum.trailer()) {
		err = ErrMalformed
	}
	return cmp.Or(append(errs, err)...)
}

// A pass is a lattice of pixels that PNG stores as an image of its own: all of
// them, or one of Adam7's seven.
type pass struct{ x, y, dx, dy, width, height int }

func passes(m *Image, interlaced bool) (list []pass) {
	lattices := [][4]int{{0, 0, 1, 1}}
	if interlaced {
		lattices = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, l := range lattices {
		if l[0] < m.Width && l[1] < m.Height {
			list = append(list, pass{l[0], l[1], l[2], l[3], (m.Width-l[0]-1)/l[2] + 1, (m.Height-l[1]-1)/l[3] + 1})
		}
	}
	return list
}

// scanlines turns filtered rows into pixels.
type scanlines struct {
	image                 *Image
	above, spare, samples []byte
}

// put stores whole rows of a pass, from row on. If fresh, nothing lies above them.
func (s *scanlines) put(p pass, row int, data []byte, fresh bool) (err error) {
	m := s.image
	size, pixel := m.packedSize(p.width), m.PixelSize()
	if fresh {
		s.above, s.spare = make([]byte, size), make([]byte, size)
	}
	for line := range slices.Chunk(data, 1+size) {
		dst := m.Pix()[(p.y+row*p.dy)*m.stride():][:m.stride()]
		row++
		if line[0] > filterPaeth {
			err = malformed("a row names a filter that PNG does not have")
		}
		if p.dx == 1 && m.Depth >= 8 {
			unfilter(line[0], dst, line[1:], s.above, pixel)
			s.above = dst
			continue
		}
		unfilter(line[0], s.spare, line[1:], s.above, pixel)
		s.above, s.spare = s.spare, s.above
		samples := s.above
		if m.Depth < 8 {
			s.samples = slices.Grow(s.samples[:0], p.width)[:p.width]
			unpack(s.samples, s.above, m.Depth)
			samples = s.samples
		}
		for i := range p.width {
			copy(dst[(p.x+i*p.dx)*pixel:], samples[i*pixel:][:pixel])
		}
	}
	return err
}
