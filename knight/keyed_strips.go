// Frozen: this file follows "Strips" in docs/format.md draw for draw.

package knight

import (
	"slices"
	"sync"

	"example.com/scramble/internal/interrupt"
)

// Tiles do not serve a board that is 3 or 4 wide: 4×n has no closed tour, and
// two tours of 3×n side by side have no parallel links to swap. Such a board
// gets a tour of a short core around the start, which then grows outwards by
// strips: one link near the edge gives way to a detour through the next strip.
//
// In the core and in a strip, X runs along the board and Y across it. A strip's
// X, which docs/format.md calls u, is 0 next to the squares already covered.

const (
	stripLength = 4
	minCore     = 9
	maxCore     = minCore + stripLength - 1
)

// layStrips links a tour of a board with a side below 5, and reports whether it
// succeeded. It gives up if rng interrupts it.
func layStrips(l *links, start Square, rng Rand) bool {
	width, length := l.sides()
	start = l.alongLength(start)

	lines := coreLines(length, start.X)
	core := newSmallPath(Board{Width: lines.length(), Height: width})
	closed := core.whyNoClosedTour() == ""
	core.solve(core.index(Square{X: start.X - lines.lo, Y: start.Y}), closed, rng)
	l.linkPath(core, closed, func(s Square) Square {
		return l.alongLength(Square{X: lines.lo + s.X, Y: s.Y})
	})

	for x := lines.hi; x < length; x += stripLength {
		if interrupt.Err(rng) != nil || !l.addStrip(strip{board: l.Board, firstLine: x, direction: +1}, rng) {
			return false
		}
	}
	for x := lines.lo - 1; x >= 0; x -= stripLength {
		if interrupt.Err(rng) != nil || !l.addStrip(strip{board: l.Board, firstLine: x, direction: -1}, rng) {
			return false
		}
	}
	return true
}

// alongLength converts a square from the board's own coordinates to those whose
// X runs along its longer side, or back.
func (b Board) alongLength(s Square) Square {
	if b.Height > b.Width {
		return s.transposed()
	}
	return s
}

// coreLines returns 9 to 12 lines that hold startLine and leave whole strips on
// both sides, or all the lines of a short board.
func coreLines(length, startLine int) span {
	if length <= maxCore {
		return span{lo: 0, hi: length}
	}
	lo := min(max(startLine-minCore/2, 0), length-minCore)
	lo -= lo % stripLength
	leftOver := (length - lo - minCore) % stripLength
	return span{lo: lo, hi: lo + minCore + leftOver}
}

// A strip is four lines of a narrow board.
type strip struct {
	board     Board
	firstLine int // the one next to the squares already covered
	direction int // +1 or -1, away from the core
}

// onBoard returns where a square of the strip lies on the board.
func (s strip) onBoard(inStrip Square) Square {
	line := s.firstLine + s.direction*inStrip.X
	return s.board.alongLength(Square{X: line, Y: inStrip.Y})
}

// addStrip extends the tour by one detour through each part of the strip.
func (l *links) addStrip(s strip, rng Rand) bool {
	width, _ := l.sides()
	for _, p := range partsByWidth()[width] {
		if !l.addPart(s, p, rng) {
			return false
		}
	}
	return true
}

// addPart takes the first detour that fits, trying them cyclically from a random one.
func (l *links) addPart(s strip, p part, rng Rand) bool {
	first := rng.IntN(len(p.detours))
	for i := range p.detours {
		if l.fitDetour(s, p.detours[(first+i)%len(p.detours)]) {
			return true
		}
	}
	return false
}

// fitDetour replaces a link a–b by a, the detour, b, and reports whether it
// found a link that allows this.
func (l *links) fitDetour(s strip, detour []Square) bool {
	first := s.onBoard(detour[0])
	last := s.onBoard(detour[len(detour)-1])
	for toA := range numMoves {
		a := first.after(toA)
		if !l.contains(a) {
			continue
		}
		for toB := range l.at[l.index(a)].all() {
			b := a.after(toB)
			if !b.attacks(last) {
				continue
			}
			l.toggle(l.index(a), toB)
			previous := a
			for _, inStrip := range detour {
				next := s.onBoard(inStrip)
				l.link(previous, next)
				previous = next
			}
			l.link(previous, b)
			return true
		}
	}
	return false
}

// A part is some squares of a strip. Its detours are all the paths that cover it
// and have both ends within a move of the squares already covered.
type part struct {
	squares []Square // in reading order, which sorts the detours too
	detours [][]Square
}

// partsByWidth returns the parts of a strip that is 3 or 4 wide.
var partsByWidth = sync.OnceValue(func() map[int][]part {
	whole := func(Square) bool { return true }

	// On 4×n a tour changes between these two halves exactly once, so a strip
	// needs a detour for each.
	evenHalf := func(s Square) bool { return (s.X+s.Y/2)%2 == 0 }
	oddHalf := func(s Square) bool { return !evenHalf(s) }

	return map[int][]part{
		3: {newPart(3, whole)},
		4: {newPart(4, evenHalf), newPart(4, oddHalf)},
	}
})

func newPart(width int, holds func(Square) bool) part {
	var p part
	shape := Board{Width: stripLength, Height: width}
	for index := range int32(shape.Area()) {
		if s := shape.Square(index); holds(s) {
			p.squares = append(p.squares, s)
		}
	}
	for _, first := range p.squares {
		if mayEndDetour(first) {
			p.findDetours([]Square{first})
		}
	}
	return p
}

func mayEndDetour(s Square) bool { return s.X < borderWidth }

// findDetours adds every detour that begins with path, by depth-first search.
func (p *part) findDetours(path []Square) {
	last := path[len(path)-1]
	if len(path) == len(p.squares) && mayEndDetour(last) {
		p.detours = append(p.detours, slices.Clone(path))
	}
	for _, next := range p.squares {
		if last.attacks(next) && !slices.Contains(path, next) {
			p.findDetours(append(path, next))
		}
	}
}
