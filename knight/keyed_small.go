// Frozen: this file finds the small tours that Tiled and Family start from. See
// "Small tours" in docs/format.md.

package knight

import "slices"

// A smallPath is a path under construction on a board of a few hundred squares
// at most. The searches have a path of their own, which is free to change.
type smallPath struct {
	Board
	squares []int32     // in the order visited
	nodes   []smallNode // by square
}

// A smallNode is what a smallPath knows of one square.
type smallNode struct {
	neighbours []int32 // in the order of the moves
	position   int     // in squares, or offPath
	exits      int     // the number of unvisited neighbours
}

const offPath = -1

func newSmallPath(b Board) *smallPath {
	p := &smallPath{
		Board:   b,
		squares: make([]int32, 0, b.Area()),
		nodes:   make([]smallNode, b.Area()),
	}
	offsets := b.offsets()
	lists := make([]int32, 0, numMoves*b.Area()) // One allocation holds them all.
	for sq := range int32(b.Area()) {
		first := len(lists)
		for move := range b.legalMoves(b.Square(sq)).all() {
			lists = append(lists, sq+offsets[move])
		}
		p.nodes[sq].neighbours = lists[first:]
	}
	return p
}

// solve makes the path a tour from start, which must exist. It follows
// Warnsdorff's rule and rotates out of dead ends. After a failed attempt it
// breaks the rule now and then, which brings every tour within reach, so it ends
// with probability 1.
func (p *smallPath) solve(start int32, closed bool, rng Rand) {
	for attempt := 0; ; attempt++ {
		p.begin(start)
		if p.complete(closed, attempt == 0, rng) {
			return
		}
	}
}

// complete makes one attempt to extend the path to a tour. If strict is set, it
// never breaks Warnsdorff's rule.
func (p *smallPath) complete(closed, strict bool, rng Rand) bool {
	const (
		rotationsPerSquare = 4
		breakRuleOneIn     = 8
	)
	buf := make([]int32, 0, numMoves)
	for rotations := 0; rotations < rotationsPerSquare*p.Area(); {
		if p.isTour(closed) {
			return true
		}
		candidates := p.appendUnvisited(buf)
		if len(candidates) == 0 {
			if !p.rotate(rng) {
				return false
			}
			rotations++
			continue
		}
		if strict || rng.IntN(breakRuleOneIn) != 0 {
			candidates = p.keepFewestExits(candidates)
		}
		p.visit(pick(candidates, rng))
	}
	return false
}

// begin makes start the only square of the path.
func (p *smallPath) begin(start int32) {
	for sq := range p.nodes {
		node := &p.nodes[sq]
		node.position = offPath
		node.exits = len(node.neighbours)
	}
	p.squares = p.squares[:0]
	p.visit(start)
}

func (p *smallPath) visit(sq int32) {
	p.nodes[sq].position = len(p.squares)
	p.squares = append(p.squares, sq)
	for _, neighbour := range p.nodes[sq].neighbours {
		p.nodes[neighbour].exits--
	}
}

// aroundLast returns the neighbours of the last square.
func (p *smallPath) aroundLast() []int32 {
	last := p.squares[len(p.squares)-1]
	return p.nodes[last].neighbours
}

func (p *smallPath) isTour(closed bool) bool {
	if len(p.squares) < len(p.nodes) {
		return false
	}
	return !closed || slices.Contains(p.aroundLast(), p.squares[0])
}

// appendUnvisited appends the unvisited neighbours of the last square to list.
func (p *smallPath) appendUnvisited(list []int32) []int32 {
	for _, sq := range p.aroundLast() {
		if p.nodes[sq].position == offPath {
			list = append(list, sq)
		}
	}
	return list
}

// keepFewestExits is Warnsdorff's rule. It overwrites its argument.
func (p *smallPath) keepFewestExits(candidates []int32) []int32 {
	fewest := numMoves
	for _, sq := range candidates {
		fewest = min(fewest, p.nodes[sq].exits)
	}
	kept := candidates[:0]
	for _, sq := range candidates {
		if p.nodes[sq].exits == fewest {
			kept = append(kept, sq)
		}
	}
	return kept
}

// rotate joins the last square to a random earlier one, the pivot, and reverses
// the part after the pivot (Pósa's rotation). The path keeps its start and its
// squares, and has a new end. It reports whether there was a pivot.
func (p *smallPath) rotate(rng Rand) bool {
	lastButOne := len(p.squares) - 2
	pivots := make([]int, 0, numMoves) // positions
	for _, sq := range p.aroundLast() {
		position := p.nodes[sq].position
		if position != offPath && position != lastButOne {
			pivots = append(pivots, position)
		}
	}
	if len(pivots) == 0 {
		return false
	}
	p.reverseFrom(pick(pivots, rng) + 1)
	return true
}

// reverseFrom reverses the path from a position to its end.
func (p *smallPath) reverseFrom(position int) {
	tail := p.squares[position:]
	slices.Reverse(tail)
	for i, sq := range tail {
		p.nodes[sq].position = position + i
	}
}

// pick returns a random element. It draws nothing when there is only one.
func pick[T any](list []T, rng Rand) T {
	if len(list) == 1 {
		return list[0]
	}
	return list[rng.IntN(len(list))]
}
