package knight

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxSquares keeps every index within an int32.
const maxSquares = math.MaxInt32

// A Board is a rectangle of squares.
type Board struct{ Width, Height int }

// A Square is a place on a board, counted from 0 at the top left.
type Square struct{ X, Y int }

// Area returns the number of squares.
func (b Board) Area() int { return b.Width * b.Height }

// Square returns the square with the given index.
func (b Board) Square(index int32) Square {
	return Square{int(index) % b.Width, int(index) / b.Width}
}

// String returns the size, as in "8×8".
func (b Board) String() string { return fmt.Sprintf("%d×%d", b.Width, b.Height) }

func (b Board) index(s Square) int32 { return int32(s.Y*b.Width + s.X) }

func (b Board) contains(s Square) bool {
	return uint(s.X) < uint(b.Width) && uint(s.Y) < uint(b.Height)
}

func (b Board) validate() error {
	if b.Width < 1 || b.Height < 1 || b.Width > maxSquares/b.Height {
		return fmt.Errorf("a board has 1 to %d squares, and %v does not", maxSquares, b)
	}
	return nil
}

// String returns the square's name: a1, h8, and past z, aa1.
func (s Square) String() string { return string(s.appendName(nil)) }

func (s Square) appendName(dst []byte) []byte {
	first := len(dst)
	for n := s.X + 1; n > 0; n = (n - 1) / 26 {
		dst = append(dst, byte('a'+(n-1)%26))
	}
	slices.Reverse(dst[first:])
	return strconv.AppendInt(dst, int64(s.Y)+1, 10)
}

// ParseSquare reads a square's name, in either case.
func ParseSquare(name string) (Square, error) {
	const maxLetters = 6
	lower := strings.ToLower(name)
	digits := strings.TrimLeft(lower, "abcdefghijklmnopqrstuvwxyz")
	letters := lower[:len(lower)-len(digits)]
	rank, err := strconv.ParseUint(digits, 10, 30)
	if err != nil || rank == 0 || letters == "" || len(letters) > maxLetters {
		return Square{}, fmt.Errorf("%q is not a square such as a1 or h8", name)
	}
	file := 0
	for _, letter := range letters {
		file = file*26 + int(letter-'a') + 1
	}
	return Square{file - 1, int(rank) - 1}, nil
}
