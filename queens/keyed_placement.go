// Frozen: this file decides which sizes have a layout. See "queens" in
// docs/format.md.

package queens

import (
	"errors"
	"fmt"
)

// Rand is a source of randomness. A *rand.Rand from math/rand/v2 is one.
type Rand interface {
	// IntN returns a uniformly random integer from 0 to n-1.
	IntN(n int) int
}

// A Placement lists the column of each row's queen, from 0.
type Placement []int

// ErrNoSolution is wrapped by the error for a board of size 2 or 3.
var ErrNoSolution = errors.New("no solution")

// maxSize keeps the numbers of the diagonals within an int32.
const maxSize = 1<<30 - 1

// checkSize returns nil if n queens have a solution, and otherwise says why not.
func checkSize(n int) error {
	switch {
	case n < 1 || n > maxSize:
		return fmt.Errorf("a board's size is from 1 to %d, not %d", maxSize, n)
	case n == 2:
		return fmt.Errorf("size 2 has %w: a queen attacks all three other squares", ErrNoSolution)
	case n == 3:
		const why = "a queen in the middle row leaves at most one free square above and one below, in the same column"
		return fmt.Errorf("size 3 has %w: %s", ErrNoSolution, why)
	}
	return nil
}
