// Frozen: this file defines which cells hold the bytes of "A whole picture" in docs/format.md.

package region

import (
	"image"
	"iter"
)

// A coarseness says how thinly bytes are spread over a whole picture. Ciphertext in every cell
// would make a screenshot twenty times as large. So the picture is cut into patches, and only the
// first cell of each holds bytes. Each step doubles a patch, and so halves the room: the
// coarseness is the class of size that the file shows.
type coarseness uint8

const mostCoarseness = 24

// patch returns the size of a patch in cells. It grows downwards first, since a repeated row
// costs a PNG next to nothing.
func (c coarseness) patch() image.Point { return image.Pt(1<<(c/2), 1<<((c+1)/2)) }

// holders yields the first cells of a rectangle in reading order, which have the label where a
// reader looks for it, and then the first cell of each patch that is not among those.
func (c coarseness) holders(r image.Rectangle, labelCells int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for cell := range firstCells(r, labelCells) {
			if !yield(cell) {
				return
			}
		}
		patch := c.patch()
		for y := 0; y < r.Dy(); y += patch.Y {
			for x := 0; x < r.Dx(); x += patch.X {
				if y*r.Dx()+x >= labelCells && !yield(r.Min.Add(image.Pt(x, y))) {
					return
				}
			}
		}
	}
}
