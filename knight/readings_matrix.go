package knight

import (
	"fmt"
	"slices"
)

// readMatrix takes each value as the number of a square's visit. The rows of the text
// need not be those of the matrix, which may be on one line or wrapped. A square that a
// stuck walk has left out holds a dot, a negative number, or one of several zeros.
func readMatrix(rows []row) reading {
	rows, headed := withoutHeadings(rows)
	rows, ragged := evenedOut(rows)
	cells := joined(rows)
	visits := visitsOf(cells)

	if 2*visits.twins > len(cells) {
		return reading{}
	}

	var order []int32
	for _, cell := range visits.cellOf {
		if cell != unvisited {
			order = append(order, cell)
		}
	}
	board, ok := likeliestBoard(order, len(cells), len(rows[0]))
	if !ok {
		return reading{}
	}

	r := reading{name: asMatrix, board: board, flaw: ragged, repeats: visits.twins}
	if headed {
		r.name += " with headings"
	}
	for visit, cell := range visits.cellOf {
		number := int32(visit) + visits.first
		if cell == unvisited {
			r.noteFlaw(cells[0].line, "the number %d is missing", number)
			continue
		}
		if twin := visits.twinCell; visits.twins > 0 && visit == visits.twinVisit {
			const format = "the number %d is on both %v and %v"
			r.noteFlaw(cells[twin].line, format, number, board.Square(cell), board.Square(twin))
		}
		r.steps = append(r.steps, step{at: board.point(cell), line: cells[cell].line})
	}
	if cell := visits.tooHigh; cell != unvisited {
		const format = "the number %d, on %v, is too high for %d squares"
		r.noteFlaw(cells[cell].line, format, cells[cell].number, board.Square(cell), len(cells))
	}
	return r
}

// matrixVisits says where each visit number stands in a matrix.
type matrixVisits struct {
	first   int32   // the number of the first visit
	cellOf  []int32 // by visit, up to the last one; unvisited if it is missing
	tooHigh int32   // a cell whose number is beyond the last square's, or unvisited

	twins     int   // the cells whose number an earlier cell has
	twinVisit int   // the first visit that has two cells
	twinCell  int32 // the second of those
}

func visitsOf(cells []token) matrixVisits {
	zeros := 0
	for _, cell := range cells {
		if cell.kind == numberToken && cell.number == 0 {
			zeros++
		}
	}
	v := matrixVisits{first: 1, tooHigh: unvisited}
	if zeros == 1 {
		v.first = 0
	}

	v.cellOf = slices.Repeat([]int32{unvisited}, len(cells))
	visits := 0
	for i, cell := range cells {
		visit := int(cell.number) - int(v.first)
		switch {
		case cell.kind == blankToken || visit < 0:
			continue
		case visit >= len(cells):
			v.tooHigh = int32(i)
			continue
		case v.cellOf[visit] == unvisited:
			v.cellOf[visit] = int32(i)
		default:
			if v.twins == 0 || visit < v.twinVisit {
				v.twinVisit, v.twinCell = visit, int32(i)
			}
			v.twins++
		}
		visits = max(visits, visit+1)
	}
	v.cellOf = v.cellOf[:visits]
	return v
}

// withoutHeadings drops a row or a column at any edge that counts up or down. The
// squares of two moves in a row never touch, so no part of a tour does that.
func withoutHeadings(rows []row) (inner []row, headed bool) {
	isHeading := func(values []token) bool { return countsBy(1, values) || countsBy(-1, values) }
	size := sizeOf(rows)

	if len(rows) > 1 && isHeading(rows[0]) {
		rows = rows[1:]
	}
	if last := len(rows) - 1; last > 0 && isHeading(rows[last]) {
		rows = rows[:last]
	}
	var left, right []token
	for _, r := range rows {
		left = append(left, r[0])
		right = append(right, r[len(r)-1])
	}
	headedLeft, headedRight := isHeading(left), isHeading(right)
	for _, r := range rows {
		if headedLeft && len(r) > 1 {
			r = r[1:]
		}
		if headedRight && len(r) > 1 {
			r = r[:len(r)-1]
		}
		inner = append(inner, r)
		size -= len(r)
	}
	return inner, size > 0
}

// evenedOut mends a matrix in which one row has a number too few or too many, so that
// the rest can be judged, and names that row.
func evenedOut(rows []row) ([]row, error) {
	const leastRows = 3
	if len(rows) < leastRows {
		return rows, nil
	}
	width := len(rows[0])
	if len(rows[1]) == len(rows[2]) {
		width = len(rows[1])
	}
	isOdd := func(r row) bool { return len(r) != width }
	odd := slices.IndexFunc(rows, isOdd)
	if odd < 0 || slices.ContainsFunc(rows[odd+1:], isOdd) {
		return rows, nil
	}
	oddRow := rows[odd]
	offByOne := len(oddRow) == width-1 || len(oddRow) == width+1
	if !offByOne || isWholeList(joined(rows)) {
		return rows, nil
	}

	blank := token{kind: blankToken, line: oddRow.line()}
	evened := slices.Clone(rows)
	evened[odd] = append(slices.Clone(oddRow), blank)[:width]
	const format = "line %d: the row has %d numbers, and the other rows have %d"
	return evened, fmt.Errorf(format, oddRow.line(), len(oddRow), width)
}

// isWholeList reports whether the cells hold every visit number once, as they do in a
// matrix that is merely wrapped.
func isWholeList(cells []token) bool {
	visits := visitsOf(cells)
	return len(visits.cellOf) == len(cells) && !slices.Contains(visits.cellOf, unvisited)
}

func (b Board) point(index int32) point {
	s := b.Square(index)
	return point{x: int32(s.X), y: int32(s.Y)}
}

// likeliestBoard returns the board of the given area on which a walk begins with the
// most knight's moves. A tie goes to the preferred width.
func likeliestBoard(walk []int32, area, preferredWidth int) (best Board, ok bool) {
	const shortestSide, movesTried = 3, 200
	walk = walk[:min(len(walk), movesTried)]
	mostMoves := -1
	for width := shortestSide; width <= area/shortestSide; width++ {
		if area%width != 0 {
			continue
		}
		board := Board{Width: width, Height: area / width}
		moves := 0
		for i := 1; i < len(walk); i++ {
			if board.Square(walk[i-1]).attacks(board.Square(walk[i])) {
				moves++
			}
		}
		if moves > mostMoves || (moves == mostMoves && width == preferredWidth) {
			best, mostMoves = board, moves
		}
	}
	return best, mostMoves >= 0
}

// countsBy reports whether there are at least three numbers, each a stride from the last.
func countsBy(stride int32, values []token) bool {
	const leastNumbers = 3
	for i, value := range values {
		if value.kind != numberToken || (i > 0 && value.number != values[i-1].number+stride) {
			return false
		}
	}
	return len(values) >= leastNumbers
}
