package permute

import "example.com/scramble/internal/memory"

// A turnMove turns each row cyclically to the right, and then each column
// downwards. Written plainly, as the tests have it:
//
//	x' = (x + right[y]) mod width
//	y' = (y + down[x']) mod height
//	out[y'][x'] = in[y][x]
//
// That loop would miss the cache at every pixel. So the image is taken in strips
// of columns. A strip is transposed into a buffer where each column is
// contiguous, and transposed back from shifted places. Both transposes go through
// a patch of a few rows, which fits the cache. Rows turn on their way into the
// patch or, for the inverse, on their way out.
type turnMove struct{ right, down []int32 }

const (
	stripBytes = 512 // the most that a row of a strip holds
	patchRows  = 64
	rowsAhead  = 8 // how far ahead of the row in hand the image is prefetched
)

func (m turnMove) run(c *canvas) {
	dst, src := c.flip()

	// The second bound leaves a narrow image with strips for several cores.
	stripWidth := min(stripBytes/c.PixelSize, c.Width/8+1)
	strips := (c.Width-1)/stripWidth + 1
	columnLength := c.Height + min(patchRows, c.Height)

	c.parallel(strips, func(lo, hi int) {
		s := strip{
			turnMove:     m,
			canvas:       c,
			columnLength: columnLength,
			columns:      make([]byte, columnLength*stripWidth*c.PixelSize),
			patch:        make([]byte, patchRows*stripWidth*c.PixelSize),
			starts:       make([]int, max(patchRows, stripWidth)),
		}
		for number := lo; number < hi; number++ {
			s.x = number * stripWidth
			s.width = min(stripWidth, c.Width-s.x)
			s.load(src)
			s.store(dst)
		}
	})
}

// A strip is some neighbouring columns of the scrambled image.
type strip struct {
	turnMove
	*canvas
	x, width int // the first column, and how many there are

	// columns is the strip, column by column. Each column is followed by its first
	// pixels again, so that a patch's part of it is in one piece wherever it begins.
	columns      []byte
	columnLength int // in pixels, with the repeated ones

	patch  []byte // some rows of the strip, row by row
	starts []int  // room for the starts of the lines that are being transposed
}

// load fills s.columns from the image.
func (s *strip) load(src []byte) {
	size := s.PixelSize
	plain := !s.inverse
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for y := range rows {
			s.prefetchRow(src, top+y+rowsAhead, plain)
			head, tail := s.inImage(src, top+y, plain)
			row := s.patchRow(y)
			copy(row, head)
			copy(row[len(head):], tail)
			s.starts[y] = y * s.width
		}
		s.transpose(s.columns[top*size:], s.patch, s.starts[:rows], s.width, s.columnLength)
	}

	for i := range s.width {
		column := s.column(i)
		copy(column[s.Height*size:], column)
	}
}

// store fills the image from s.columns, turning each column as it goes.
func (s *strip) store(dst []byte) {
	plain := s.inverse
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for i := range s.width {
			s.starts[i] = i*s.columnLength + s.turnedFrom(i, top)
		}
		s.transpose(s.patch, s.columns, s.starts[:s.width], rows, s.width)

		for y := range rows {
			s.prefetchRow(dst, top+y+rowsAhead, plain)
			head, tail := s.inImage(dst, top+y, plain)
			row := s.patchRow(y)
			copy(head, row)
			copy(tail, row[len(head):])
		}
	}
}

// turnedFrom returns the row whose pixel the turn of column i brings to row y.
func (s *strip) turnedFrom(i, y int) int {
	down := int(s.down[s.x+i])
	from := y + s.Height - down
	if s.inverse {
		from = y + down
	}
	if from >= s.Height {
		from -= s.Height
	}
	return from
}

// prefetchRow prefetches the strip's part of row y, if the image has such a row.
// Those parts lie too far apart for the processor to foresee them.
func (s *strip) prefetchRow(pix []byte, y int, plain bool) {
	if y < s.Height {
		head, _ := s.inImage(pix, y, plain)
		memory.Prefetch(head)
	}
}

// inImage returns the strip's part of row y, in two pieces if it wraps round. In
// the plain image it lies further left, since the row has not yet turned.
func (s *strip) inImage(pix []byte, y int, plain bool) (head, tail []byte) {
	x := s.x
	if plain {
		x -= int(s.right[y])
	}
	if x < 0 {
		x += s.Width
	}

	stride := s.Width * s.PixelSize
	row := pix[y*stride:][:stride]
	start := x * s.PixelSize
	end := start + s.width*s.PixelSize
	if end <= stride {
		return row[start:end], nil
	}
	return row[start:], row[:end-stride]
}

// column returns column i of s.columns.
func (s *strip) column(i int) []byte {
	length := s.columnLength * s.PixelSize
	return s.columns[i*length:][:length]
}

// patchRow returns s.patch from the start of row y onwards.
func (s *strip) patchRow(y int) []byte { return s.patch[y*s.width*s.PixelSize:] }
