// Frozen: this file follows "Keyed queens" in docs/format.md draw for draw.

package queens

import (
	"errors"
	"slices"

	"example.com/scramble/internal/interrupt"
)

// These are the numbers of "Keyed queens".
const (
	gapsPerSide       = 11  // The gap is this fraction of the board.
	layoutCandidates  = 256 // for each row
	nearRows          = 7   // above a queen, that it keeps apart from
	exchangesPerQueen = 20
	maxQueensCounted  = 100_000 // towards the limit on exchanges
)

// Layout returns a random solution for n queens, in time linear in n, by the
// method of Sosic and Gu. For n of 2 or 3 the error wraps [ErrNoSolution]. A nil
// rng is an error, since the caller could never get the same layout again.
//
// Queens up to seven rows apart mostly stand an eleventh of the board apart, also
// round its edge. Rows of an image that turn by nearly the same amount would keep
// pixels of one block together, which shows as correlation in a narrow image.
//
// Millions of queens take seconds. If rng has a method Err, as a context has, Layout
// stops with the first error that it returns.
func Layout(n int, rng Rand) (Placement, error) {
	if err := checkSize(n); err != nil {
		return nil, err
	}
	if rng == nil {
		return nil, errors.New("a keyed layout needs a source of randomness, and the Rand is nil")
	}
	for {
		l := newLayout(n, rng)
		if err := l.placeGreedily(rng); err != nil {
			return nil, err
		}
		l.exchangeAttacked(rng)
		if l.conflicts == 0 {
			return l.columns, nil
		}
	}
}

// A layout is a placement with one queen in each column, so that only the
// diagonals can have conflicts.
type layout struct {
	columns   Placement
	rising    []int32 // the number of queens on each diagonal, by row+col
	falling   []int32 // the same by row-col+n
	conflicts int64
}

// newLayout is step 1. It shuffles the columns, and has no queen on the board yet.
func newLayout(n int, rng Rand) *layout {
	columns := make(Placement, n)
	for i := range columns {
		j := rng.IntN(i + 1)
		columns[i] = columns[j]
		columns[j] = i
	}
	return &layout{columns: columns, rising: make([]int32, 2*n), falling: make([]int32, 2*n)}
}

// diagonals returns the counts of the two diagonals through a square.
func (l *layout) diagonals(row, col int) (rising, falling *int32) {
	return &l.rising[row+col], &l.falling[row-col+len(l.columns)]
}

// onDiagonals returns the sum of those counts. A queen on the square is in both.
func (l *layout) onDiagonals(row, col int) int32 {
	rising, falling := l.diagonals(row, col)
	return *rising + *falling
}

func (l *layout) attacked(row int) bool { return l.onDiagonals(row, l.columns[row]) > 2 }

// put sets a row's queen on the board, in its column.
func (l *layout) put(row int) {
	rising, falling := l.diagonals(row, l.columns[row])
	l.conflicts += int64(*rising + *falling)
	*rising++
	*falling++
}

// lift takes a row's queen off the board.
func (l *layout) lift(row int) {
	rising, falling := l.diagonals(row, l.columns[row])
	*rising--
	*falling--
	l.conflicts -= int64(*rising + *falling)
}

// placeGreedily is step 2. It gives each row the best of the columns that are
// left. Only the last few rows find no free one, and settle for a conflict.
// Nearly all of the time goes here.
func (l *layout) placeGreedily(rng Rand) error {
	for row := range l.columns {
		if err := interrupt.Err(rng); err != nil {
			return err
		}
		best := l.bestCandidate(row)
		l.columns[row], l.columns[best] = l.columns[best], l.columns[row]
		l.put(row)
	}
	return nil
}

// bestCandidate returns the position of the first candidate that is free and
// apart, or failing that of the first that is free, or failing that the row's own.
func (l *layout) bestCandidate(row int) int {
	n := len(l.columns)
	candidates := l.columns[row:min(row+layoutCandidates, n)]
	above := l.columns[max(row-nearRows, 0):row]
	free := func(col int) bool { return l.onDiagonals(row, col) == 0 }

	for i, col := range candidates {
		if free(col) && apart(col, above, n) {
			return row + i
		}
	}
	if i := slices.IndexFunc(candidates, free); i >= 0 {
		return row + i
	}
	return row
}

// apart reports whether col is at least the gap from each of others, cyclically
// on a board of size n.
func apart(col int, others []int, n int) bool {
	gap := n / gapsPerSide
	for _, other := range others {
		distance := max(col-other, other-col)
		if min(distance, n-distance) < gap {
			return false
		}
	}
	return true
}

// exchangeAttacked is steps 3 and 4. It exchanges the columns of an attacked
// queen and a random one wherever that lowers the conflicts, until there are
// none or its tries run out.
func (l *layout) exchangeAttacked(rng Rand) {
	// Every conflict involves a suspect, so the list is not empty while there is one.
	var suspects []int
	for row := range l.columns {
		if l.attacked(row) {
			suspects = append(suspects, row)
		}
	}
	n := len(l.columns)
	turn := 0
	triesLeft := exchangesPerQueen * min(n, maxQueensCounted)
	for l.conflicts > 0 && triesLeft > 0 {
		if turn >= len(suspects) {
			turn = 0
		}
		a := suspects[turn]
		if !l.attacked(a) {
			last := len(suspects) - 1
			suspects[turn] = suspects[last]
			suspects = suspects[:last]
			continue
		}
		turn++
		triesLeft--
		b := rng.IntN(n)
		if l.exchangeIfBetter(a, b) {
			suspects = append(suspects, b)
		}
	}
}

// exchangeIfBetter exchanges the columns of two rows if that lowers the
// conflicts, and reports whether it did.
func (l *layout) exchangeIfBetter(a, b int) bool {
	if a == b {
		return false
	}
	l.lift(a)
	l.lift(b)

	// Only the other queens matter. If these two attack each other, they do so
	// after the exchange too.
	before := l.onDiagonals(a, l.columns[a]) + l.onDiagonals(b, l.columns[b])
	after := l.onDiagonals(a, l.columns[b]) + l.onDiagonals(b, l.columns[a])
	better := after < before
	if better {
		l.columns[a], l.columns[b] = l.columns[b], l.columns[a]
	}

	l.put(a)
	l.put(b)
	return better
}
