package knight

// A graph is a board with its legal moves worked out.
type graph struct {
	Board
	offset [numMoves]int32 // what each move adds to an index
	legal  []moveSet       // for each square, the moves that stay on the board
}

func newGraph(b Board) *graph {
	g := &graph{Board: b, offset: b.offsets(), legal: make([]moveSet, 0, b.Area())}
	for y := range b.Height {
		for x := range b.Width {
			g.legal = append(g.legal, b.legalMoves(Square{X: x, Y: y}))
		}
	}
	return g
}

// A squareBuffer has room for the neighbours of one square. A function that
// lists some takes one from its caller, so that no move allocates.
type squareBuffer [numMoves]int32

// neighbours lists the squares one move from sq, in the order of the moves.
func (g *graph) neighbours(sq int32, buf *squareBuffer) []int32 {
	list := buf[:0]
	for move := range g.legal[sq].all() {
		list = append(list, sq+g.offset[move])
	}
	return list
}

// centre returns the middle square, or the lower right of the middle ones.
func (b Board) centre() Square { return Square{X: b.Width / 2, Y: b.Height / 2} }

func squaredDistance(s, t Square) int64 {
	dx := int64(s.X - t.X)
	dy := int64(s.Y - t.Y)
	return dx*dx + dy*dy
}
