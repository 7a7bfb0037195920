// This file is part of the scramble file format: it finds the small tours that
// Tiled and Family start from.

package knight

import (
	"math/bits"
	"slices"
)

const unvisited = -1

// A path is a walk under construction.
type path struct {
	*graph
	squares []int32
	place   []int32 // each square's position in squares, or unvisited
	exits   []uint8 // each square's number of unvisited neighbours
}

func newPath(b Board) *path {
	n := b.Area()
	return &path{newGraph(b), make([]int32, 0, n), make([]int32, n), make([]uint8, n)}
}

func (p *path) restart(start int32) {
	p.squares = p.squares[:0]
	for sq, legal := range p.legal {
		p.place[sq], p.exits[sq] = unvisited, uint8(bits.OnesCount8(legal))
	}
	p.push(start)
}

func (p *path) end() int32 { return p.squares[len(p.squares)-1] }

func (p *path) push(sq int32) {
	p.place[sq] = int32(len(p.squares))
	p.squares = append(p.squares, sq)
	var buf [8]int32
	for _, next := range p.neighbours(sq, &buf) {
		p.exits[next]--
	}
}

func (p *path) done(closed bool) bool {
	w := Walk{Board: p.Board, Squares: p.squares}
	return w.Complete() && (!closed || w.Closed())
}

// onward lists the unvisited squares one move from the end.
func (p *path) onward(buf *[8]int32) []int32 {
	free := buf[:0]
	for _, sq := range p.neighbours(p.end(), buf) {
		if p.place[sq] == unvisited {
			free = append(free, sq)
		}
	}
	return free
}

// tightest is Warnsdorff's rule: it keeps the squares with the fewest exits.
func (p *path) tightest(squares []int32) []int32 {
	return least(squares, func(sq int32) int64 { return int64(p.exits[sq]) })
}

// least keeps, in place and in order, the squares of least cost.
func least(squares []int32, cost func(int32) int64) []int32 {
	kept, lowest := squares[:0], int64(0)
	for i, sq := range squares {
		c := cost(sq)
		if i == 0 || c < lowest {
			kept, lowest = kept[:0], c
		}
		if c == lowest {
			kept = append(kept, sq)
		}
	}
	return kept
}

// pivots lists the visited squares one move from the end, other than the one
// that the knight came from.
func (p *path) pivots(buf *[8]int32) []int32 {
	kept := buf[:0]
	for _, sq := range p.neighbours(p.end(), buf) {
		if at := p.place[sq]; at != unvisited && int(at) < len(p.squares)-2 {
			kept = append(kept, sq)
		}
	}
	return kept
}

// rotate joins the end to a pivot and reverses the tail behind the pivot
// (Pósa's rotation). The path keeps its start and its squares, and has a new end.
func (p *path) rotate(pivot int32) { p.reverseFrom(p.place[pivot] + 1) }

func (p *path) reverseFrom(at int32) {
	tail := p.squares[at:]
	slices.Reverse(tail)
	for i, sq := range tail {
		p.place[sq] = at + int32(i)
	}
}

// rotateAtRandom reports whether there was a pivot to rotate on.
func (p *path) rotateAtRandom(rng Rand) bool {
	var buf [8]int32
	pivots := p.pivots(&buf)
	if len(pivots) > 0 {
		p.rotate(pick(pivots, rng))
	}
	return len(pivots) > 0
}

// solve finds a tour of a small board, which must have one from start. It
// follows Warnsdorff's rule and rotates out of dead ends. After a failed
// attempt it breaks the rule one time in eight, which brings every tour within
// reach, so it ends with probability 1.
func (p *path) solve(start int32, closed bool, rng Rand) {
	var buf [8]int32
	for attempt := 0; ; attempt++ {
		p.restart(start)
		for rotations := 0; rotations < 4*p.Area(); {
			if p.done(closed) {
				return
			}
			free := p.onward(&buf)
			if len(free) == 0 {
				if rotations++; !p.rotateAtRandom(rng) {
					break
				}
				continue
			}
			if attempt == 0 || rng.IntN(8) != 0 {
				free = p.tightest(free)
			}
			p.push(pick(free, rng))
		}
	}
}

// pick returns a random element. It draws nothing when there is only one.
func pick[T any](from []T, rng Rand) T {
	if len(from) == 1 {
		return from[0]
	}
	return from[rng.IntN(len(from))]
}
