package knight

import (
	"fmt"
	"strings"

	"example.com/scramble/internal/notation"
)

// String returns the size, as in "8×8".
func (b Board) String() string { return fmt.Sprintf("%d×%d", b.Width, b.Height) }

// String returns the square's name: a1, h8, and past z, aa1. A square with a
// negative coordinate has no name, and is written as in "(-1, 2)".
func (s Square) String() string { return string(s.appendName(nil)) }

func (s Square) appendName(dst []byte) []byte {
	if s.X < 0 || s.Y < 0 {
		return fmt.Appendf(dst, "(%d, %d)", s.X, s.Y)
	}
	return notation.AppendSquare(dst, s.X, s.Y)
}

// ParseSquare reads a square's name, in either case.
func ParseSquare(name string) (Square, error) {
	x, y, ok := notation.ParseSquare(strings.ToLower(name))
	if !ok {
		return Square{}, fmt.Errorf("%q is not a square such as a1 or h8", name)
	}
	return Square{X: int(x), Y: int(y)}, nil
}
