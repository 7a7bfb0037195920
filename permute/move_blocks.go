package permute

import "example.com/scramble/knight"

// A blockMove rearranges the pixels inside blocks, and then the blocks.
type blockMove []regionMove

type regionMove struct {
	region
	orders [][]int32 // ways to read a block, as offsets in the image from its first pixel
	choice []int32   // for each block, its way; nil reads all row by row
	source []int32   // for each place, the block that comes there; nil leaves them
}

// newRegionMove uses up the tours.
func newRegionMove(r region, size knight.Board, tours [][]int32, choice, source []int32) regionMove {
	offsets := make([]int32, r.shape.Area())
	for i := range offsets {
		s := r.shape.Square(int32(i))
		offsets[i] = int32(s.Y*size.Width + s.X)
	}
	if tours == nil {
		return regionMove{r, [][]int32{offsets}, nil, source}
	}
	for _, tour := range tours {
		for i, sq := range tour {
			tour[i] = offsets[sq]
		}
	}
	return regionMove{r, tours, choice, source}
}

// origin returns the index of a block's first pixel.
func (r region) origin(block int32, imageWidth int) int {
	row, column := uint32(block)/uint32(r.grid.Width), uint32(block)%uint32(r.grid.Width)
	return (r.y+int(row)*r.shape.Height)*imageWidth + r.x + int(column)*r.shape.Width
}

func (m blockMove) run(c *canvas) {
	dst, src := c.flip()
	for _, r := range m {
		c.parallel(r.grid.Area(), func(lo, hi int) {
			for place := int32(lo); place < int32(hi); place++ {
				block, order := place, r.orders[0]
				if r.source != nil {
					block = r.source[place]
				}
				if r.choice != nil {
					order = r.orders[r.choice[block]]
				}
				plain, scrambled := r.origin(block, c.Width)*c.PixelSize, r.origin(place, c.Width)*c.PixelSize
				if c.inverse {
					c.scatter(dst[plain:], src[scrambled:], order, r.shape.Width, c.Width)
				} else {
					c.gather(dst[scrambled:], src[plain:], order, r.shape.Width, c.Width)
				}
			}
		})
	}
}

// fuse makes one pass of a blocks stage and a grid stage right after it.
func fuse(moves []move) (fused []move) {
	for i := 0; i < len(moves); i++ {
		blocks, ok := moves[i].(blockMove)
		if ok && blocks[0].source == nil && i+1 < len(moves) {
			if grid, ok := moves[i+1].(blockMove); ok && grid[0].choice == nil {
				for k := range blocks {
					blocks[k].source = grid[k].source
				}
				fused = append(fused, blocks)
				i++
				continue
			}
		}
		fused = append(fused, moves[i])
	}
	return fused
}
