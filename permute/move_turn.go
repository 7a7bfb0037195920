package permute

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
)

func (m turnMove) run(c *canvas) {
	dst, src := c.flip()

	// The second bound leaves a narrow image with strips for several cores.
	stripWidth := min(stripBytes/c.PixelSize, c.Width/8+1)
	strips := (c.Width-1)/stripWidth + 1

	c.parallel(strips, func(lo, hi int) {
		s := strip{
			turnMove: m,
			canvas:   c,
			columns:  make([]byte, c.Height*stripWidth*c.PixelSize),
			patch:    make([]byte, patchRows*stripWidth*c.PixelSize),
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
	x, width int    // the first column, and how many there are
	columns  []byte // the strip, column by column
	patch    []byte // some rows of the strip, row by row
}

// load fills s.columns from the image.
func (s *strip) load(src []byte) {
	size := s.PixelSize
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for y := range rows {
			head, tail := s.inImage(src, top+y, !s.inverse)
			row := s.patchRow(y)
			copy(row, head)
			copy(row[len(head):], tail)
		}
		for i := range s.width {
			s.collect(s.column(i)[top*size:][:rows*size], s.patch[i*size:], s.width)
		}
	}
}

// store fills the image from s.columns, turning each column as it goes.
func (s *strip) store(dst []byte) {
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for i := range s.width {
			s.turnIntoPatch(i, top, rows)
		}
		for y := range rows {
			head, tail := s.inImage(dst, top+y, s.inverse)
			row := s.patchRow(y)
			copy(head, row)
			copy(tail, row[len(head):])
		}
	}
}

// turnIntoPatch fills column i of the patch with the pixels that the turn brings
// to the rows from top onwards.
func (s *strip) turnIntoPatch(i, top, rows int) {
	down := int(s.down[s.x+i])
	from := top + s.Height - down
	if s.inverse {
		from = top + down
	}
	if from >= s.Height {
		from -= s.Height
	}

	size := s.PixelSize
	column := s.column(i)
	beforeWrap := min(rows, s.Height-from)
	s.deal(s.patch[i*size:], column[from*size:][:beforeWrap*size], s.width)
	if afterWrap := rows - beforeWrap; afterWrap > 0 {
		s.deal(s.patchRow(beforeWrap)[i*size:], column[:afterWrap*size], s.width)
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

// column returns s.columns from the top of column i onwards.
func (s *strip) column(i int) []byte { return s.columns[i*s.Height*s.PixelSize:] }

// patchRow returns s.patch from the start of row y onwards.
func (s *strip) patchRow(y int) []byte { return s.patch[y*s.width*s.PixelSize:] }
