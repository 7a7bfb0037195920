package knight

import "math/bits"

// A sprinter makes exactly the walks of a wanderer, on boards of up to 64
// squares, but only measures them. The few that are long enough to log are
// then walked again.
//
// The unvisited squares are the bits of one word, kept rotated so that the
// knight stands on bit 0. Its neighbours are then always the same eight bits,
// which one multiplication hashes to an entry that lists the open moves.
type sprinter struct {
	area, start int
	seed        uint64
	reach       [256]uint64 // by square, modulo 64: its neighbours, rotated
	magic       uint64
	options     [1 << hashBits]option
}

const hashBits = 10

type option struct {
	offsets [8]uint8 // modulo 64, in the order of leaps
	count   uint64
}

// newSprinter returns nil for a board that does not suit it. On one less than
// 4 wide, two moves would share a bit.
func newSprinter(w *wanderer) *sprinter {
	if w.Area() > 64 || w.Width < 4 || w.Height < 3 {
		return nil
	}
	s := &sprinter{area: w.Area(), start: int(w.start), seed: w.seed}
	for sq, legal := range w.legal {
		for ; sq < len(s.reach); sq += 64 {
			s.reach[sq], _ = w.option(legal)
		}
	}
	// A sparse multiplier without collisions turns up within a few hundred tries.
	for try := int64(0); try < 3*100_000; try += 3 {
		s.magic = uint64(newDice(0, try) & newDice(0, try+1) & newDice(0, try+2))
		if s.fill(w.graph) {
			return s
		}
	}
	return nil
}

// option returns the rotated bits and the table entry for a set of moves.
func (g *graph) option(moves uint8) (rotated uint64, o option) {
	for ; moves != 0; moves &= moves - 1 {
		offset := uint8(g.offset[bits.TrailingZeros8(moves)] & 63)
		rotated |= 1 << offset
		o.offsets[o.count] = offset
		o.count++
	}
	return rotated, o
}

// fill reports whether magic gives each set of open moves an entry of its own.
func (s *sprinter) fill(g *graph) bool {
	clear(s.options[:])
	for _, legal := range g.legal {
		for moves := legal; moves != 0; moves = (moves - 1) & legal {
			rotated, o := g.option(moves)
			entry := &s.options[rotated*s.magic>>(64-hashBits)]
			if entry.count != 0 && *entry != o {
				return false
			}
			*entry = o
		}
	}
	return true
}

// A lane is one walk in progress.
type lane struct {
	free uint64
	rng  dice
	sq   uint8
	walk int
}

func (s *sprinter) begin(l *lane, first int64, walk int) {
	rng, sq := newDice(s.seed, first+int64(walk)), s.start
	if sq == anywhere {
		sq = rng.IntN(s.area)
	}
	*l = lane{bits.RotateLeft64(^uint64(0)>>(64-s.area), -sq) &^ 1, rng, uint8(sq), walk}
}

// step moves the knight, given that it has an open move.
func (s *sprinter) step(l *lane, open uint64) {
	o := &s.options[open*s.magic>>(64-hashBits)]
	l.rng *= diceMultiplier
	offset := o.offsets[uint64(l.rng)>>32*o.count>>32&7]
	l.sq += offset
	l.free = bits.RotateLeft64(l.free, -int(offset)) &^ 1
}

// measure stores the lengths of the walks numbered from first. Each move waits
// on the one before, so several walks take turns to keep the processor busy.
func (s *sprinter) measure(first int64, lengths []int32) {
	var lanes [8]lane
	next := 0
	for ; next < len(lanes); next++ {
		s.begin(&lanes[next], first, next)
	}
	for left := len(lengths); left > 0; {
		for i := range lanes {
			l := &lanes[i]
			if open := l.free & s.reach[l.sq]; open != 0 {
				s.step(l, open)
				continue
			}
			if l.walk < len(lengths) {
				lengths[l.walk] = int32(s.area - bits.OnesCount64(l.free))
				left--
			}
			s.begin(l, first, next)
			next++
		}
	}
}
