// This file is part of the scramble file format: docs/format.md describes it
// draw for draw.

package knight

import (
	"iter"
	"slices"
)

// Tiled builds a tour in time linear in the number of squares, on every board
// that has one. It yields the squares' indexes in runs, each valid until the
// next, so a large tour need not be held in memory. The sequence may be read
// any number of times, also concurrently.
//
// The method is Parberry's: cover the board with small closed tours and merge
// each into a neighbour.
func Tiled(goal Goal, rng Rand) (iter.Seq[[]int32], error) {
	if err := goal.Check(); err != nil {
		return nil, err
	}
	start := goal.drawStart(rng)
	return build(goal.Board, start, rng).from(start, rng), nil
}

// build links a tour: a closed one if the board has one, and otherwise one that
// has an end at start.
func build(b Board, start Square, rng Rand) *links {
	lay := layTiles
	if short, _ := b.sides(); short < 5 {
		lay = layStrips
	}
	for {
		if l := newLinks(b); lay(l, start, rng) {
			return l
		}
	}
}

// from reads the tour from start, in a random direction if it is closed.
func (l *links) from(start Square, rng Rand) iter.Seq[[]int32] {
	both := l.at[l.index(start)]
	higher := both & (both - 1)
	if higher != 0 && rng.IntN(2) == 1 {
		return l.order(l.index(start), both^higher)
	}
	return l.order(l.index(start), higher)
}

func collect(b Board, runs iter.Seq[[]int32]) []int32 {
	squares := make([]int32, 0, b.Area())
	for run := range runs {
		squares = append(squares, run...)
	}
	return squares
}

// A span is the lines from lo up to hi, and a tile is a span each way.
type (
	span struct{ lo, hi int }
	tile struct{ x, y span }
)

func (s span) holds(at int) bool   { return s.lo <= at && at < s.hi }
func (t tile) holds(s Square) bool { return t.x.holds(s.X) && t.y.holds(s.Y) }
func (t tile) shape() Board        { return Board{t.x.hi - t.x.lo, t.y.hi - t.y.lo} }

// cut divides a side into spans of 6, 8 or 10 lines. An odd side also gets one
// odd span, of 5 to 13 lines, that holds the line at.
func cut(side, at int, rng Rand) []span {
	if side%2 == 0 {
		return cutEvenly(span{0, side}, rng)
	}
	odd := span{lo: min(at, side-5) &^ 1}
	odd.hi = odd.lo + 5
	if odd.lo < 6 {
		odd.lo = 0
	}
	if side-odd.hi < 6 {
		odd.hi = side
	}
	return slices.Concat(cutEvenly(span{0, odd.lo}, rng), []span{odd}, cutEvenly(span{odd.hi, side}, rng))
}

func cutEvenly(rest span, rng Rand) (spans []span) {
	for rest.lo < rest.hi {
		length := rest.hi - rest.lo
		if length > 10 {
			length = min(6+2*rng.IntN(3), length-6)
		}
		spans = append(spans, span{rest.lo, rest.lo + length})
		rest.lo += length
	}
	return spans
}

// layTiles covers a board of at least 5×5 with tiles, in reading order, and
// merges each with those before it that a random spanning tree joins it to. A
// tile that will not merge is drawn again. Only a tile with two odd sides has
// no closed tour; cut has put that one on the start.
func layTiles(l *links, start Square, rng Rand) bool {
	const maxDraws = 256
	columns := cut(l.Width, start.X, rng)
	rows := cut(l.Height, start.Y, rng)
	joins := spanningTree(len(columns), len(rows), rng)
	pools := map[Board]*pool{}
	for i, join := range joins {
		t := tile{columns[i%len(columns)], rows[i/len(columns)]}
		shape := t.shape()
		if pools[shape] == nil {
			pools[shape] = &pool{path: newPath(shape)}
		}
		for draws := 1; ; draws++ {
			l.stamp(t, pools[shape].draw(Square{start.X - t.x.lo, start.Y - t.y.lo}, rng))
			if l.attach(t, join, rng) {
				break
			}
			if draws == maxDraws {
				return false
			}
		}
	}
	return true
}

// A join says which earlier tiles a tile merges with.
type join struct{ left, above bool }

// spanningTree is Kruskal's algorithm on the edges of a grid, in random order.
// A tree with a bias would give every key's tour the same course over the board.
func spanningTree(width, height int, rng Rand) []join {
	edges := make([]int32, 2*width*height) // 2i leads left from tile i, and 2i+1 up
	for i := range edges {
		j := rng.IntN(i + 1)
		edges[i] = edges[j]
		edges[j] = int32(i)
	}
	joins, sets := make([]join, width*height), newForest(width*height)
	for _, edge := range edges {
		i, w := edge/2, int32(width)
		if edge%2 == 0 {
			joins[i].left = i%w > 0 && sets.unite(i, i-1)
		} else {
			joins[i].above = i >= w && sets.unite(i, i-w)
		}
	}
	return joins
}

func (l *links) stamp(t tile, tour *links) {
	for y := range tour.Height {
		copy(l.at[(t.y.lo+y)*l.Width+t.x.lo:], tour.at[y*tour.Width:][:tour.Width])
	}
}

// attach makes a new tile's merges, all or none.
func (l *links) attach(t tile, j join, rng Rand) bool {
	var first swap
	ok := true
	if j.left {
		first, ok = l.mergeAcross(tile{span{t.x.lo - 2, t.x.lo}, t.y}, t, rng)
	}
	if ok && j.above {
		if _, ok = l.mergeAcross(tile{t.x, span{t.y.lo - 2, t.y.lo}}, t, rng); !ok && j.left {
			l.swap(first)
		}
	}
	return ok
}

// mergeAcross makes the first swap that it finds between the squares of border,
// read cyclically from a random one, and those of t.
func (l *links) mergeAcross(border, t tile, rng Rand) (swap, bool) {
	shape := border.shape()
	first := rng.IntN(shape.Area())
	for i := range shape.Area() {
		a := shape.Square(int32((first + i) % shape.Area()))
		a = Square{border.x.lo + a.X, border.y.lo + a.Y}
		for d := range leaps {
			if !t.holds(a.leap(d)) {
				continue
			}
			if s, ok := l.merge(l.index(a), d); ok {
				return s, true
			}
		}
	}
	return swap{}, false
}

// A pool holds tours of one shape of tile. A search costs as much as laying a
// hundred tiles, so a large board reuses what it has found.
type pool struct {
	path  *path
	tours []*links
}

func (p *pool) draw(start Square, rng Rand) *links {
	const size = 128
	shape := p.path.Board
	if shape.Area()%2 == 1 {
		p.path.solve(shape.index(start), false, rng)
		return p.mirrored(0, false)
	}
	if len(p.tours) == size {
		return pick(p.tours, rng)
	}
	p.path.solve(int32(rng.IntN(shape.Area())), true, rng)
	for mirror := range 4 {
		p.tours = append(p.tours, p.mirrored(mirror, true))
	}
	return p.tours[len(p.tours)-4]
}

// mirrored returns the last tour found, flipped in x by bit 0 and in y by bit 1.
func (p *pool) mirrored(mirror int, closed bool) *links {
	l := newLinks(p.path.Board)
	l.draw(p.path, closed, func(s Square) Square {
		if mirror&1 != 0 {
			s.X = l.Width - 1 - s.X
		}
		if mirror&2 != 0 {
			s.Y = l.Height - 1 - s.Y
		}
		return s
	})
	return l
}
