// Frozen: the order of the moves decides which tour a key gives. See "Keyed
// tours" in docs/format.md.

package knight

import (
	"iter"
	"math/bits"
)

// numMoves is the number of moves that a knight has in the open.
const numMoves = 8

// knightMoves says how far each move goes, clockwise from the top. Elsewhere a
// move is its index in this table.
var knightMoves = [numMoves]struct{ dx, dy int }{
	{dx: 1, dy: -2}, {dx: 2, dy: -1}, {dx: 2, dy: 1}, {dx: 1, dy: 2},
	{dx: -1, dy: 2}, {dx: -2, dy: 1}, {dx: -2, dy: -1}, {dx: -1, dy: -2},
}

// opposite returns the move that undoes a move. It lies half way round the table.
func opposite(move int) int { return (move + numMoves/2) % numMoves }

// after returns where a move from s lands, which may be off the board.
func (s Square) after(move int) Square {
	return Square{X: s.X + knightMoves[move].dx, Y: s.Y + knightMoves[move].dy}
}

// moveTo returns the move from s to t, or -1 if there is none.
func (s Square) moveTo(t Square) int {
	for move := range numMoves {
		if s.after(move) == t {
			return move
		}
	}
	return -1
}

// attacks reports whether t is one move from s. Only 1 and 2 multiply to 2.
func (s Square) attacks(t Square) bool {
	product := (s.X - t.X) * (s.Y - t.Y)
	return product == 2 || product == -2
}

// offsets returns what each move adds to a square's index.
func (b Board) offsets() [numMoves]int32 {
	var offsets [numMoves]int32
	for move, step := range knightMoves {
		offsets[move] = int32(step.dy*b.Width + step.dx)
	}
	return offsets
}

// A moveSet has bit m set if it holds move m.
type moveSet uint8

const everyMove moveSet = 1<<numMoves - 1

// only returns the set of one move.
func only(move int) moveSet { return 1 << uint(move) }

func (s moveSet) has(move int) bool { return s&only(move) != 0 }

func (s moveSet) count() int { return bits.OnesCount8(uint8(s)) }

// lowest returns the move with the lowest number. The set must not be empty.
func (s moveSet) lowest() int { return bits.TrailingZeros8(uint8(s)) }

// withoutLowest relies on this: subtracting 1 clears the lowest set bit, and
// changes none above it.
func (s moveSet) withoutLowest() moveSet { return s & (s - 1) }

// opposites returns the opposite of each move.
func (s moveSet) opposites() moveSet { return moveSet(bits.RotateLeft8(uint8(s), numMoves/2)) }

// all yields the moves in order.
func (s moveSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest = rest.withoutLowest() {
			if !yield(rest.lowest()) {
				return
			}
		}
	}
}

// legalMoves returns the moves from s that stay on the board.
func (b Board) legalMoves(s Square) moveSet {
	var legal moveSet
	for move := range numMoves {
		if b.contains(s.after(move)) {
			legal |= only(move)
		}
	}
	return legal
}
