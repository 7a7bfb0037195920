package permute

import "bytes"

// A negateMove turns chosen tiles into their negatives. It is its own inverse.
type negateMove []negatedRegion

type negatedRegion struct {
	region
	inverted []bool // for each tile
}

func (m negateMove) run(c *canvas) {
	for _, r := range m {
		// XOR with this mask inverts the colour of one row of a tile.
		mask := bytes.Repeat([]byte{0xff}, r.shape.Width*c.PixelSize)
		c.spareAlpha(mask)

		c.parallel(r.grid.Area(), func(lo, hi int) {
			for tile := lo; tile < hi; tile++ {
				if !r.inverted[tile] {
					continue
				}
				origin := r.origin(int32(tile), c.Width)
				for y := range r.shape.Height {
					xorBytes(c.Pix[(origin+y*c.Width)*c.PixelSize:], mask)
				}
			}
		})
	}
}
