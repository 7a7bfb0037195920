// Frozen: this file cuts a board into tiles, and chooses which of them merge. It
// follows the first half of "Tiles" in docs/format.md draw for draw.

package knight

import "slices"

// A span is the lines from lo up to, but not including, hi.
type span struct{ lo, hi int }

func (s span) length() int { return s.hi - s.lo }

func (s span) holds(line int) bool { return s.lo <= line && line < s.hi }

// A tile with these sides has a tour, and a closed one unless both are odd.
const (
	minOddSpan  = 5
	minEvenSpan = 6
	maxEvenSpan = 10
)

// cut divides a side into spans of 6, 8 or 10 lines. An odd side also gets one
// odd span, of 5 to 13 lines, which holds startLine.
func cut(side, startLine int, rng Rand) []span {
	if side%2 == 0 {
		return cutEvenly(span{lo: 0, hi: side}, rng)
	}
	lo := min(startLine, side-minOddSpan)
	lo -= lo % 2
	odd := span{lo: lo, hi: lo + minOddSpan}

	// The odd span takes in what is too short to be a span, on either side.
	if odd.lo < minEvenSpan {
		odd.lo = 0
	}
	if side-odd.hi < minEvenSpan {
		odd.hi = side
	}
	before := cutEvenly(span{lo: 0, hi: odd.lo}, rng)
	after := cutEvenly(span{lo: odd.hi, hi: side}, rng)
	return slices.Concat(before, []span{odd}, after)
}

// cutEvenly divides an even length into spans of 6, 8 or 10 lines.
func cutEvenly(rest span, rng Rand) []span {
	const lengths = (maxEvenSpan-minEvenSpan)/2 + 1
	var spans []span
	for rest.length() > maxEvenSpan {
		drawn := minEvenSpan + 2*rng.IntN(lengths)
		length := min(drawn, rest.length()-minEvenSpan) // Leave enough for a last span.
		spans = append(spans, span{lo: rest.lo, hi: rest.lo + length})
		rest.lo += length
	}
	if rest.length() > 0 {
		spans = append(spans, rest)
	}
	return spans
}

// keptEdges says which of the tiles before it a tile merges with.
type keptEdges struct{ left, above bool }

// spanningTree connects a grid of tiles by Kruskal's algorithm, with the edges in
// random order. A tree with a bias would give every key's tour the same course
// over the board.
func spanningTree(columns, rows int, rng Rand) []keptEdges {
	tiles := columns * rows
	kept := make([]keptEdges, tiles)
	connected := newForest(tiles)
	width := int32(columns)

	// Edge 2i leads left from tile i, and edge 2i+1 leads up.
	for _, edge := range shuffled(2*tiles, rng) {
		i := edge / 2
		leadsLeft := edge%2 == 0
		switch {
		case leadsLeft && i%width > 0:
			kept[i].left = connected.unite(i, i-1)
		case !leadsLeft && i >= width:
			kept[i].above = connected.unite(i, i-width)
		}
	}
	return kept
}

// shuffled returns 0 to n-1 in random order, by the inside-out Fisher-Yates shuffle.
func shuffled(n int, rng Rand) []int32 {
	order := make([]int32, n)
	for i := range order {
		j := rng.IntN(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	return order
}
