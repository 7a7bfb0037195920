// Frozen: this file numbers the squares as "Conventions" in docs/format.md says.

package knight

import (
	"fmt"
	"math"
)

// Rand is a source of randomness. A *rand.Rand from math/rand/v2 is one.
type Rand interface {
	// IntN returns a uniformly random integer from 0 to n-1.
	IntN(n int) int
}

// maxSquares keeps every index within an int32.
const maxSquares = math.MaxInt32

// A Board is a rectangle of squares.
type Board struct{ Width, Height int }

// A Square is a place on a board, counted from 0 at the top left.
type Square struct{ X, Y int }

// Area returns the number of squares.
func (b Board) Area() int { return b.Width * b.Height }

// Square returns the square with the given index. If the board has no such
// index, the result lies off the board.
func (b Board) Square(index int32) Square {
	if b.Width < 1 {
		return Square{X: -1, Y: -1}
	}
	return Square{X: int(index) % b.Width, Y: int(index) / b.Width}
}

func (b Board) index(s Square) int32 { return int32(s.Y*b.Width + s.X) }

func (b Board) contains(s Square) bool {
	return 0 <= s.X && s.X < b.Width && 0 <= s.Y && s.Y < b.Height
}

func (b Board) sides() (short, long int) {
	return min(b.Width, b.Height), max(b.Width, b.Height)
}

// transposed returns the board with its rows as columns.
func (b Board) transposed() Board { return Board{Width: b.Height, Height: b.Width} }

// transposed returns where the square lies on the transposed board.
func (s Square) transposed() Square { return Square{X: s.Y, Y: s.X} }

// valid reports whether the board has squares, and an index for each. It
// divides, because the area of a board that is too large may overflow.
func (b Board) valid() bool {
	return b.Width >= 1 && b.Height >= 1 && b.Width <= maxSquares/b.Height
}

func (b Board) validate() error {
	if !b.valid() {
		return fmt.Errorf("a board has 1 to %d squares, and %v does not", maxSquares, b)
	}
	return nil
}
