package queens

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
)

// Conflicts returns the number of pairs of queens that share a column or a
// diagonal, whether or not another stands between them. A column beyond the
// board counts as it would on a wider one; [Read] and a [Solver] refuse such a
// placement.
func (p Placement) Conflicts() int64 {
	if p.validate() != nil {
		return p.conflictsOffBoard()
	}
	return newBoard(slices.Clone(p)).conflicts // A board writes to its placement.
}

func (p Placement) conflictsOffBoard() int64 {
	linesOf, lines := p.numberLinesOffBoard()
	queensOn := make([]int32, lines)
	var conflicts int64
	for row := range p {
		for _, line := range linesOf(row) {
			conflicts += int64(queensOn[line])
			queensOn[line]++
		}
	}
	return conflicts
}

// Attacks yields the rows of each pair that [Placement.Conflicts] counts, the
// lower row first.
func (p Placement) Attacks() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		linesOf, lines := p.numberLines()
		rowsOn := make([][]int, lines)
		for row := range p {
			for _, line := range linesOf(row) {
				for _, earlier := range rowsOn[line] {
					if !yield(earlier, row) {
						return
					}
				}
				rowsOn[line] = append(rowsOn[line], row)
			}
		}
	}
}

// queenLines lists the numbers of the column and the two diagonals of a queen.
type queenLines [3]int

// numberLines gives each column and diagonal a number below count. linesOf
// returns those that a row's queen stands on.
func (p Placement) numberLines() (linesOf func(row int) queenLines, count int) {
	if p.validate() != nil {
		return p.numberLinesOffBoard()
	}
	// The n columns come first, and then 2n diagonals of each direction.
	n := len(p)
	linesOf = func(row int) queenLines {
		col := p[row]
		return queenLines{col, n + (row + col), 3*n + (row - col + n)}
	}
	return linesOf, 5 * n
}

// numberLinesOffBoard is numberLines for columns of any size. It numbers the
// lines as they turn up.
func (p Placement) numberLinesOffBoard() (linesOf func(row int) queenLines, count int) {
	// A line is known by its slope and by the column where it crosses row 0. That
	// column may overflow an int, which must not make two lines one.
	type line struct {
		slope, crossing int
		overflowed      bool
	}
	numbers := map[line]int{}
	number := func(row, slope int) int {
		shift := -slope * row
		crossing := p[row] + shift
		overflowed := (crossing < p[row]) != (shift < 0)
		key := line{slope: slope, crossing: crossing, overflowed: overflowed}
		if _, known := numbers[key]; !known {
			numbers[key] = len(numbers)
		}
		return numbers[key]
	}
	linesOf = func(row int) queenLines {
		return queenLines{number(row, 0), number(row, -1), number(row, +1)}
	}
	return linesOf, len(queenLines{}) * len(p)
}

// String returns the columns with commas between, as [Read] reads them.
func (p Placement) String() string {
	var text []byte
	for row, col := range p {
		if row > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(col), 10)
	}
	return string(text)
}

// validate names the first queen that is off the board.
func (p Placement) validate() error {
	n := len(p)
	for row, col := range p {
		if col < 0 || col >= n {
			return fmt.Errorf("row %d has column %d, but the columns of %d queens are 0 to %d", row, col, n, n-1)
		}
	}
	return nil
}
