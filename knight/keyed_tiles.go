// Frozen: this file gives each tile a tour and merges it with its neighbours. It
// follows the second half of "Tiles" in docs/format.md draw for draw.

package knight

import "example.com/scramble/internal/interrupt"

// A rectangle is a part of a board: a tile, or the border beside one.
type rectangle struct{ x, y span }

func (r rectangle) holds(s Square) bool { return r.x.holds(s.X) && r.y.holds(s.Y) }

func (r rectangle) shape() Board { return Board{Width: r.x.length(), Height: r.y.length()} }

// borderWidth is how far a move reaches out of a tile.
const borderWidth = 2

func (r rectangle) leftBorder() rectangle {
	return rectangle{x: span{lo: r.x.lo - borderWidth, hi: r.x.lo}, y: r.y}
}

func (r rectangle) upperBorder() rectangle {
	return rectangle{x: r.x, y: span{lo: r.y.lo - borderWidth, hi: r.y.lo}}
}

// layTiles covers a board of at least 5×5 with tiles, in reading order, and
// merges each with those before it that a random spanning tree joins it to. It
// reports whether it succeeded, and gives up if rng interrupts it.
//
// Only a tile with two odd sides has no closed tour. cut has put that one on the
// start, so that its open tour can begin there.
func layTiles(l *links, start Square, rng Rand) bool {
	columns := cut(l.Width, start.X, rng)
	rows := cut(l.Height, start.Y, rng)
	tree := spanningTree(len(columns), len(rows), rng)
	pools := map[Board]*pool{}
	for i, edges := range tree {
		tile := rectangle{x: columns[i%len(columns)], y: rows[i/len(columns)]}
		tours := pools[tile.shape()]
		if tours == nil {
			tours = &pool{path: newSmallPath(tile.shape())}
			pools[tile.shape()] = tours
		}
		if interrupt.Err(rng) != nil || !l.layTile(tile, edges, tours, start, rng) {
			return false
		}
	}
	return true
}

// layTile tries tours on a tile until one merges with its neighbours.
func (l *links) layTile(tile rectangle, edges keptEdges, tours *pool, start Square, rng Rand) bool {
	const maxTries = 256
	for range maxTries {
		if tile.shape().Area()%2 == 1 {
			startInTile := Square{X: start.X - tile.x.lo, Y: start.Y - tile.y.lo}
			l.copyTour(tile, tours.openTour(startInTile, rng))
		} else {
			l.copyTour(tile, tours.closedTour(rng))
		}
		if l.mergeTile(tile, edges, rng) {
			return true
		}
	}
	return false
}

// copyTour makes the links of a small tour the tile's only ones.
func (l *links) copyTour(tile rectangle, tour *links) {
	for y := range tour.Height {
		row := tour.at[y*tour.Width : (y+1)*tour.Width]
		rowStart := l.index(Square{X: tile.x.lo, Y: tile.y.lo + y})
		copy(l.at[rowStart:], row)
	}
}

// mergeTile makes all the merges of a new tile or none, and reports which.
func (l *links) mergeTile(tile rectangle, edges keptEdges, rng Rand) bool {
	var leftSwap swap
	if edges.left {
		found, ok := l.findMerge(tile.leftBorder(), tile, rng)
		if !ok {
			return false
		}
		leftSwap = found
		l.apply(leftSwap)
	}
	if edges.above {
		upperSwap, ok := l.findMerge(tile.upperBorder(), tile, rng)
		if !ok {
			if edges.left {
				l.apply(leftSwap) // The second time undoes it.
			}
			return false
		}
		l.apply(upperSwap)
	}
	return true
}

// findMerge returns the first swap between the tile and the squares of its
// border, which it reads cyclically from a random one.
func (l *links) findMerge(border, tile rectangle, rng Rand) (swap, bool) {
	shape := border.shape()
	first := rng.IntN(shape.Area())
	for i := range shape.Area() {
		inBorder := shape.Square(int32((first + i) % shape.Area()))
		a := Square{X: border.x.lo + inBorder.X, Y: border.y.lo + inBorder.Y}
		for across := range numMoves {
			if !tile.holds(a.after(across)) {
				continue
			}
			if parallel := l.parallel(l.index(a), across); parallel != 0 {
				return swap{a: l.index(a), along: parallel.lowest(), across: across}, true
			}
		}
	}
	return swap{}, false
}

// A pool holds closed tours of one shape of tile. A search costs as much as
// laying a hundred tiles, so a large board reuses what it has found.
type pool struct {
	path  *smallPath // the last tour found
	tours []*links
}

const poolSize = 128

// A mirror says in which directions a tour is flipped.
type mirror struct{ x, y bool }

// mirrors is the order in which a tour's images enter the pool.
var mirrors = [...]mirror{{}, {x: true}, {y: true}, {x: true, y: true}}

// openTour finds a tour from start. A board needs only one, so it is not kept.
func (p *pool) openTour(start Square, rng Rand) *links {
	const closed = false
	p.path.solve(p.path.index(start), closed, rng)
	return p.image(mirror{}, closed)
}

// closedTour picks a tour from a full pool. Until the pool is full it finds a
// new one, and keeps that with its mirror images.
func (p *pool) closedTour(rng Rand) *links {
	const closed = true
	if len(p.tours) == poolSize {
		return pick(p.tours, rng)
	}
	start := int32(rng.IntN(p.path.Area()))
	p.path.solve(start, closed, rng)
	unflipped := len(p.tours)
	for _, m := range mirrors {
		p.tours = append(p.tours, p.image(m, closed))
	}
	return p.tours[unflipped]
}

// image returns the links of the last tour found, as seen in a mirror.
func (p *pool) image(m mirror, closed bool) *links {
	l := newLinks(p.path.Board)
	l.linkPath(p.path, closed, func(s Square) Square {
		if m.x {
			s.X = l.Width - 1 - s.X
		}
		if m.y {
			s.Y = l.Height - 1 - s.Y
		}
		return s
	})
	return l
}
