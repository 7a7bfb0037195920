package permute

// A turnMove turns each row cyclically to the right, and then each column
// downwards.
type turnMove struct{ right, down []int32 }

// stripBytes is the width of the strips of columns that are turned together.
// Following one column through the image would miss the cache at every pixel.
const stripBytes = 192

// run copies a strip into a ring that fits the cache and reads it out skewed.
// The rows turn on the way in, or for the inverse on the way out.
func (m turnMove) run(c *canvas) {
	dst, src := c.flip()
	size, stride := c.PixelSize, c.Width*c.PixelSize
	strip := min(stripBytes/size, c.Width)
	c.parallel((c.Width-1)/strip+1, func(lo, hi int) {
		buffer, offsets, line := make([]byte, c.Height*strip*size), make([]int32, strip), make([]byte, strip*size)
		for x := lo * strip; x < min(hi*strip, c.Width); x += strip {
			width := min(strip, c.Width-x)
			n := width * size
			ring, offsets := buffer[:c.Height*n], offsets[:width]
			for i, down := range m.down[x:][:width] {
				if !c.inverse && down > 0 {
					down = int32(c.Height) - down
				}
				offsets[i] = down*int32(width) + int32(i)
			}
			// unturned returns where the strip's part of a row lies before the row
			// turns, in two pieces if it wraps round.
			unturned := func(plain []byte, y int) (head, tail []byte) {
				row, at := plain[y*stride:][:stride], (x-int(m.right[y]))*size
				if at < 0 {
					at += stride
				}
				return row[at:min(at+n, stride)], row[:max(at+n-stride, 0)]
			}
			for y := range c.Height {
				if c.inverse {
					copy(ring[y*n:][:n], src[y*stride+x*size:])
				} else {
					head, tail := unturned(src, y)
					copy(ring[y*n+copy(ring[y*n:], head):], tail)
				}
			}
			for y := range c.Height {
				if c.inverse {
					c.skew(line, ring, offsets, y*width)
					head, tail := unturned(dst, y)
					copy(tail, line[copy(head, line):])
				} else {
					c.skew(dst[y*stride+x*size:], ring, offsets, y*width)
				}
			}
		}
	})
}
