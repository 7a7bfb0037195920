package permute

import (
	"fmt"

	"example.com/scramble/knight"
)

// Fit returns the scheme to use for an image of the given size. For a seed that
// is s. Tours call for board if they are as large as the image, and otherwise for
// blocks of their size; Fit puts that in place of a scheme that names no stage,
// and checks that any other makes use of them.
func (k Key) Fit(s Scheme, width, height int) (Scheme, error) {
	tours := k.held().tours
	if tours == nil {
		return s, nil
	}
	board := tours[0].Board
	fitsImage := board == knight.Board{Width: width, Height: height}
	fitsBlocks := board.Width == board.Height && board.Width <= min(width, height, maxBlock)
	if !fitsImage && !fitsBlocks {
		return s, fmt.Errorf("tours of %v fit neither the %d×%d image nor square blocks of it; "+
			"make tours with that size, or smaller square ones", board, width, height)
	}

	if fitsBlocks && s.block == 0 {
		s.block = board.Width
	}
	blocksTakeThem := fitsBlocks && s.block == board.Width
	namesNoStage := s.stages == ""

	switch {
	case namesNoStage && fitsImage:
		return Scheme{stages: "board", perChannel: s.perChannel}, nil
	case namesNoStage && blocksTakeThem:
		s.stages = "blocks"
		return s, nil
	case fitsImage && s.has("board"), blocksTakeThem && s.has("blocks"):
		return s, nil
	}
	return s, fmt.Errorf("the scheme %v has no stage that takes tours of %v; "+
		"leave the scheme and block size out", s, board)
}
