// Frozen: this file holds a tour while it is laid, and reads it out. See "tiled"
// in docs/format.md.

package knight

import "iter"

// links holds a tour as undirected links between squares. Each square has the
// set of the moves that lead along its links, which is one byte. Merging two
// tours is then a change to four bytes, and the tour of a 24-megapixel image
// takes 24 MB.
type links struct {
	Board
	offset [numMoves]int32 // what each move adds to an index
	at     []moveSet       // by square
}

func newLinks(b Board) *links {
	return &links{Board: b, offset: b.offsets(), at: make([]moveSet, b.Area())}
}

// toggle adds the link that a move from sq makes, or removes it if it is there.
func (l *links) toggle(sq int32, move int) {
	l.at[sq] ^= only(move)
	l.at[sq+l.offset[move]] ^= only(move).opposites()
}

// link adds a link between two squares that are a move apart.
func (l *links) link(s, t Square) { l.toggle(l.index(s), s.moveTo(t)) }

// linkPath links each square of a small tour to the next. onBoard says where
// each lies on this board.
func (l *links) linkPath(p *smallPath, closed bool, onBoard func(Square) Square) {
	first := onBoard(p.Square(p.squares[0]))
	previous := first
	for _, sq := range p.squares[1:] {
		next := onBoard(p.Square(sq))
		l.link(previous, next)
		previous = next
	}
	if closed {
		l.link(previous, first)
	}
}

// A swap replaces the parallel links a–b and c–d by a–c and b–d:
//
//	a ─along─ b        a         b
//	              →    │ across  │
//	c ─along─ d        c         d
//
// If the old links lie on two cycles, those become one, and so do a cycle and a
// path. A swap that is made again undoes itself.
type swap struct {
	a             int32
	along, across int // moves
}

func (l *links) apply(s swap) {
	b := s.a + l.offset[s.along]
	c := s.a + l.offset[s.across]
	l.toggle(s.a, s.along)
	l.toggle(c, s.along)
	l.toggle(s.a, s.across)
	l.toggle(b, s.across)
}

// parallel returns the moves by which both a and its neighbour across have a link.
func (l *links) parallel(a int32, across int) moveSet {
	return l.at[a] & l.at[a+l.offset[across]]
}

// tourFrom follows the links from start, which is an end if the tour is open.
// A closed tour is read in a random direction.
func (l *links) tourFrom(start Square, rng Rand) iter.Seq[[]int32] {
	first := l.index(start)
	own := l.at[first]
	if own.count() < 2 {
		return l.follow(first, 0)
	}
	lower := only(own.lowest())
	higher := own.withoutLowest()
	if rng.IntN(2) == 0 {
		return l.follow(first, higher)
	}
	return l.follow(first, lower)
}

// follow yields the squares of the tour in runs. It leaves start by the link
// that is not in behind, and each later square by the link that it did not come by.
func (l *links) follow(start int32, behind moveSet) iter.Seq[[]int32] {
	const runLength = 4096 // A run stays in the processor's first cache.

	// Each step waits for the one before. Looking an offset up by the set of one
	// move spares it the search for that move's number.
	var offsetOf [1 << numMoves]int32
	for move := range numMoves {
		offsetOf[only(move)] = l.offset[move]
	}
	return func(yield func([]int32) bool) {
		// Each reading of the sequence has its own place on the board.
		at := l.at
		sq := start
		back := behind
		buf := make([]int32, min(len(at), runLength))
		for left := len(at); left > 0; left -= len(buf) {
			run := buf[:min(left, len(buf))]
			for i := range run {
				run[i] = sq
				onward := at[sq] ^ back
				sq += offsetOf[onward]
				back = onward.opposites()
			}
			if !yield(run) {
				return
			}
		}
	}
}
