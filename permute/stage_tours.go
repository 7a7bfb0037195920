package permute

import (
	"iter"
	"slices"

	"example.com/scramble/knight"
)

// For the three stages here the output, read row by row, holds the input in the
// order in which the knight visits it: out[i] = in[tour[i]]. A board with no
// tour gets a keyed shuffle.

// visits returns a keyed tour of b, in runs, and whether it is a tour.
func visits(b knight.Board, s stream) (iter.Seq[[]int32], bool) {
	tour, err := knight.Tiled(knight.Goal{Board: b}, s)
	if err != nil {
		return slices.Values([][]int32{s.shuffled(b.Area())}), false
	}
	return tour, true
}

// given returns copies of the key's own tours, if they are tours of b.
func (s site) given(b knight.Board) (tours [][]int32) {
	for _, tour := range s.key.tours {
		if tour.Board == b {
			tours = append(tours, slices.Clone(tour.Squares))
		}
	}
	return tours
}

// boardStage moves all pixels along one tour.
func boardStage(s site) []move {
	if tours := s.given(s.size); tours != nil {
		return []move{tourMove{slices.Values(tours[:1])}}
	}
	tour, _ := visits(s.size, s.stream(0))
	return []move{tourMove{tour}}
}

// A region is a rectangle of blocks that have one shape. An image has up to
// four: its whole blocks, those cut short on the right, those cut short below,
// and the corner. Each takes its streams by that number, and no block leaves
// its region.
type region struct {
	number int
	x, y   int          // the first pixel
	shape  knight.Board // of a block, in pixels
	grid   knight.Board // of the region, in blocks
}

func regions(size knight.Board, block int) (list []region) {
	// Along one side: where the blocks begin, their length and their number.
	cut := func(side int) [2][3]int {
		return [2][3]int{{0, block, side / block}, {side - side%block, side % block, min(side%block, 1)}}
	}
	for number := range 4 {
		x, y := cut(size.Width)[number%2], cut(size.Height)[number/2]
		if x[2] > 0 && y[2] > 0 {
			list = append(list, region{number, x[0], y[0], knight.Board{Width: x[1], Height: y[1]}, knight.Board{Width: x[2], Height: y[2]}})
		}
	}
	return list
}

// blocksStage moves the pixels inside each block along a tour of the block.
func blocksStage(s site) []move {
	var m blockMove
	for _, r := range regions(s.size, s.scheme.Block()) {
		tours, choice, isTour := s.blockTours(r)
		if isTour && r.number == 0 {
			*s.part = Part{Stage: s.name, Tour: knight.Walk{Board: r.shape, Squares: slices.Clone(tours[choice[0]])}}
		}
		m = append(m, newRegionMove(r, s.size, tours, choice, nil))
	}
	return []move{m}
}

// blockTours returns a pool of tours and the one that each block takes. Up to
// 1,024 blocks have a tour each. More draw from that many, which stay in the cache.
func (s site) blockTours(r region) (tours [][]int32, choice []int32, isTour bool) {
	const poolTours, poolSquares = 1024, 1 << 20
	blocks, rng := r.grid.Area(), s.stream(r.number)
	size := max(1, min(blocks, poolTours, poolSquares/r.shape.Area()))
	tours = s.given(r.shape)
	inTurn := tours != nil || size == blocks
	if s.scheme.sameTour {
		size, tours, inTurn = 1, tours[:min(len(tours), 1)], true
	}
	var err error
	if tours == nil {
		tours, err = knight.Family(r.shape, size, rng)
	}
	for err != nil && len(tours) < size {
		tours = append(tours, rng.shuffled(r.shape.Area()))
	}
	choice = make([]int32, blocks)
	for i := range choice {
		if inTurn {
			choice[i] = int32(i % len(tours))
		} else {
			choice[i] = int32(rng.IntN(size))
		}
	}
	return tours, choice, err == nil
}

// gridStage moves whole blocks along a tour of the grid that they form.
func gridStage(s site) []move {
	var m blockMove
	for _, r := range regions(s.size, s.scheme.Block()) {
		tour, isTour := visits(r.grid, s.stream(r.number))
		source := make([]int32, 0, r.grid.Area())
		for run := range tour {
			source = append(source, run...)
		}
		if isTour && r.number == 0 {
			*s.part = Part{Stage: s.name, Tour: knight.Walk{Board: r.grid, Squares: source}}
		}
		m = append(m, newRegionMove(r, s.size, nil, nil, source))
	}
	return []move{m}
}
