// Frozen: this file defines the pixels of "mosaic" in docs/format.md.

package mosaic

import (
	"bytes"
	"image"

	"example.com/scramble/imgio"
)

// Draw returns the mosaic of a picture that has no palette, and samples of 8 or 16
// bits. pieces has, for each frame, what lies at each place.
func Draw(m *imgio.Image, label Label, pieces [][]Piece, jobs int) *imgio.Image {
	l := label.Layout()
	out := m.Blank(l.Size())
	for frame := range m.Frames {
		from := viewOf(m, frame, l.transposed)
		to := viewOf(out, frame, l.transposed)
		l.drawFrame(to)
		to.pix = to.pix[to.offset(l.inset().X, l.inset().Y):]
		l.drawStrips(to, label.pack())
		eachPiece(pieces[frame], jobs, func(o *offsets, place int, piece Piece) {
			piece.Cell %= l.columns * l.rows // A spare repeats a cell.
			l.drawPiece(to, from, place, piece, o)
		})
	}
	return out
}

// offsets pair the columns and rows of a cell in the picture with those in the mosaic.
type offsets struct{ pictureX, pictureY, mosaicX, mosaicY []int }

// posed returns the mosaic and a place's corner in it, transposed if the piece is.
// A piece's axes then run along those of the picture.
func (l Layout) posed(mosaic view, place int, pose Pose) (view, image.Point) {
	corner := l.placeCorner(place)
	if pose&transpose != 0 {
		return mosaic.transposed(), image.Pt(corner.Y, corner.X)
	}
	return mosaic, corner
}

// mirrored returns where a line of a cell goes. It is its own inverse.
func (l Layout) mirrored(i int, mirror bool) int {
	if mirror {
		return l.cell - 1 - i
	}
	return i
}

// drawPiece draws a cell and its margin. A cell that reaches past the picture's
// edge is filled up with the mirror image of what it has.
func (l Layout) drawPiece(mosaic, picture view, place int, piece Piece, o *offsets) {
	mosaic, corner := l.posed(mosaic, place, piece.Pose)
	cell := l.cellCorner(piece.Cell)

	*o = offsets{pictureX: o.pictureX[:0], pictureY: o.pictureY[:0], mosaicX: o.mosaicX[:0], mosaicY: o.mosaicY[:0]}
	for i := -l.margin; i < l.cell+l.margin; i++ {
		inCell := reflect(i, l.cell)
		x := inPicture(cell.X, l.mirrored(inCell, piece.Pose&mirrorX != 0), l.cell, picture.width)
		y := inPicture(cell.Y, l.mirrored(inCell, piece.Pose&mirrorY != 0), l.cell, picture.height)
		o.pictureX = append(o.pictureX, x*picture.stepX)
		o.pictureY = append(o.pictureY, y*picture.stepY)
		o.mosaicX = append(o.mosaicX, (corner.X+i)*mosaic.stepX)
		o.mosaicY = append(o.mosaicY, (corner.Y+i)*mosaic.stepY)
	}
	copyPixels(mosaic.pix, picture.pix, o.mosaicX, o.mosaicY, o.pictureX, o.pictureY, picture.mask(piece.Pose))
}

// inPicture returns the picture's line for line i of a cell that begins at start.
// Mirroring only the cell's own part shows nothing of its true neighbour.
func inPicture(start, i, cell, length int) int { return start + reflect(i, min(cell, length-start)) }

// opaque returns a pixel whose colour bytes all have one value.
func (v view) opaque(value byte) []byte {
	alpha := bytes.Repeat([]byte{0xff}, v.pixelSize-v.colourSize)
	return append(bytes.Repeat([]byte{value}, v.colourSize), alpha...)
}

// drawFrame takes the grey in which the search for strips sees no edge.
func (l Layout) drawFrame(mosaic view) {
	grey := mosaic.opaque(0x80)
	inner := image.Rect(0, 0, l.width(), l.height()).Add(l.inset())
	mosaic.fill(image.Rect(0, 0, l.frame.X, inner.Min.Y), grey)
	mosaic.fill(image.Rect(0, inner.Max.Y, l.frame.X, l.frame.Y), grey)
	mosaic.fill(image.Rect(0, 0, inner.Min.X, l.frame.Y), grey)
	mosaic.fill(image.Rect(inner.Max.X, 0, l.frame.X, l.frame.Y), grey)
}

func (l Layout) drawStrips(mosaic view, label packedLabel) {
	black, white := mosaic.opaque(0), mosaic.opaque(0xff)
	for _, s := range []side{top, bottom} {
		for row := range stripRows(len(label), l.squares) {
			for column := range l.squares {
				colour := black
				if label.isWhite(s, column, row, l.squares) {
					colour = white
				}
				mosaic.fill(l.square(s, column, row), colour)
			}
		}
	}
}

func (l Layout) square(s side, column, row int) image.Rectangle {
	near, far := l.squareEdge(row), l.squareEdge(row+1)
	if s == bottom {
		near, far = l.height()-near, l.height()-far
	}
	return image.Rect(l.squareEdge(column), near, l.squareEdge(column+1), far)
}

func (v view) fill(r image.Rectangle, pixel []byte) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			copy(v.pix[v.offset(x, y):], pixel)
		}
	}
}
