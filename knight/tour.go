package knight

import (
	"context"
	"fmt"
)

// Tour returns a tour of the board, the same for the same seed. It takes time in
// proportion to the number of squares. For a board that has no tour, the error wraps
// [ErrNoTour]. A [Search] can also choose the start, the method, or a closed tour.
func Tour(board Board, seed uint64) (Walk, error) {
	var tour Walk
	search := Search{Goal: Goal{Board: board}, Method: MethodTiled, Seed: seed}
	_, err := search.Run(context.Background(), func(found Walk) error {
		tour = found
		return nil
	})
	return tour, err
}

// Reorder returns the items in the order in which a tour visits them. They lie on the
// tour's board row by row, one to a square, so that out[i] = items[tour.Squares[i]].
// This is what the stages blocks and board do to pixels.
func Reorder[T any](items []T, tour Walk) ([]T, error) {
	if err := tour.checkCovers(len(items)); err != nil {
		return nil, err
	}
	reordered := make([]T, len(items))
	for visit, square := range tour.Squares {
		reordered[visit] = items[square]
	}
	return reordered, nil
}

// Restore undoes [Reorder].
func Restore[T any](reordered []T, tour Walk) ([]T, error) {
	if err := tour.checkCovers(len(reordered)); err != nil {
		return nil, err
	}
	items := make([]T, len(reordered))
	for visit, square := range tour.Squares {
		items[square] = reordered[visit]
	}
	return items, nil
}

// checkCovers makes sure that the walk is a tour with a square for each item.
func (w Walk) checkCovers(items int) error {
	if err := w.Verify(); err != nil {
		return err
	}
	if !w.Complete() {
		return fmt.Errorf("the walk visits only %d squares of the %v board", len(w.Squares), w.Board)
	}
	if items != len(w.Squares) {
		return fmt.Errorf("a tour of %v takes %d items, not %d", w.Board, len(w.Squares), items)
	}
	return nil
}
