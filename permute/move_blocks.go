package permute

import (
	"example.com/scramble/internal/memory"
	"example.com/scramble/knight"
)

// A blockMove rearranges the pixels inside blocks, and then the blocks.
type blockMove []regionMove

// An arrangement says what becomes of the blocks of one region.
type arrangement struct {
	orders [][]int32 // ways to read a block's pixels; nil reads them row by row
	choice []int32   // for each block, which of those ways it takes
	source []int32   // for each place, the block that comes there; nil leaves them
}

// A regionMove is an arrangement whose orders are ready for use: they hold
// offsets in the image from a block's first pixel, and not indexes in the block.
type regionMove struct {
	region
	arrangement

	// inverses has the order that undoes each of the orders, since gathering is
	// quicker than scattering. Tours of large blocks go without, to save memory.
	inverses [][]int32
}

const maxSmallBlock = 32 * 32 // pixels

func newRegionMove(r region, size knight.Board, how arrangement) regionMove {
	rowByRow := make([]int32, r.shape.Area())
	for i := range rowByRow {
		pixel := r.shape.Square(int32(i))
		rowByRow[i] = int32(pixel.Y*size.Width + pixel.X)
	}
	if how.orders == nil {
		how.orders = [][]int32{rowByRow}
		return regionMove{region: r, arrangement: how, inverses: how.orders}
	}

	inImage := make([][]int32, len(how.orders))
	for k, order := range how.orders {
		inImage[k] = make([]int32, len(order))
		for i, pixel := range order {
			inImage[k][i] = rowByRow[pixel]
		}
	}

	var inverses [][]int32
	if r.shape.Area() <= maxSmallBlock {
		inverses = invertOrders(how.orders, rowByRow)
	}
	how.orders = inImage
	return regionMove{region: r, arrangement: how, inverses: inverses}
}

// invertOrders takes orders of indexes in a block. It returns their inverses, with
// each index replaced by its offset in the image.
func invertOrders(orders [][]int32, offsets []int32) [][]int32 {
	inverses := make([][]int32, len(orders))
	for k, order := range orders {
		inverses[k] = make([]int32, len(order))
		for i, pixel := range order {
			inverses[k][pixel] = offsets[i]
		}
	}
	return inverses
}

// Blocks come from all over the plain image, so each would begin with a wait for
// memory. Small ones are therefore prefetched, a few places ahead.
const blocksAhead = 4

func (m blockMove) run(c *canvas) {
	dst, src := c.flip()
	plain := src
	if c.inverse {
		plain = dst
	}

	for _, r := range m {
		prefetching := r.source != nil && r.shape.Area() <= maxSmallBlock
		c.parallel(r.grid.Area(), func(lo, hi int) {
			for place := lo; place < hi; place++ {
				if prefetching && place+blocksAhead < hi {
					r.prefetchBlock(c, plain, r.source[place+blocksAhead])
				}
				r.moveBlock(c, dst, src, int32(place))
			}
		})
	}
}

func (r *regionMove) prefetchBlock(c *canvas, pix []byte, block int32) {
	size := c.PixelSize
	origin := r.origin(block, c.Width)
	for y := range r.shape.Height {
		memory.Prefetch(pix[(origin+y*c.Width)*size:][:r.shape.Width*size])
	}
}

// moveBlock moves the block that belongs at a place of the scrambled image.
func (r *regionMove) moveBlock(c *canvas, dst, src []byte, place int32) {
	block := place
	if r.source != nil {
		block = r.source[place]
	}
	var choice int32
	if r.choice != nil {
		choice = r.choice[block]
	}

	plain := r.origin(block, c.Width) * c.PixelSize
	scrambled := r.origin(place, c.Width) * c.PixelSize
	switch {
	case !c.inverse:
		c.gather(dst[scrambled:], src[plain:], r.orders[choice], r.shape.Width, c.Width)
	case r.inverses != nil:
		c.gather(dst[plain:], src[scrambled:], r.inverses[choice], r.shape.Width, c.Width)
	default:
		c.scatter(dst[plain:], src[scrambled:], r.orders[choice], r.shape.Width, c.Width)
	}
}

// fuse makes one pass over the pixels out of a blocks stage and a grid stage
// right after it. The two have the same regions, since a scheme has one size
// of block.
func fuse(moves []move) []move {
	var fused []move
	var waiting blockMove // the move before this one, if it left its blocks in place
	for _, m := range moves {
		blocks, isBlockMove := m.(blockMove)
		if waiting != nil && isBlockMove && blocks[0].choice == nil {
			for i := range waiting {
				waiting[i].source = blocks[i].source
			}
			waiting = nil
			continue
		}

		waiting = nil
		if isBlockMove && blocks[0].source == nil {
			waiting = blocks
		}
		fused = append(fused, m)
	}
	return fused
}
