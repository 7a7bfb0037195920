package png

import (
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// lineSize returns the bytes in a filtered row of n pixels: one that names the
// filter, and then the pixels (section 7.3).
func lineSize(l raster.Layout, n int) int { return 1 + l.PackedSize(n) }

// A pass is every dx-th pixel of every dy-th row, from column x of row y. PNG stores
// it as an image of its own, which has this width and height.
type pass struct{ x, y, dx, dy, width, height int }

// adam7 holds the passes of an interlaced image, in order and without their sizes (section 8.1).
var adam7 = []pass{
	{x: 0, y: 0, dx: 8, dy: 8},
	{x: 4, y: 0, dx: 8, dy: 8},
	{x: 0, y: 4, dx: 4, dy: 8},
	{x: 2, y: 0, dx: 4, dy: 4},
	{x: 0, y: 2, dx: 2, dy: 4},
	{x: 1, y: 0, dx: 2, dy: 2},
	{x: 0, y: 1, dx: 1, dy: 2},
}

// wholePass returns the one pass of an image that is not interlaced.
func wholePass(m *raster.Image) pass { return pass{dx: 1, dy: 1, width: m.Width, height: m.Height} }

// passes returns the passes that have any pixels.
func passes(m *raster.Image, interlaced bool) []pass {
	if !interlaced {
		return []pass{wholePass(m)}
	}
	var list []pass
	for _, p := range adam7 {
		if p.x < m.Width && p.y < m.Height {
			p.width = raw.CeilDiv(m.Width-p.x, p.dx)
			p.height = raw.CeilDiv(m.Height-p.y, p.dy)
			list = append(list, p)
		}
	}
	return list
}

// scanlines turns filtered rows into an image's pixels.
type scanlines struct {
	image   *raster.Image
	pass    pass
	above   []byte // the last row, unfiltered
	spare   []byte // room for the next
	samples []byte // room for a row's small samples, a byte each
}

// begin starts a pass or a band, whose first row has only zeros above it.
func (s *scanlines) begin(p pass) {
	size := s.image.PackedSize(p.width)
	s.pass = p
	s.above = make([]byte, size)
	s.spare = make([]byte, size)
}

// put stores whole rows of the pass, from row on. It stores them all even if one
// is damaged.
func (s *scanlines) put(row int, data []byte) error {
	m := s.image
	pixelSize := m.PixelSize()
	storedAsInMemory := s.pass.dx == 1 && m.Depth >= 8
	var err error
	for line := range slices.Chunk(data, lineSize(m.Layout, s.pass.width)) {
		filter := line[0]
		if filter > filterPaeth {
			err = codec.Malformed("a row names a filter that PNG does not have")
		}
		dst := m.Row(s.pass.y + row*s.pass.dy)
		if storedAsInMemory {
			unfilter(filter, dst, line[1:], s.above, pixelSize)
			s.above = dst
		} else {
			unfilter(filter, s.spare, line[1:], s.above, pixelSize)
			s.scatter(dst, s.spare)
			s.above, s.spare = s.spare, s.above
		}
		row++
	}
	return err
}

// scatter copies an unfiltered row of the pass to its places in a row of the image.
func (s *scanlines) scatter(dst, src []byte) {
	if s.image.Depth < 8 {
		s.samples = raw.Resized(s.samples, s.pass.width)
		raw.Unpack(s.samples, src, s.image.Depth)
		src = s.samples
	}
	size := s.image.PixelSize()
	x := s.pass.x
	for i := range s.pass.width {
		copy(dst[x*size:], src[i*size:][:size])
		x += s.pass.dx
	}
}
