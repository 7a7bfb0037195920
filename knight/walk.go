package knight

import (
	"cmp"
	"fmt"
)

// A Walk is a knight's path that visits no square twice. One that visits every
// square is a tour.
type Walk struct {
	Board     Board
	Squares   []int32 // indexes, in the order visited
	Iteration int64   // its number in a search or a log, or 0
}

// Complete reports whether the walk is a tour. It only counts the squares, and
// leaves the moves to [Walk.Verify].
func (w Walk) Complete() bool { return w.Board.valid() && len(w.Squares) == w.Board.Area() }

// Closed reports whether the walk is a tour that ends a move from its start.
func (w Walk) Closed() bool {
	if !w.Complete() {
		return false
	}
	first := w.Board.Square(w.Squares[0])
	last := w.Board.Square(w.Squares[len(w.Squares)-1])
	return w.Board.contains(first) && w.Board.contains(last) && last.attacks(first)
}

// Verify names the first move that leaves the board, repeats a square or is
// not a knight's.
func (w Walk) Verify() error {
	if err := w.Board.validate(); err != nil {
		return err
	}
	v := verifier{board: w.Board}
	for i, index := range w.Squares {
		if index < 0 {
			return fmt.Errorf("move %d: index %d is off the board", i+1, index)
		}
		if err := v.visit(w.Board.Square(index)); err != nil {
			return err
		}
	}
	return nil
}

// walkOn numbers squares that lie on the board.
func walkOn(board Board, squares []point) Walk {
	indexes := make([]int32, len(squares))
	for i, s := range squares {
		indexes[i] = board.index(s.square())
	}
	return Walk{Board: board, Squares: indexes}
}

// movedTo returns the same walk on a board that is no smaller.
func (w Walk) movedTo(board Board) Walk {
	return w.mapped(board, func(s Square) Square { return s })
}

func (w Walk) transposed() Walk { return w.mapped(w.Board.transposed(), Square.transposed) }

func (w Walk) mapped(board Board, to func(Square) Square) Walk {
	squares := make([]int32, len(w.Squares))
	for i, index := range w.Squares {
		squares[i] = board.index(to(w.Board.Square(index)))
	}
	return Walk{Board: board, Squares: squares, Iteration: w.Iteration}
}

// A verifier checks a walk square by square, on a board that may not be known yet.
type verifier struct {
	board   Board // zero if unknown
	extent  Board // the smallest board that holds the squares so far
	squares []point

	// seen has a word for each patch of 8×8 squares that the walk has entered, with
	// a bit for each square. That takes little memory, and needs no size in advance.
	seen map[point]uint64
}

// A point is a Square in half the memory.
type point struct{ x, y int32 }

func (p point) square() Square { return Square{X: int(p.x), Y: int(p.y)} }

// patchOf returns where a verifier keeps the mark of a square. Unlike division, shifts and masks
// also suit a square with a negative coordinate.
func patchOf(s Square) (patch point, bit uint64) {
	const bits, mask = 3, 7
	patch = point{x: int32(s.X >> bits), y: int32(s.Y >> bits)}
	inPatch := s.Y&mask<<bits | s.X&mask
	return patch, 1 << inPatch
}

func (v *verifier) visited(s Square) bool {
	patch, bit := patchOf(s)
	return v.seen[patch]&bit != 0
}

func (v *verifier) last() Square { return v.squares[len(v.squares)-1].square() }

// visit adds a square to the walk, or says why the knight cannot go there.
func (v *verifier) visit(s Square) error {
	move := len(v.squares) + 1
	boardKnown := v.board != Board{}
	extent := v.extent.union(Board{Width: s.X + 1, Height: s.Y + 1})
	switch {
	case boardKnown && !v.board.contains(s):
		return fmt.Errorf("move %d: %v is off the %v board", move, s, v.board)
	case s.X < 0 || s.Y < 0:
		return fmt.Errorf("move %d: %v is off the board", move, s)
	case extent != v.extent && !extent.valid():
		return fmt.Errorf("move %d: %v lies beyond the largest board", move, s)
	case move > 1 && !v.last().attacks(s):
		return fmt.Errorf("move %d: %v to %v is not a knight's move", move, v.last(), s)
	case v.visited(s):
		return fmt.Errorf("move %d: %v is visited twice", move, s)
	}

	if v.seen == nil {
		v.seen = map[point]uint64{}
	}
	patch, bit := patchOf(s)
	v.seen[patch] |= bit
	v.extent = extent
	v.squares = append(v.squares, point{x: int32(s.X), y: int32(s.Y)})
	return nil
}

// walk returns the squares so far, on the known board or else on one that also holds the given one.
func (v *verifier) walk(least Board) Walk {
	if board := least.union(v.extent); v.board == (Board{}) && board.valid() {
		return walkOn(board, v.squares)
	}
	return walkOn(cmp.Or(v.board, v.extent), v.squares)
}

// wrongMove gives the error of visit what it takes to draw it.
func (v *verifier) wrongMove(cause error, least Board, to Square) *MoveError {
	return &MoveError{Walk: v.walk(least), To: to, cause: cause}
}

// union returns the smallest board that holds both.
func (b Board) union(other Board) Board {
	return Board{Width: max(b.Width, other.Width), Height: max(b.Height, other.Height)}
}
