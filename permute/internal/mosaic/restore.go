package mosaic

import (
	"image"
	"math"

	"example.com/scramble/imgio"
)

// RestoredSize returns the picture's size at the scale at which its mosaic arrived.
func (s Location) RestoredSize() image.Point {
	scaled := func(side int) int { return max(1, int(math.Round(float64(side)*s.Scale()))) }
	return s.upright(scaled(s.long), scaled(s.short))
}

// Restore puts the picture together from the image in which s was found. If the
// mosaic is whole and unscaled, every pixel is copied exactly. Otherwise the image
// is resampled, once. Unless it may be the very mosaic, its seams are then mended.
//
// It also reports whether the cells of the first frame join.
func (s Location) Restore(m *imgio.Image, pieces [][]Piece, jobs int) (_ *imgio.Image, joins bool) {
	exact := s.Unscaled() && !s.Cropped
	if !exact {
		m, _ = m.Convert(imgio.Layout{Color: m.Color, Depth: 8})
	}
	out := m.Blank(s.RestoredSize())
	for frame := range m.Frames {
		from := viewOf(m, frame, s.transposed)
		to := viewOf(out, frame, s.transposed)
		if exact {
			eachPiece(pieces[frame], jobs, func(o *offsets, place int, piece Piece) {
				s.copyPiece(to, from, place, piece, o)
			})
		} else {
			eachPiece(pieces[frame], jobs, func(r *resampler, place int, piece Piece) {
				s.resamplePiece(to, from, place, piece, r)
			})
		}
		if frame == 0 {
			joins = s.cellsJoin(to)
		}
		if !exact || m.Lossy && m.Depth == 8 {
			s.mend(to)
		}
	}
	return out, joins
}

// axes returns the axes that run along a piece's own, as posed does for the image.
func (s Location) axes(pose Pose) (x, y axis) {
	if pose&transpose != 0 {
		return s.y, s.x
	}
	return s.x, s.y
}

func (s Location) copyPiece(picture, mosaic view, place int, piece Piece, o *offsets) {
	mosaic, corner := s.posed(mosaic, place, piece.Pose)
	alongX, alongY := s.axes(piece.Pose)
	corner = corner.Add(image.Pt(int(alongX.origin), int(alongY.origin)))
	cell := s.cellCorner(piece.Cell)

	*o = offsets{pictureX: o.pictureX[:0], pictureY: o.pictureY[:0], mosaicX: o.mosaicX[:0], mosaicY: o.mosaicY[:0]}
	for i := range min(s.cell, picture.width-cell.X) {
		o.pictureX = append(o.pictureX, (cell.X+i)*picture.stepX)
		o.mosaicX = append(o.mosaicX, (corner.X+s.mirrored(i, piece.Pose&mirrorX != 0))*mosaic.stepX)
	}
	for i := range min(s.cell, picture.height-cell.Y) {
		o.pictureY = append(o.pictureY, (cell.Y+i)*picture.stepY)
		o.mosaicY = append(o.mosaicY, (corner.Y+s.mirrored(i, piece.Pose&mirrorY != 0))*mosaic.stepY)
	}
	copyPixels(picture.pix, mosaic.pix, o.pictureX, o.pictureY, o.mosaicX, o.mosaicY, picture.mask(piece.Pose))
}
