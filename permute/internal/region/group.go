// Frozen: this file defines the groups of "Sealed regions" in docs/format.md.

package region

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"example.com/scramble/permute/internal/rects"
)

// A group is some rectangles of cells that overlap, and so are sealed as one. Its
// label begins at the corner of the first.
type group rects.List

// groupsOf joins the rectangles that overlap. Each group begins with its largest.
func groupsOf(list rects.List) []group {
	var groups []group
	for _, r := range list {
		joined := group{r}
		var others []group
		for _, g := range groups {
			if slices.ContainsFunc(g, r.Overlaps) {
				joined = append(joined, g...)
			} else {
				others = append(others, g)
			}
		}
		groups = slices.Concat(others, []group{joined})
	}
	for _, g := range groups {
		slices.SortStableFunc(g, func(a, b image.Rectangle) int { return cmp.Compare(rects.Area(b), rects.Area(a)) })
	}
	return groups
}

func (g group) corner() image.Point { return g[0].Min }

func (g group) bounds() (all image.Rectangle) {
	for _, r := range g {
		all = all.Union(r)
	}
	return all
}

// at returns the group with its corner at another place.
func (g group) at(corner image.Point) (moved group) {
	for _, r := range g {
		moved = append(moved, r.Add(corner.Sub(g.corner())))
	}
	return moved
}

// cells yields each cell once: those of the first rectangle, and then all others, in reading order.
func (g group) cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for cell := range cellsIn(g[0]) {
			if !yield(cell) {
				return
			}
		}
		others := slices.SortedFunc(slices.Values(g[1:]), func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
		bounds := group(others).bounds()
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			x := bounds.Min.X // the first column of this row that is still to come
			for _, r := range others {
				if y < r.Min.Y || y >= r.Max.Y {
					continue
				}
				for x = max(x, r.Min.X); x < r.Max.X; x++ {
					if cell := image.Pt(x, y); !cell.In(g[0]) && !yield(cell) {
						return
					}
				}
			}
		}
	}
}

func cellsIn(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
