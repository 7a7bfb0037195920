package knight

import "fmt"

// This file has the knight follow the squares that a reading names.

// A route is a list of squares, each with the line that names it. It is a function, since a
// large one would not bear a copy for each reading.
type route struct {
	length int
	at     func(i int) (square point, line int32)

	// If the board is known, the route is one walk. Otherwise it may be several.
	board Board
}

func (p route) square(i int) Square {
	at, _ := p.at(i)
	return at.square()
}

func (p route) line(i int) int32 {
	_, line := p.at(i)
	return line
}

// isFromTo reports whether most of the first moves begin where the one before has ended.
func (p route) isFromTo() bool {
	const mostJoints = 8
	joints, whole := 0, 0
	for from := 2; from < p.length && joints < mostJoints; from += 2 {
		joints++
		whole += count(p.square(from) == p.square(from-1))
	}
	return 2*whole > joints
}

// extent passes over a square that no board can hold, at which the knight will stop.
func (p route) extent() Board {
	board := p.board
	for i := range p.length {
		s := p.square(i)
		if wider := board.union(Board{Width: s.X + 1, Height: s.Y + 1}); wider.valid() {
			board = wider
		}
	}
	return board
}

// follow adds a route's walks to a reading, up to the first fault.
func (r *reader) follow(result *reading, p route) {
	for i := 1; i < p.length; i++ {
		result.moves += count(p.square(i - 1).attacks(p.square(i)))
	}
	isFromTo := p.isFromTo()
	if isFromTo {
		result.details += ", as from-to moves"
	}

	v := verifier{board: r.given}
	for i := 0; i < p.length && result.fault == nil; i++ {
		to, isUnderWay := p.square(i), len(v.squares) > 0
		isFrom := isUnderWay && isFromTo && i%2 == 0
		switch {
		case isFrom && to == v.last(), p.returnsHome(&v, i):
			continue
		case isUnderWay && p.board == Board{} && p.beginsWalk(&v, i, isFromTo):
			result.walks = append(result.walks, v.walk(p.board))
			v = verifier{board: r.given}
		case isFrom:
			const format = "line %d: move %d: it leaves from %v, but the knight is on %v"
			result.fail(fmt.Errorf(format, p.line(i), len(v.squares)+1, to, v.last()))
			continue
		}
		if err := v.visit(to); err != nil {
			result.fail(fmt.Errorf("line %d: %w", p.line(i), v.wrongMove(err, p.extent(), to)))
		}
	}
	if len(v.squares) > 0 {
		result.walks = append(result.walks, v.walk(p.board))
	}
}

func (v *verifier) isTour() bool { return len(v.squares) > 1 && len(v.squares) == v.extent.Area() }

// returnsHome reports whether square i closes a tour, and does not begin another.
func (p route) returnsHome(v *verifier, i int) bool {
	home := p.square(i)
	if !v.isTour() || home != v.squares[0].square() || !v.last().attacks(home) {
		return false
	}
	return i+1 == p.length || p.line(i) == p.line(i-1) || !home.attacks(p.square(i+1))
}

// beginsWalk reports whether a line that begins with square i is a new walk, and no part of a
// wrapped one. It is if it goes over the same squares again, or cannot follow a whole tour.
func (p route) beginsWalk(v *verifier, i int, isFromTo bool) bool {
	if p.line(i) == p.line(i-1) {
		return false
	}
	if first := p.square(i); v.isTour() && (v.visited(first) || !v.last().attacks(first)) {
		return true
	}
	inLine, visited := 0, 0
	for ; i+inLine < p.length && p.line(i+inLine) == p.line(i); inLine++ {
		visited += count(v.visited(p.square(i + inLine)))
	}
	return !isFromTo && inLine > 1 && 2*visited >= min(inLine, len(v.squares))
}
