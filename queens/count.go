package queens

import (
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
)

// maxCountSize is the largest size that Count takes. Each size costs about
// seven times the one before.
const maxCountSize = 20

// Count returns the number of solutions for n queens, up to n = 20, on all cores.
func Count(ctx context.Context, n int) (int64, error) {
	if n < 1 || n > maxCountSize {
		return 0, fmt.Errorf("solutions are counted for sizes 1 to %d, not %d", maxCountSize, n)
	}
	if n == 1 {
		return 1, nil
	}
	all := uint32(1)<<n - 1
	tasks := openings(n, all)
	var next, total atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(tasks)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				total.Add(tasks[i].completions(all))
			}
		})
	}
	wg.Wait()
	return 2 * total.Load(), ctx.Err()
}

// A front is what the queens so far deny the next row, one bit a column.
type front struct{ columns, left, right uint32 }

func (f front) free(all uint32) uint32 { return all &^ (f.columns | f.left | f.right) }

func (f front) with(queen uint32) front {
	return front{f.columns | queen, (f.left | queen) << 1, (f.right | queen) >> 1}
}

// openings fills the first rows in every way but for mirror images: the first
// queen that is not in the middle column stands left of it.
func openings(n int, all uint32) (fronts []front) {
	leftHalf := uint32(1)<<(n/2) - 1
	var open func(f front)
	open = func(f front) {
		if bits.OnesCount32(f.columns) == min(4, n-1) {
			fronts = append(fronts, f)
			return
		}
		free := f.free(all)
		switch f.columns {
		case 0:
			free &= uint32(1)<<((n+1)/2) - 1
		case leftHalf + 1:
			free &= leftHalf
		}
		for ; free != 0; free &= free - 1 {
			open(f.with(free & -free))
		}
	}
	open(front{})
	return fronts
}

// completions counts the ways to fill the remaining rows. It looks a row ahead
// before it recurses, since most placements leave no free square.
func (f front) completions(all uint32) (n int64) {
	if last := all ^ f.columns; last&(last-1) == 0 {
		return int64(bits.OnesCount32(f.free(all)))
	}
	for free := f.free(all); free != 0; free &= free - 1 {
		if next := f.with(free & -free); next.free(all) != 0 {
			n += next.completions(all)
		}
	}
	return n
}
