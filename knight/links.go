// This file is part of the scramble file format: it holds a tour while Tiled
// builds it.

package knight

import (
	"iter"
	"math/bits"
)

// links is a set of moves, one byte a square: bit d is set where the square is
// joined to its neighbour in direction d. Joining two tours is then a change to
// four bytes, and a tour of a 24-megapixel image takes 24 MB.
type links struct {
	Board
	offset [8]int32
	at     []uint8
}

func newLinks(b Board) *links { return &links{b, b.offsets(), make([]uint8, b.Area())} }

// toggle adds or removes the move from sq in direction d.
func (l *links) toggle(sq int32, d int) {
	l.at[sq] ^= 1 << d
	l.at[sq+l.offset[d]] ^= 1 << (d ^ 4)
}

func (l *links) join(s, t Square) { l.toggle(l.index(s), s.direction(t)) }

// draw adds the moves of a path, with each square sent through to.
func (l *links) draw(p *path, closed bool, to func(Square) Square) {
	first := to(p.Square(p.squares[0]))
	from := first
	for _, sq := range p.squares[1:] {
		next := to(p.Square(sq))
		l.join(from, next)
		from = next
	}
	if closed {
		l.join(from, first)
	}
}

// A swap replaces the parallel moves a–b and c–d, both in direction along, by
// a–c and b–d, both in direction across. Two cycles become one, and so do a
// cycle and a path. Made again, it undoes itself.
type swap struct {
	a             int32
	along, across int
}

func (l *links) swap(s swap) {
	b, c := s.a+l.offset[s.along], s.a+l.offset[s.across]
	l.toggle(s.a, s.along)
	l.toggle(c, s.along)
	l.toggle(s.a, s.across)
	l.toggle(b, s.across)
}

// merge makes a swap between a and its neighbour in direction across, if they
// have parallel moves. The two must lie on different cycles.
func (l *links) merge(a int32, across int) (swap, bool) {
	parallel := l.at[a] & l.at[a+l.offset[across]]
	s := swap{a, bits.TrailingZeros8(parallel), across}
	if parallel != 0 {
		l.swap(s)
	}
	return s, parallel != 0
}

// order follows the tour from start, and yields its squares in runs. A closed
// tour sets off along the link that back does not name.
func (l *links) order(start int32, back uint8) iter.Seq[[]int32] {
	var offset [256]int32
	for d := range leaps {
		offset[1<<d] = l.offset[d]
	}
	return func(yield func([]int32) bool) {
		at, sq, back := l.at, start, back
		buf := make([]int32, min(len(at), 4096))
		for left := len(at); left > 0; left -= len(buf) {
			run := buf[:min(left, len(buf))]
			for i := range run {
				run[i] = sq
				out := at[sq] ^ back
				sq += offset[out]
				back = bits.RotateLeft8(out, 4)
			}
			if !yield(run) {
				return
			}
		}
	}
}
