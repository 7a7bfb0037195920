package attack

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio"
)

// maxPieces bounds the table of all pairs of pieces at 128 MiB.
const maxPieces = 4096

// Jigsaw reassembles an image whose blocks were moved but not changed, as the
// grid stage does, by matching their edges. It returns the picture, and for
// each place in the grid the scrambled block that it put there. It takes up to
// 4,096 whole blocks; those cut short by the image's edge stay as they are.
func Jigsaw(ctx context.Context, scrambled *imgio.Image, block int) (*imgio.Image, []int32, error) {
	if block < 2 || block > min(scrambled.Width, scrambled.Height) {
		return nil, nil, fmt.Errorf("a piece's side must be from 2 to the image's, not %d", block)
	}
	grid := image.Pt(scrambled.Width/block, scrambled.Height/block)
	n := grid.X * grid.Y
	if n > maxPieces {
		return nil, nil, fmt.Errorf("blocks of %d cut the image into %d pieces, over the limit of %d", block, n, maxPieces)
	}
	if len(scrambled.Frames) > 1 {
		return nil, nil, fmt.Errorf("the image has %d frames; attack one", len(scrambled.Frames))
	}
	fits, err := measureFits(ctx, scrambled, block, grid)
	if err != nil {
		return nil, nil, err
	}

	// An early mistake spoils a greedy assembly, so try several first pieces.
	var best []int32
	lowest, tries := math.Inf(1), min(n, max(3, 8192/n))
	for try := range tries {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		order := assemble(fits, grid, int32(try*n/tries))
		if cost := fits.total(order, grid); cost < lowest {
			best, lowest = order, cost
		}
	}

	out, size := scrambled.Clone(), scrambled.PixelSize()
	out.Meta = nil
	origin := func(piece, y int) int { return ((piece/grid.X*block+y)*out.Width + piece%grid.X*block) * size }
	for place, piece := range best {
		for y := range block {
			copy(out.Pix()[origin(place, y):][:block*size], scrambled.Pix()[origin(int(piece), y):])
		}
	}
	return out, best, nil
}

// The four sides of a piece; side^2 is the opposite one.
var sides = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A vacancy is a free place beside the pieces laid so far, with its best piece.
type vacancy struct {
	at         image.Point
	piece      int32
	runnerUp   int32
	confidence float32
}

type assembly struct {
	fits *fits
	laid map[image.Point]int32
	left []int32
}

// assemble grows a picture from one piece, always making the surest move that
// keeps it within the size of the grid.
func assemble(f *fits, grid image.Point, first int32) []int32 {
	a := &assembly{fits: f, laid: map[image.Point]int32{}}
	for piece := range int32(f.n) {
		a.left = append(a.left, piece)
	}
	cell := func(at image.Point) image.Rectangle { return image.Rectangle{at, at.Add(image.Pt(1, 1))} }
	var bounds image.Rectangle
	for vacancies := []vacancy{{piece: first}}; len(vacancies) > 0; {
		move := vacancies[0]
		for _, v := range vacancies {
			if v.confidence > move.confidence {
				move = v
			}
		}
		a.laid[move.at], bounds = move.piece, bounds.Union(cell(move.at))
		a.left = slices.DeleteFunc(a.left, func(piece int32) bool { return piece == move.piece })
		for _, side := range sides {
			at := move.at.Add(side)
			vacancies = slices.DeleteFunc(vacancies, func(v vacancy) bool { return v.at == at })
			if _, taken := a.laid[at]; !taken {
				vacancies = append(vacancies, vacancy{at: at, piece: move.piece})
			}
		}
		vacancies = slices.DeleteFunc(vacancies, func(v vacancy) bool {
			size := bounds.Union(cell(v.at)).Size()
			return v.at == move.at || size.X > grid.X || size.Y > grid.Y
		})
		for i, v := range vacancies {
			if v.piece == move.piece || v.runnerUp == move.piece {
				vacancies[i] = a.consider(v.at)
			}
		}
	}
	order := make([]int32, f.n)
	for at, piece := range a.laid {
		order[(at.Y-bounds.Min.Y)*grid.X+at.X-bounds.Min.X] = piece
	}
	return order
}

// consider finds the best piece for a place. It is sure of one that fits far
// better than the next, and surer the more neighbours agree.
func (a *assembly) consider(at image.Point) vacancy {
	costs, neighbours := make([]float32, len(a.left)), float32(0)
	for side, step := range sides {
		if neighbour, ok := a.laid[at.Sub(step)]; ok {
			neighbours++
			for i, piece := range a.left {
				costs[i] += a.fits.cost(neighbour, side, piece)
			}
		}
	}
	v, best, second := vacancy{at: at, piece: -1}, float32(math.MaxFloat32), float32(math.MaxFloat32)
	for i, cost := range costs {
		if cost < best {
			v.piece, v.runnerUp, best, second = a.left[i], v.piece, cost, best
		} else if cost < second {
			v.runnerUp, second = a.left[i], cost
		}
	}
	// A piece that has a better partner elsewhere should wait for it.
	var rival float32
	for side, step := range sides {
		if neighbour, ok := a.laid[at.Sub(step)]; ok && v.piece >= 0 {
			rival += a.fits.rival(v.piece, side^2, neighbour)
		}
	}
	v.confidence = (1 - best/min(second, rival)) * float32(math.Sqrt(float64(neighbours)))
	return v
}
