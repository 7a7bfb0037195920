package attack

import (
	"context"
	"fmt"
	"image"
	"math"

	"example.com/scramble/imgio"
)

const (
	// maxPieces bounds the tables of all pairs of pieces at 128 MiB.
	maxPieces = 4096

	// An early mistake spoils a greedy assembly, so several are made, each from
	// another first piece: as many as it takes to lay about this many pieces.
	piecesToLay      = 8192
	fewestAssemblies = 3
)

// A grid cuts an image into square pieces, which are numbered row by row.
type grid struct {
	columns, rows int
	block         int // the side of a piece, in pixels
}

func (g grid) pieces() int { return g.columns * g.rows }

// corner returns the top left pixel of a piece.
func (g grid) corner(piece int) image.Point {
	return image.Pt(piece%g.columns, piece/g.columns).Mul(g.block)
}

// Jigsaw reassembles an image whose blocks were moved but not changed, as the
// grid stage does, by matching their edges. It returns the picture, and for
// each place in the grid the scrambled block that it put there. It takes up to
// 4,096 whole blocks; those cut short by the image's edge stay as they are.
func Jigsaw(ctx context.Context, scrambled *imgio.Image, block int) (*imgio.Image, []int32, error) {
	if block < 2 || block > min(scrambled.Width, scrambled.Height) {
		return nil, nil, fmt.Errorf("a piece's side must be from 2 to the image's, not %d", block)
	}
	g := grid{columns: scrambled.Width / block, rows: scrambled.Height / block, block: block}
	if g.pieces() > maxPieces {
		return nil, nil, fmt.Errorf("blocks of %d cut the image into %d pieces, over the limit of %d",
			block, g.pieces(), maxPieces)
	}
	if len(scrambled.Frames) > 1 {
		return nil, nil, fmt.Errorf("the image has %d frames; attack one", len(scrambled.Frames))
	}

	c, err := measureCosts(ctx, scrambled, g)
	if err != nil {
		return nil, nil, err
	}
	order, err := cheapestAssembly(ctx, c, g)
	if err != nil {
		return nil, nil, err
	}
	return arrange(scrambled, g, order), order, nil
}

// cheapestAssembly assembles the picture from several first pieces, spread
// evenly over the grid, and returns the order whose seams cost least.
func cheapestAssembly(ctx context.Context, c *costs, g grid) ([]int32, error) {
	pieces := g.pieces()
	assemblies := min(pieces, max(fewestAssemblies, piecesToLay/pieces))
	var best []int32
	lowest := math.Inf(1)
	for i := range assemblies {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		order := assemble(c, g, int32(i*pieces/assemblies))
		if cost := c.total(order, g); cost < lowest {
			best = order
			lowest = cost
		}
	}
	return best, nil
}

// arrange returns a copy of m that has piece order[i] at place i.
func arrange(m *imgio.Image, g grid, order []int32) *imgio.Image {
	out := m.Clone()
	out.Meta = nil
	size := m.PixelSize()
	rowOf := func(m *imgio.Image, piece, y int) []byte {
		corner := g.corner(piece)
		first := (corner.Y+y)*m.Width + corner.X
		return m.Pix()[first*size:][:g.block*size]
	}
	for place, piece := range order {
		for y := range g.block {
			copy(rowOf(out, place, y), rowOf(m, int(piece), y))
		}
	}
	return out
}
