package knight

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A square's name is its file in letters and then its rank in digits. The files
// run as a spreadsheet's columns do, from a to z and on with aa and ab. That is
// base 26 with the digits 1 to 26 and no zero.
const alphabet = "abcdefghijklmnopqrstuvwxyz"

// String returns the size, as in "8×8".
func (b Board) String() string { return fmt.Sprintf("%d×%d", b.Width, b.Height) }

// String returns the square's name: a1, h8, and past z, aa1. A square with a
// negative coordinate has no name, and is written as in "(-1, 2)".
func (s Square) String() string { return string(s.appendName(nil)) }

func (s Square) appendName(dst []byte) []byte {
	if s.X < 0 || s.Y < 0 {
		return fmt.Appendf(dst, "(%d, %d)", s.X, s.Y)
	}
	// The letters come out last first.
	first := len(dst)
	for x := s.X; x >= 0; x = x/len(alphabet) - 1 {
		dst = append(dst, alphabet[x%len(alphabet)])
	}
	slices.Reverse(dst[first:])
	return strconv.AppendUint(dst, uint64(s.Y)+1, 10)
}

// ParseSquare reads a square's name, in either case.
func ParseSquare(name string) (Square, error) {
	// These limits keep both coordinates within an int32.
	const maxLetters, rankBits = 6, 30

	lower := strings.ToLower(name)
	digits := strings.TrimLeft(lower, alphabet)
	letters := strings.TrimSuffix(lower, digits)
	rank, err := strconv.ParseUint(digits, 10, rankBits)
	if err != nil || rank == 0 || letters == "" || len(letters) > maxLetters {
		return Square{}, fmt.Errorf("%q is not a square such as a1 or h8", name)
	}
	file := 0
	for _, letter := range letters {
		file = file*len(alphabet) + int(letter-'a') + 1
	}
	return Square{X: file - 1, Y: int(rank) - 1}, nil
}
