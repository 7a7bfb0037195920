package report

// This file says where a change stops spreading.

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
)

// A reach is where two cipher images differ, in the channel in which they differ least.
type reach struct {
	from          image.Point // the pixel that was changed
	count         int
	rows, columns span // with the pixels numbered row by row, and column by column as MATLAB does
}

// A span has the numbers of the changed pixel, and of the first and the last that differ.
type span struct{ from, first, last int }

func (s *span) add(i int) { s.first, s.last = min(s.first, i), max(s.last, i) }

func reachOf(from image.Point, a, b *imgio.Image) reach {
	b, _ = b.Convert(a.Layout) // A program may save the two differently.
	pixels, size := a.Width*a.Height, a.PixelSize()
	var reaches []reach
	for channel := range size {
		r := reach{from: from}
		r.rows = span{from: from.Y*a.Width + from.X, first: pixels, last: -1}
		r.columns = span{from: from.X*a.Height + from.Y, first: pixels, last: -1}
		first, second := a.Pix()[channel:], b.Pix()[channel:]
		for i := range pixels {
			if first[i*size] != second[i*size] {
				r.count++
				r.rows.add(i)
				r.columns.add(i%a.Width*a.Height + i/a.Width)
			}
		}
		reaches = append(reaches, r)
	}
	return slices.MinFunc(reaches, func(a, b reach) int { return cmp.Compare(a.count, b.count) })
}

// whereChangesStop returns a clause.
func whereChangesStop(changes []change, size image.Point) string {
	const block = 64 // pixels, which is the most that a block cipher takes at once
	byCount := func(a, b change) int { return cmp.Compare(a.count, b.count) }
	least, most := slices.MinFunc(changes, byCount), slices.MaxFunc(changes, byCount)
	all := func(holds func(span) bool) bool {
		failsByRows := func(c change) bool { return !holds(c.rows) }
		failsByColumns := func(c change) bool { return !holds(c.columns) }
		return !slices.ContainsFunc(changes, failsByRows) || !slices.ContainsFunc(changes, failsByColumns)
	}

	const format = "a change at (%d, %d) reaches %d of %d pixels"
	worst := fmt.Sprintf(format, least.from.X, least.from.Y, least.count, size.X*size.Y)
	switch {
	case most.count == 0:
		return "it loses information, since the lowest bit changes nothing"
	case most.count == 1:
		return "a change does not spread at all"
	case most.count <= block:
		return fmt.Sprintf("a change stops within %s, as in ECB mode", english.Count(most.count, "pixel"))
	case all(func(s span) bool { return s.first > s.from-block }):
		return "a change spreads only to the pixels after it, as in CBC mode, so that " + worst
	case all(func(s span) bool { return s.last < s.from+block }):
		return "a change spreads only to the pixels before it, so that " + worst
	case least.count == 0:
		return worst
	}
	return fmt.Sprintf("%s, in rows %d to %d", worst, least.rows.first/size.X, least.rows.last/size.X)
}
