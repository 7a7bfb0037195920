package knight

import "fmt"

// A Walk is a knight's path that visits no square twice. One that visits every
// square is a tour.
type Walk struct {
	Board     Board
	Squares   []int32 // indexes, in the order visited
	Iteration int64   // its number in a search or a log, or 0
}

// Complete reports whether the walk is a tour.
func (w Walk) Complete() bool { return len(w.Squares) == w.Board.Area() }

// Closed reports whether the walk is a tour that ends a move from its start.
func (w Walk) Closed() bool {
	return len(w.Squares) > 1 && w.Complete() &&
		w.Board.Square(w.Squares[0]).attacks(w.Board.Square(w.Squares[len(w.Squares)-1]))
}

// Verify names the first move that leaves the board, repeats a square or is
// not a knight's.
func (w Walk) Verify() error {
	if err := w.Board.validate(); err != nil {
		return err
	}
	t := trail{board: w.Board}
	for i, index := range w.Squares {
		if index < 0 {
			return fmt.Errorf("move %d: index %d is off the board", i+1, index)
		}
		if err := t.visit(w.Board.Square(index)); err != nil {
			return err
		}
	}
	return nil
}

// A trail checks a walk square by square, on a board that may not be known yet.
type trail struct {
	board   Board // zero if unknown
	extent  Board // the smallest board that holds the squares so far
	squares []point
	seen    map[point]uint64 // one bit a square, by 8×8 patch
}

// A point is a Square in half the memory.
type point struct{ x, y int32 }

func (p point) square() Square { return Square{int(p.x), int(p.y)} }

func patchOf(s Square) (point, uint64) {
	return point{int32(s.X / 8), int32(s.Y / 8)}, 1 << (s.Y%8*8 + s.X%8)
}

func (t *trail) visited(s Square) bool {
	patch, bit := patchOf(s)
	return t.seen[patch]&bit != 0
}

func (t *trail) last() Square { return t.squares[len(t.squares)-1].square() }

func (t *trail) visit(s Square) error {
	move := len(t.squares) + 1
	extent := Board{max(t.extent.Width, s.X+1), max(t.extent.Height, s.Y+1)}
	switch {
	case t.board != Board{} && !t.board.contains(s):
		return fmt.Errorf("move %d: %v is off the %v board", move, s, t.board)
	case extent != t.extent && extent.validate() != nil:
		return fmt.Errorf("move %d: %v lies beyond the largest board", move, s)
	case move > 1 && !t.last().attacks(s):
		return fmt.Errorf("move %d: %v to %v is not a knight's move", move, t.last(), s)
	case t.visited(s):
		return fmt.Errorf("move %d: %v is visited twice", move, s)
	}
	if t.seen == nil {
		t.seen = map[point]uint64{}
	}
	patch, bit := patchOf(s)
	t.seen[patch] |= bit
	t.extent = extent
	t.squares = append(t.squares, point{int32(s.X), int32(s.Y)})
	return nil
}
