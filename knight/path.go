package knight

import "slices"

const unvisited = -1

// A path is the walk that Warnsdorff's rule or backtracking is building.
type path struct {
	*graph
	squares  []int32 // in the order visited
	position []int32 // for each square, where it is in squares, or unvisited
	exits    []uint8 // for each square, its number of unvisited neighbours
}

// newPath begins a search for a tour from start. A closed tour sets off from the
// centre instead. It closes most easily there, where walks tend to end, and it
// can be read from any start afterwards.
func newPath(goal Goal, start Square) *path {
	b := goal.Board
	p := &path{
		graph:    newGraph(b),
		squares:  make([]int32, 0, b.Area()),
		position: make([]int32, b.Area()),
		exits:    make([]uint8, b.Area()),
	}
	for sq, legal := range p.legal {
		p.position[sq] = unvisited
		p.exits[sq] = uint8(legal.count())
	}
	if goal.Closed {
		start = b.centre()
	}
	p.push(b.index(start))
	return p
}

// tourFrom returns the finished tour, read from the start given to newPath.
func (p *path) tourFrom(start Square) []int32 {
	first := p.position[p.index(start)]
	return slices.Concat(p.squares[first:], p.squares[:first])
}

func (p *path) end() int32 { return p.squares[len(p.squares)-1] }

// push moves the knight to sq.
func (p *path) push(sq int32) {
	p.position[sq] = int32(len(p.squares))
	p.squares = append(p.squares, sq)
	for move := range p.legal[sq].all() {
		p.exits[sq+p.offset[move]]--
	}
}

// pop takes the last move back.
func (p *path) pop() {
	sq := p.end()
	p.squares = p.squares[:len(p.squares)-1]
	p.position[sq] = unvisited
	for move := range p.legal[sq].all() {
		p.exits[sq+p.offset[move]]++
	}
}

// meets reports whether the path is a tour, and closed if the goal asks for that.
func (p *path) meets(goal Goal) bool {
	if len(p.squares) < p.Area() {
		return false
	}
	return !goal.Closed || Walk{Board: p.Board, Squares: p.squares}.Closed()
}

// onward lists the unvisited squares one move from the end.
func (p *path) onward(buf *squareBuffer) []int32 {
	free := buf[:0]
	end := p.end()
	for move := range p.legal[end].all() {
		sq := end + p.offset[move]
		if p.position[sq] == unvisited {
			free = append(free, sq)
		}
	}
	return free
}
