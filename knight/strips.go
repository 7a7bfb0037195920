// This file is part of the scramble file format: docs/format.md describes it
// draw for draw.

package knight

import (
	"slices"
	"sync"
)

// Tiles do not serve a board that is 3 or 4 wide: 4×n has no closed tour, and
// two tours of 3×n side by side have no parallel moves to swap. Such a board
// gets a tour of a short core around the start, which then grows outwards by
// strips: one move near the edge gives way to a detour through the next strip.
//
// In this file X runs along the board and Y across it.

const stripLength = 4

// detours returns, for a board 3 and 4 wide, the parts of a strip, each with
// all the paths that cover it and have both ends within a move of the old edge.
var detours = sync.OnceValue(func() map[int][][][]Square {
	// On 4×n a tour changes between these two halves exactly once, so a strip
	// needs a detour for each.
	half := func(s Square) int { return (s.X + s.Y/2) % 2 }
	return map[int][][][]Square{
		3: {coveringPaths(3, func(Square) bool { return true })},
		4: {
			coveringPaths(4, func(s Square) bool { return half(s) == 0 }),
			coveringPaths(4, func(s Square) bool { return half(s) == 1 }),
		},
	}
})

func coveringPaths(width int, inPart func(Square) bool) (paths [][]Square) {
	strip := Board{stripLength, width}
	var part []Square
	for i := range int32(strip.Area()) {
		if s := strip.Square(i); inPart(s) {
			part = append(part, s)
		}
	}
	var grow func(path []Square)
	grow = func(path []Square) {
		if len(path) == len(part) && path[len(path)-1].X < 2 {
			paths = append(paths, slices.Clone(path))
		}
		for _, s := range part {
			if path[len(path)-1].attacks(s) && !slices.Contains(path, s) {
				grow(append(path, s))
			}
		}
	}
	for _, s := range part {
		if s.X < 2 {
			grow([]Square{s})
		}
	}
	return paths
}

// core returns 9 to 12 lines that hold the line at and leave whole strips on
// both sides, or all the lines of a short board.
func core(length, at int) span {
	if length <= 12 {
		return span{0, length}
	}
	lo := min(max(at-4, 0), length-9) / stripLength * stripLength
	return span{lo, lo + 9 + (length-lo-9)%stripLength}
}

func layStrips(l *links, start Square, rng Rand) bool {
	width, length := l.sides()
	turn := func(s Square) Square { return s }
	if l.Height > l.Width {
		turn = func(s Square) Square { return Square{s.Y, s.X} }
	}
	start = turn(start)
	lines := core(length, start.X)
	p := newPath(Board{lines.hi - lines.lo, width})
	closed := p.whyNoCycle() == ""
	p.solve(p.index(Square{start.X - lines.lo, start.Y}), closed, rng)
	l.draw(p, closed, func(s Square) Square { return turn(Square{lines.lo + s.X, s.Y}) })

	grow := func(first, step int) bool {
		for x := first; 0 <= x && x < length; x += step * stripLength {
			onBoard := func(s Square) Square { return turn(Square{x + step*s.X, s.Y}) }
			for _, paths := range detours()[width] {
				if !l.spliceOne(paths, onBoard, rng) {
					return false
				}
			}
		}
		return true
	}
	return grow(lines.hi, +1) && grow(lines.lo-1, -1)
}

// spliceOne takes the first detour that fits, trying them cyclically from a
// random one.
func (l *links) spliceOne(paths [][]Square, onBoard func(Square) Square, rng Rand) bool {
	first := rng.IntN(len(paths))
	for i := range paths {
		if l.splice(paths[(first+i)%len(paths)], onBoard) {
			return true
		}
	}
	return false
}

// splice replaces a move a–b of the tour by a, the detour, b.
func (l *links) splice(detour []Square, onBoard func(Square) Square) bool {
	head, tail := onBoard(detour[0]), onBoard(detour[len(detour)-1])
	for toA := range leaps {
		a := head.leap(toA)
		if !l.contains(a) {
			continue
		}
		for toB := range leaps {
			b := a.leap(toB)
			if l.at[l.index(a)]>>toB&1 == 0 || !b.attacks(tail) {
				continue
			}
			l.toggle(l.index(a), toB)
			for _, s := range detour {
				l.join(a, onBoard(s))
				a = onBoard(s)
			}
			l.join(a, b)
			return true
		}
	}
	return false
}
