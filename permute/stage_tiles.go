// Frozen: this file defines the stage "tiles" of docs/format.md.

package permute

import (
	"context"
	"slices"

	"example.com/scramble/knight"
)

// TileSide is the side of the stage's tiles, and that of the units in which JPEG codes colour. A tile that
// keeps to them loses no more to JPEG than it would have in its old place.
const TileSide = 16

// Each region has eight streams, of which it uses the first six.
const (
	streamsPerRegion = 8
	poseStream       = 5 // streams 0 to 4 move the tiles
)

// A pose is a number made of these bits.
const (
	mirrorX   = 1
	mirrorY   = 2
	transpose = 4 // only for a square
)

// tilesStage inverts, flips, turns and moves 16×16 tiles: block-based
// encryption-then-compression, after Kiya and others.
func tilesStage(ctx context.Context, s setting) ([]move, Part, error) {
	var negate negateMove
	var rearrange blockMove
	for _, r := range regions(s.size, TileSide) {
		firstStream := streamsPerRegion * r.number
		tiles := r.grid.Area()

		poses := symmetries(r.shape)
		choice := make([]int32, tiles)
		inverted := make([]bool, tiles)
		rng := s.stream(firstStream + poseStream)
		for tile := range tiles {
			choice[tile] = int32(rng.IntN(len(poses)))
			inverted[tile] = rng.IntN(2) == 1
		}

		source, err := spread(ctx, s, r.grid, firstStream)
		if err != nil {
			return nil, Part{}, err
		}
		how := arrangement{orders: poses, choice: choice, source: source}
		negate = append(negate, negatedRegion{region: r, inverted: inverted})
		rearrange = append(rearrange, newRegionMove(r, s.size, how))
	}
	return []move{negate, rearrange}, Part{}, nil
}

// spread returns, for each place of a grid, the tile that comes there. It uses
// five streams. A tour alone would leave each tile near its old neighbours, so
// queens turn the rows and columns before and after it.
func spread(ctx context.Context, s setting, grid knight.Board, firstStream int) ([]int32, error) {
	before, _, err := queensTurn(ctx, grid, s.stream(firstStream), s.stream(firstStream+1))
	if err != nil {
		return nil, err
	}
	tour, _, err := s.stream(firstStream+2).visits(ctx, grid)
	if err != nil {
		return nil, err
	}
	after, _, err := queensTurn(ctx, grid, s.stream(firstStream+3), s.stream(firstStream+4))
	if err != nil {
		return nil, err
	}
	return trace(grid, slices.Concat(before, []move{tourMove{runs: tour}}, after)), nil
}

// symmetries returns, for each pose of a shape, the order in which it reads the
// shape's pixels. A square has eight poses, and any other rectangle four.
func symmetries(shape knight.Board) [][]int32 {
	count := 4
	if shape.Width == shape.Height {
		count = 8
	}
	orders := make([][]int32, count)
	for pose := range orders {
		for pixel := range int32(shape.Area()) {
			from := shape.Square(pixel)
			if pose&mirrorX != 0 {
				from.X = shape.Width - 1 - from.X
			}
			if pose&mirrorY != 0 {
				from.Y = shape.Height - 1 - from.Y
			}
			if pose&transpose != 0 {
				from.X, from.Y = from.Y, from.X
			}
			orders[pose] = append(orders[pose], int32(from.Y*shape.Width+from.X))
		}
	}
	return orders
}
