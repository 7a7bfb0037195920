// This file is part of the scramble file format: docs/format.md describes it
// draw for draw.

package knight

import "slices"

// Family returns n tours of one board. They are distinct unless the board has
// few tours.
//
// Warnsdorff's rule alone reaches too few tours and costs too much for a
// thousand blocks. So on a small board most tours come from the one before, by
// rotations at each end in turn.
func Family(b Board, n int, rng Rand) ([][]int32, error) {
	const (
		smallBoard = 256 // squares; rotations hardly change a larger tour
		freshEvery = 64
		rotations  = 4
		maxTries   = 16
	)
	goal := Goal{Board: b}
	if err := goal.Check(); err != nil {
		return nil, err
	}
	fresh := func() []int32 {
		start := goal.drawStart(rng)
		return collect(b, build(b, start, rng).from(start, rng))
	}
	tours := make([][]int32, n)
	if b.Area() > smallBoard {
		for i := range tours {
			tours[i] = fresh()
		}
		return tours, nil
	}

	p := newPath(b)
	seen := make(map[string]bool, n)
	var name []byte
	for i := range tours {
		if i%freshEvery == 0 {
			p.squares = fresh()
		}
		for range maxTries {
			p.reverseFrom(0)
			for range rotations {
				p.rotateAtRandom(rng)
			}
			name = name[:0]
			for _, sq := range p.squares {
				name = append(name, byte(sq))
			}
			if !seen[string(name)] {
				break
			}
		}
		seen[string(name)] = true
		tours[i] = slices.Clone(p.squares)
	}
	return tours, nil
}
