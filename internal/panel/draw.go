// Frozen: this file defines the pixels of "The panel" in docs/format.md.

package panel

import (
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio/raster"
)

// Draw returns a panel in 8-bit grey. It takes exactly as many bytes as the size has [Capacity] for.
func Draw(ctx context.Context, size image.Point, data []byte) (*raster.Image, error) {
	if !isValid(size) || len(data) != Capacity(size) {
		return nil, fmt.Errorf("no panel of %d×%d pixels holds %d bytes", size.X, size.Y, len(data))
	}
	l, err := newLayout(ctx, size)
	if err != nil {
		return nil, err
	}
	values := make([]byte, len(l.masks))
	for i, bit := range codeFor(size).encode(data) {
		values[l.others[i/bitsPerCell]] |= bit << (i % bitsPerCell)
	}

	m := raster.New(size.X, size.Y, raster.Gray8)
	for cell, value := range values {
		fillSquare(m, l.corner(int32(cell)), cellSide, greys[levelOf[value^l.masks[cell]]])
	}
	drawTrack(m, false, 0, squareSide)
	drawTrack(m, true, size.Y-squareSide, size.Y-trackHeight)
	return m, nil
}

// drawTrack takes the tops of the track's two rows.
func drawTrack(m *raster.Image, isBottom bool, clockTop, wordsTop int) {
	darkOrLight := [2]byte{greys[0], greys[levels-1]}
	for column := range m.Width / squareSide {
		squares := word{number: column / wordSquares, isBottom: isBottom, size: m.Size()}.pack()
		bit := squares >> (wordSquares - 1 - column%wordSquares) & 1
		fillSquare(m, image.Pt(column*squareSide, clockTop), squareSide, darkOrLight[column%2])
		fillSquare(m, image.Pt(column*squareSide, wordsTop), squareSide, darkOrLight[bit])
	}
}

func fillSquare(m *raster.Image, corner image.Point, side int, grey byte) {
	for y := range side {
		row := m.Row(corner.Y + y)[corner.X:]
		for x := range side {
			row[x] = grey
		}
	}
}
