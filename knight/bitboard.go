package knight

import "math/bits"

// A bitboard measures exactly the walks of a [walker], about ten times as fast,
// on a board of up to 64 squares. Read walker.walk first. Three tricks make the
// difference:
//
//  1. The unvisited squares are the bits of one word, which is kept rotated so
//     that the knight stands on bit 0. Each move then always leads to the same
//     bit, and one AND finds the open moves.
//  2. A perfect hash, which is one multiplication, takes those bits to a ready
//     list of the open moves. No loop looks for the one that was drawn.
//  3. Each move waits for the one before, so several walks take turns to keep
//     the processor busy.
type bitboard struct {
	area  int
	start int // or anywhere
	seed  uint64

	// neighbours has each square's neighbours as rotated bits. Its 64 entries are
	// repeated, so that any byte is an index and a square need not be reduced.
	neighbours [256]uint64

	multiplier uint64 // of the hash
	moveLists  [1 << hashBits]moveList
}

const (
	wordBits = 64
	hashBits = 10
)

// A moveList has what some moves add to a square's index, modulo 64, in the
// order of the moves.
type moveList struct {
	offsets [numMoves]uint8
	count   int
}

// newBitboard reports false for a board that does not suit a bitboard.
func newBitboard(w *walker) (*bitboard, bool) {
	// On a board less than 4 wide, two moves would share a bit.
	if w.Area() > wordBits || w.Width < 4 || w.Height < 3 {
		return nil, false
	}
	b := &bitboard{area: w.Area(), start: int(w.start), seed: w.seed}
	for sq, legal := range w.legal {
		rotated, _ := w.listMoves(legal)
		for entry := sq; entry < len(b.neighbours); entry += wordBits {
			b.neighbours[entry] = rotated
		}
	}

	// A multiplier without collisions mostly turns up within a few hundred tries.
	const maxTries = 100_000
	for try := range int64(maxTries) {
		b.multiplier = sparseWord(try)
		if b.fillMoveLists(w.graph) {
			return b, true
		}
	}
	return nil, false
}

// sparseWord returns the nth of a series of random words with about one bit in
// eight set. Those make the best multipliers.
func sparseWord(n int64) uint64 {
	return uint64(newGenerator(0, 3*n) & newGenerator(0, 3*n+1) & newGenerator(0, 3*n+2))
}

// listMoves returns the rotated bits that some moves lead to, and their list.
func (g *graph) listMoves(moves moveSet) (rotated uint64, list moveList) {
	for move := range moves.all() {
		offset := uint8(g.offset[move]) % wordBits
		rotated |= 1 << offset
		list.offsets[list.count] = offset
		list.count++
	}
	return rotated, list
}

// moveListFor returns the entry that the rotated bits of some moves hash to.
func (b *bitboard) moveListFor(rotated uint64) *moveList {
	return &b.moveLists[rotated*b.multiplier>>(wordBits-hashBits)]
}

// fillMoveLists enters each set of moves that can be open on some square. It
// reports whether the multiplier gave each an entry of its own.
func (b *bitboard) fillMoveLists(g *graph) bool {
	clear(b.moveLists[:])
	for _, legal := range g.legal {
		// Counting down within the legal bits visits each subset of them.
		for open := legal; open != 0; open = (open - 1) & legal {
			rotated, list := g.listMoves(open)
			entry := b.moveListFor(rotated)
			if entry.count != 0 && *entry != list {
				return false
			}
			*entry = list
		}
	}
	return true
}

// A bitWalk is one walk in progress on a bitboard.
type bitWalk struct {
	unvisited uint64 // rotated, so that the knight's square is bit 0
	rng       generator
	sq        uint8 // the knight's square, modulo 64
	number    int   // in its batch
}

// advance moves the knight on by an offset, and marks that square as visited.
func (w *bitWalk) advance(offset uint8) {
	w.sq += offset
	w.unvisited = bits.RotateLeft64(w.unvisited, -int(offset)) &^ 1
}

// begin makes w a new walk of the batch that starts with iteration first.
func (b *bitboard) begin(w *bitWalk, first int64, number int) {
	w.number = number
	w.rng = newGenerator(b.seed, first+int64(number))
	start := b.start
	if start == anywhere {
		start = w.rng.IntN(b.area)
	}
	w.sq = 0
	w.unvisited = firstSquares(b.area)
	w.advance(uint8(start))
}

// firstSquares returns a word with its n lowest bits set, for n from 1 to 64.
func firstSquares(n int) uint64 { return ^uint64(0) >> (wordBits - n) }

func (b *bitboard) measure(first int64, lengths []int32) {
	const interleaved = 8
	var walks [interleaved]bitWalk
	begun := 0
	for i := range walks {
		b.begin(&walks[i], first, begun)
		begun++
	}
	for missing := len(lengths); missing > 0; {
		for i := range walks {
			w := &walks[i]
			if open := w.unvisited & b.neighbours[w.sq]; open != 0 {
				list := b.moveListFor(open)
				drawn := uint(w.rng.IntN(list.count))
				w.advance(list.offsets[drawn%numMoves]) // The remainder spares a bounds check.
				continue
			}
			// The knight is stuck. Walks past the batch only fill the last turns.
			if w.number < len(lengths) {
				lengths[w.number] = int32(b.area - bits.OnesCount64(w.unvisited))
				missing--
			}
			b.begin(w, first, begun)
			begun++
		}
	}
}
