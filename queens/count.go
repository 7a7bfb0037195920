package queens

import (
	"context"
	"fmt"
	"math/bits"
	"sync/atomic"

	"example.com/scramble/internal/parallel"
)

// maxCountSize is the largest size that Count takes. Each size costs about
// seven times the one before.
const maxCountSize = 20

// Count returns the number of solutions for n queens, up to n = 20, on all cores.
//
// It is the classic backtracking: fill the rows from the top, and try each free
// column of a row in turn. The ways to fill the first rows are the cores' tasks,
// and a mirror halves them.
func Count(ctx context.Context, n int) (int64, error) {
	if n < 1 || n > maxCountSize {
		return 0, fmt.Errorf("solutions are counted for sizes 1 to %d, not %d", maxCountSize, n)
	}
	if n == 1 {
		return 1, nil // This is the only solution that is its own mirror image.
	}
	tasks := openings(n)
	var total atomic.Int64
	err := parallel.Try(0, len(tasks), func(i int) error {
		total.Add(tasks[i].completions(firstColumns(n)))
		return ctx.Err()
	})
	return 2 * total.Load(), err
}

// A columnSet has bit c set if it holds column c.
type columnSet uint32

// firstColumns returns the columns 0 to n-1.
func firstColumns(n int) columnSet { return 1<<n - 1 }

// first returns the set of the lowest column alone.
func (s columnSet) first() columnSet { return s & -s }

// rest returns the set without its lowest column.
func (s columnSet) rest() columnSet { return s & (s - 1) }

func (s columnSet) count() int { return bits.OnesCount32(uint32(s)) }

// A partial is a board with its first rows filled. It holds the squares of the
// next row that those queens attack.
type partial struct {
	columns   columnSet // from straight above
	downRight columnSet // along the diagonals that run towards higher columns
	downLeft  columnSet // along the others
}

// free returns which of all the columns are safe in the next row.
func (p partial) free(all columnSet) columnSet {
	return all &^ (p.columns | p.downRight | p.downLeft)
}

// with fills the next row. One row further down, each diagonal is a column over.
func (p partial) with(queen columnSet) partial {
	return partial{
		columns:   p.columns | queen,
		downRight: (p.downRight | queen) << 1,
		downLeft:  (p.downLeft | queen) >> 1,
	}
}

// completions counts the ways to fill the remaining rows, of which there must be
// one at least. It is the plain recursion with two shortcuts. It counts the last
// row's free squares without filling them. And it looks a row ahead before it
// recurses, since most queens leave no free square.
func (p partial) completions(all columnSet) int64 {
	if unused := all ^ p.columns; unused.rest() == 0 {
		return int64(p.free(all).count())
	}
	var total int64
	for free := p.free(all); free != 0; free = free.rest() {
		next := p.with(free.first())
		if next.free(all) != 0 {
			total += next.completions(all)
		}
	}
	return total
}

// openings fills the first rows in every way, but for mirror images: the first
// queen that is not in the middle column stands left of it.
func openings(n int) []partial {
	const rows = 4 // These give enough tasks to keep all cores busy to the end.

	leftHalf := firstColumns(n / 2)
	middle := firstColumns((n+1)/2) &^ leftHalf // It is empty if n is even.

	filled := []partial{{}}
	for row := range min(rows, n-1) {
		var longer []partial
		for _, p := range filled {
			allowed := firstColumns(n)
			switch {
			case row == 0:
				allowed = leftHalf | middle
			case p.columns == middle:
				allowed = leftHalf
			}
			for free := p.free(allowed); free != 0; free = free.rest() {
				longer = append(longer, p.with(free.first()))
			}
		}
		filled = longer
	}
	return filled
}
