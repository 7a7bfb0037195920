package permute

import "example.com/scramble/knight"

// tileSide is the side of the units in which JPEG codes colour. A tile that
// keeps to them loses no more to JPEG than it would have in its old place.
const tileSide = 16

// tilesStage inverts, flips, turns and moves 16×16 tiles: block-based
// encryption-then-compression, after Kiya and others.
func tilesStage(s site) []move {
	var negate negateMove
	var m blockMove
	for _, r := range regions(s.size, tileSide) {
		stream := func(part int) stream { return s.stream(8*r.number + part) }

		// A tour alone would leave each tile near its old neighbours.
		before, _ := queensTurn(r.grid, stream(0), stream(1))
		tour, _ := visits(r.grid, stream(2))
		after, _ := queensTurn(r.grid, stream(3), stream(4))
		source := trace(r.grid, []move{before, tourMove{tour}, after})

		poses, rng := symmetries(r.shape), stream(5)
		choice, inverted := make([]int32, r.grid.Area()), make([]bool, r.grid.Area())
		for i := range choice {
			choice[i], inverted[i] = int32(rng.IntN(len(poses))), rng.IntN(2) == 1
		}
		negate = append(negate, negatedRegion{r, inverted})
		m = append(m, newRegionMove(r, s.size, poses, choice, source))
	}
	return []move{negate, m}
}

// symmetries lists the four ways to flip a tile, and for a square one also
// their transposes.
func symmetries(b knight.Board) [][]int32 {
	poses := make([][]int32, 4, 8)
	if b.Width == b.Height {
		poses = poses[:8]
	}
	for pose := range poses {
		for i := range int32(b.Area()) {
			s := b.Square(i)
			if pose&1 != 0 {
				s.X = b.Width - 1 - s.X
			}
			if pose&2 != 0 {
				s.Y = b.Height - 1 - s.Y
			}
			if pose&4 != 0 {
				s.X, s.Y = s.Y, s.X
			}
			poses[pose] = append(poses[pose], int32(s.Y*b.Width+s.X))
		}
	}
	return poses
}

// A negateMove turns chosen tiles into their negatives. It is its own inverse.
type (
	negateMove    []negatedRegion
	negatedRegion struct {
		region
		inverted []bool
	}
)

func (m negateMove) run(c *canvas) {
	mask := make([]byte, tileSide*c.PixelSize)
	for i := range mask {
		mask[i] = 0xff
	}
	c.spareAlpha(mask)
	for _, r := range m {
		c.parallel(r.grid.Height, func(lo, hi int) {
			for tile := lo * r.grid.Width; tile < hi*r.grid.Width; tile++ {
				for y := 0; y < r.shape.Height && r.inverted[tile]; y++ {
					xorBytes(c.Pix[(r.origin(int32(tile), c.Width)+y*c.Width)*c.PixelSize:], mask[:r.shape.Width*c.PixelSize])
				}
			}
		})
	}
}
