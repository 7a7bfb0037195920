// Frozen: this file defines the stage "queens" of docs/format.md.

package permute

import (
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// queensStage turns each row to the right by the place of its queen, and then
// each column downwards by the place of its queen in another solution.
func queensStage(s setting) ([]move, Part) {
	m, forRows := queensTurn(s.size, s.stream(0), s.stream(1))
	if forRows == nil {
		return []move{m}, Part{}
	}
	return []move{m}, Part{Stage: s.name, Queens: forRows}
}

// queensTurn also returns the placement that turns the rows, if there is one.
func queensTurn(size knight.Board, forRows, forColumns stream) (turnMove, queens.Placement) {
	right, placement := shifts(size.Height, size.Width, forRows)
	down, _ := shifts(size.Width, size.Height, forColumns)
	return turnMove{right: right, down: down}, placement
}

// shifts returns how far to turn each of so many lines, and the placement that
// decides it. Each line has a queen, whose column is scaled from the side of
// the queens' board to the length of the line.
func shifts(lines, length int, rng stream) ([]int32, queens.Placement) {
	scale := func(column int) int32 {
		return int32(int64(column) * int64(length) / int64(lines))
	}
	shift := make([]int32, lines)

	placement, err := queens.Layout(lines, rng)
	if err != nil {
		// Two or three queens cannot be placed, so a keyed shuffle stands in.
		for line, column := range rng.shuffled(lines) {
			shift[line] = scale(int(column))
		}
		return shift, nil
	}
	for line, column := range placement {
		shift[line] = scale(column)
	}
	return shift, placement
}
