package permute

// A turnMove turns each row cyclically to the right, and then each column
// downwards.
type turnMove struct{ right, down []int32 }

// Following one column through the image would miss the cache at every pixel.
// So a strip of columns is transposed, a patch at a time, into a buffer where
// each column is contiguous, and transposed back from shifted places. Rows turn
// on their way into a patch or, for the inverse, out of it.
const (
	stripBytes = 512
	patchRows  = 64
)

func (m turnMove) run(c *canvas) {
	dst, src := c.flip()
	width := min(stripBytes/c.PixelSize, c.Width/8+1) // a narrow image still has strips for all cores
	c.parallel((c.Width-1)/width+1, func(lo, hi int) {
		s := strip{turnMove: m, canvas: c, columns: make([]byte, c.Height*width*c.PixelSize), patch: make([]byte, patchRows*width*c.PixelSize)}
		for s.x = lo * width; s.x < min(hi*width, c.Width); s.x += width {
			s.width = min(width, c.Width-s.x)
			s.load(src)
			s.store(dst)
		}
	})
}

type strip struct {
	turnMove
	*canvas
	x, width       int
	columns, patch []byte
}

// row returns the strip's part of row y, in two pieces if it wraps round. In the
// plain image it lies where it does before the row turns.
func (s *strip) row(pix []byte, y int, plain bool) (head, tail []byte) {
	stride, at := s.Width*s.PixelSize, s.x*s.PixelSize
	if plain {
		if at -= int(s.right[y]) * s.PixelSize; at < 0 {
			at += stride
		}
	}
	row, end := pix[y*stride:][:stride], at+s.width*s.PixelSize
	return row[at:min(end, stride)], row[:max(end-stride, 0)]
}

func (s *strip) load(src []byte) {
	size := s.PixelSize
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for y := range rows {
			line := s.patch[y*s.width*size:]
			head, tail := s.row(src, top+y, !s.inverse)
			copy(line[copy(line, head):], tail)
		}
		for i := range s.width {
			s.collect(s.columns[(i*s.Height+top)*size:][:rows*size], s.patch[i*size:], s.width)
		}
	}
}

func (s *strip) store(dst []byte) {
	size := s.PixelSize
	for top := 0; top < s.Height; top += patchRows {
		rows := min(patchRows, s.Height-top)
		for i, down := range s.down[s.x:][:s.width] {
			from := top + s.Height - int(down)
			if s.inverse {
				from = top + int(down)
			}
			if from >= s.Height {
				from -= s.Height
			}
			column, n := s.columns[i*s.Height*size:], min(rows, s.Height-from)
			if s.deal(s.patch[i*size:], column[from*size:][:n*size], s.width); n < rows {
				s.deal(s.patch[(n*s.width+i)*size:], column[:(rows-n)*size], s.width)
			}
		}
		for y := range rows {
			line := s.patch[y*s.width*size:]
			head, tail := s.row(dst, top+y, s.inverse)
			copy(tail, line[copy(head, line):])
		}
	}
}
