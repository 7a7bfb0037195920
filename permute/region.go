// Frozen: this file defines the regions of docs/format.md, "Stages".

package permute

import "example.com/scramble/knight"

// A region is a rectangle of blocks that have one shape. No block leaves its
// region. An image has up to four, which take their streams by these numbers:
//
//	0 0 0 1    0: whole blocks
//	0 0 0 1    1: blocks cut short by the right edge
//	2 2 2 3    2: blocks cut short by the bottom edge; 3: the corner
type region struct {
	number int
	x, y   int          // the first pixel
	shape  knight.Board // of a block, in pixels
	grid   knight.Board // of the region, in blocks
}

// A span is a run of equal blocks along one side of the image.
type span struct{ start, length, count int }

// cut splits a side into its whole blocks and the short one left over. Either
// span may be empty.
func cut(side, block int) (whole, rest span) {
	whole = span{start: 0, length: block, count: side / block}
	if left := side % block; left > 0 {
		rest = span{start: side - left, length: left, count: 1}
	}
	return whole, rest
}

// regions returns the regions that are not empty.
func regions(size knight.Board, block int) []region {
	left, right := cut(size.Width, block)
	top, bottom := cut(size.Height, block)

	var list []region
	add := func(number int, across, down span) {
		if across.count == 0 || down.count == 0 {
			return
		}
		list = append(list, region{
			number: number,
			x:      across.start,
			y:      down.start,
			shape:  knight.Board{Width: across.length, Height: down.length},
			grid:   knight.Board{Width: across.count, Height: down.count},
		})
	}
	add(0, left, top)
	add(1, right, top)
	add(2, left, bottom)
	add(3, right, bottom)
	return list
}

// origin returns the index in the image of a block's first pixel.
func (r region) origin(block int32, imageWidth int) int {
	// This runs for every block, and division is quickest on unsigned 32 bits.
	row := int(uint32(block) / uint32(r.grid.Width))
	column := int(uint32(block) % uint32(r.grid.Width))
	x := r.x + column*r.shape.Width
	y := r.y + row*r.shape.Height
	return y*imageWidth + x
}
