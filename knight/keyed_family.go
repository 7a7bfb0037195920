// Frozen: this file follows "family" in docs/format.md draw for draw.

package knight

import (
	"fmt"
	"slices"
)

const (
	maxFamily = 1 << 26 // tours; on 8×8 they take 17 GB

	maxRotatedArea = 256 // Rotations hardly change a larger tour.
	freshTourEvery = 64
	maxVariations  = 16 // in search of a tour that is no repeat
	rotationsEach  = 4  // in one variation
)

// Family returns n tours of one board. They are distinct unless the board has
// few tours. A nil rng is an error, and so is an n below 0 or above 2²⁶.
//
// Warnsdorff's rule alone reaches too few tours and costs too much for a
// thousand blocks. So on a small board most tours come from the one before, by
// rotations at each end in turn.
func Family(b Board, n int, rng Rand) ([][]int32, error) {
	goal := Goal{Board: b}
	if err := goal.Check(); err != nil {
		return nil, err
	}
	if n < 0 || n > maxFamily {
		return nil, fmt.Errorf("a family has 0 to %d tours, not %d", maxFamily, n)
	}
	if rng == nil {
		return nil, errNoRand
	}
	if b.Area() <= maxRotatedArea {
		return rotatedFamily(goal, n, rng), nil
	}
	tours := make([][]int32, n)
	for i := range tours {
		tours[i] = tiledSquares(goal, rng)
	}
	return tours, nil
}

func rotatedFamily(goal Goal, n int, rng Rand) [][]int32 {
	tours := make([][]int32, n)
	seen := make(map[string]bool, n)
	current := newSmallPath(goal.Board)
	spelling := make([]byte, goal.Board.Area())
	for i := range tours {
		if i%freshTourEvery == 0 {
			current.squares = tiledSquares(goal, rng)
		}
		for range maxVariations {
			current.vary(rng)
			current.spell(spelling)
			if !seen[string(spelling)] {
				break
			}
		}
		seen[string(spelling)] = true
		tours[i] = slices.Clone(current.squares)
	}
	return tours
}

// vary reverses a tour and then rotates it, so that the two ends move in turn.
// The reversal also works out the positions of a fresh tour.
func (p *smallPath) vary(rng Rand) {
	p.reverseFrom(0)
	for range rotationsEach {
		p.rotate(rng) // Without a pivot the tour stays as it is.
	}
}

// spell writes a tour as the key of a map. On a board of at most maxRotatedArea
// squares, an index fits a byte.
func (p *smallPath) spell(dst []byte) {
	for i, sq := range p.squares {
		dst[i] = byte(sq)
	}
}
