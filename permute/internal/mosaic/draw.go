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
	l := NewLayout(label.Size, label.Cells)
	out := blankLike(m, l.Size())
	for frame := range m.Frames {
		from := viewOf(m, frame, l.transposed)
		to := viewOf(out, frame, l.transposed)
		l.drawStrips(to, label.pack())
		eachPiece(pieces[frame], jobs, func(o *offsets, place int, piece Piece) {
			l.drawPiece(to, from, place, piece, o)
		})
	}
	return out
}

// blankLike returns an image of another size, with m's layout and frames.
func blankLike(m *imgio.Image, size image.Point) *imgio.Image {
	blank := *m
	blank.Width, blank.Height = size.X, size.Y
	blank.Frames = nil
	for _, frame := range m.Frames {
		frame.Pix = imgio.New(size.X, size.Y, m.Layout).Pix()
		blank.Frames = append(blank.Frames, frame)
	}
	return &blank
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
// Mirroring only the cell's own part shows nothing of its true neighbour. A cell
// that lies wholly outside repeats the last line.
func inPicture(start, i, cell, length int) int {
	if start >= length {
		return length - 1
	}
	return start + reflect(i, min(cell, length-start))
}

func (l Layout) drawStrips(mosaic view, label packedLabel) {
	white := bytes.Repeat([]byte{0xff}, mosaic.pixelSize)
	black := bytes.Clone(white) // it is opaque too
	clear(black[:mosaic.colourSize])

	for _, s := range []side{top, bottom} {
		for row := range stripRows(l.squares) {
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
