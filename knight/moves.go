// This file is part of the scramble file format: the order of the moves decides
// which tour a key gives.

package knight

// leaps are the knight's eight moves, clockwise. Move d^4 undoes move d.
var leaps = [8]Square{{1, -2}, {2, -1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}}

func (s Square) leap(d int) Square { return Square{s.X + leaps[d].X, s.Y + leaps[d].Y} }

// direction returns the move from s to t, or -1 if there is none.
func (s Square) direction(t Square) int {
	for d := range leaps {
		if s.leap(d) == t {
			return d
		}
	}
	return -1
}

func (s Square) attacks(t Square) bool {
	dx, dy := s.X-t.X, s.Y-t.Y
	return dx*dy == 2 || dx*dy == -2
}

// offsets returns what each move adds to a square's index.
func (b Board) offsets() (offset [8]int32) {
	for d, l := range leaps {
		offset[d] = int32(l.Y*b.Width + l.X)
	}
	return offset
}

// A graph is a board with its legal moves worked out.
type graph struct {
	Board
	offset [8]int32
	legal  []uint8 // bit d is set where move d stays on the board
}

func newGraph(b Board) *graph {
	g := &graph{b, b.offsets(), make([]uint8, 0, b.Area())}
	for y := range b.Height {
		for x := range b.Width {
			var legal uint8
			for d := range leaps {
				if b.contains(Square{x, y}.leap(d)) {
					legal |= 1 << d
				}
			}
			g.legal = append(g.legal, legal)
		}
	}
	return g
}

// neighbours lists the squares one move from sq, in the order of leaps.
func (g *graph) neighbours(sq int32, buf *[8]int32) []int32 {
	n, legal := 0, g.legal[sq]
	for d, offset := range &g.offset {
		buf[n&7] = sq + offset
		n += int(legal >> d & 1)
	}
	return buf[:n]
}
