// Frozen: this file defines the stage "queens" of docs/format.md.

package permute

import (
	"context"
	"errors"

	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// queensStage turns each row to the right by the place of its queen, and then
// each column downwards by the place of its queen in another solution.
func queensStage(ctx context.Context, s setting) ([]move, Part, error) {
	moves, forRows, err := queensTurn(ctx, s.size, s.stream(0), s.stream(1))
	if forRows == nil {
		return moves, Part{}, err
	}
	return moves, Part{Stage: s.name, Queens: forRows}, nil
}

// queensTurn also returns the placement that turns the rows, if there is one.
func queensTurn(ctx context.Context, size knight.Board, forRows, forColumns stream) ([]move, queens.Placement, error) {
	// A line of one pixel cannot turn, and a single line has its queen in column
	// 0. So in a single row or column every shift is 0, wherever the queens stand.
	if size.Width == 1 || size.Height == 1 {
		return nil, nil, nil
	}
	right, placement, err := shifts(ctx, size.Height, size.Width, forRows)
	if err != nil {
		return nil, nil, err
	}
	down, _, err := shifts(ctx, size.Width, size.Height, forColumns)
	if err != nil {
		return nil, nil, err
	}
	return []move{turnMove{right: right, down: down}}, placement, nil
}

// shifts returns how far to turn each of so many lines, and the placement that
// decides it. Each line has a queen, whose column is scaled from the side of
// the queens' board to the length of the line.
func shifts(ctx context.Context, lines, length int, rng stream) ([]int32, queens.Placement, error) {
	scale := func(column int) int32 {
		return int32(int64(column) * int64(length) / int64(lines))
	}
	shift := make([]int32, lines)

	placement, err := queens.Layout(lines, rng.until(ctx))
	if errors.Is(err, queens.ErrNoSolution) {
		// Two or three queens cannot be placed, so a keyed shuffle stands in.
		for line, column := range rng.shuffled(lines) {
			shift[line] = scale(int(column))
		}
		return shift, nil, nil
	}
	for line, column := range placement {
		shift[line] = scale(column)
	}
	return shift, placement, err
}
