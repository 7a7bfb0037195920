// Package queens places N queens on an N×N board so that none attacks another,
// by four Monte Carlo methods, and counts the ways to do so.
//
// A [Solver] runs a method and can report every step.
//
// # Stability
//
// [Layout] keys the scramble file format: for the same draws from its [Rand] it
// gives the same placement in every release. A [Solver] may take other steps in
// a later release.
package queens

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// Rand is a source of randomness. A *rand.Rand from math/rand/v2 is one.
type Rand interface {
	// IntN returns a uniformly random integer from 0 to n-1.
	IntN(n int) int
}

// ErrNoSolution is wrapped by the error for a board of size 2 or 3.
var ErrNoSolution = errors.New("no solution")

func checkSize(n int) error {
	const maxSize = 1 << 30 // the diagonals' numbers fit an int32
	switch {
	case n < 1 || n >= maxSize:
		return fmt.Errorf("a board's size is from 1 to %d, not %d", maxSize-1, n)
	case n == 2:
		return fmt.Errorf("size 2 has %w: a queen attacks all three other squares", ErrNoSolution)
	case n == 3:
		return fmt.Errorf("size 3 has %w: a queen in the middle row leaves at most one free square above and one below, in the same column", ErrNoSolution)
	}
	return nil
}

// A Placement lists the column of each row's queen, from 0.
type Placement []int

// Conflicts returns the number of pairs of queens that share a column or a
// diagonal, whether or not another stands between them.
func (p Placement) Conflicts() int64 { return newBoard(p).conflicts }

// Attacks yields the rows of each pair that [Placement.Conflicts] counts, the
// lower row first.
func (p Placement) Attacks() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		n := len(p)
		lines := make([][]int, 5*n) // the rows seen so far on each line
		for row, col := range p {
			for _, line := range []int{col, n + row + col, 4*n + row - col} {
				for _, other := range lines[line] {
					if !yield(other, row) {
						return
					}
				}
				lines[line] = append(lines[line], row)
			}
		}
	}
}

// String returns the columns with commas between, as [Parse] reads them.
func (p Placement) String() string {
	var text []byte
	for _, col := range p {
		text = append(strconv.AppendInt(text, int64(col), 10), ',')
	}
	return strings.TrimSuffix(string(text), ",")
}

func (p Placement) validate() error {
	for row, col := range p {
		if col < 0 || col >= len(p) {
			return fmt.Errorf("row %d has column %d, but the columns of %d queens are 0 to %d", row, col, len(p), len(p)-1)
		}
	}
	return nil
}

// Parse reads a list of columns, "1,3,0,2", or of (row, column) pairs in any
// order, "(0,1) (1,3) (2,0) (3,2)". Both count from 0.
func Parse(text string) (Placement, error) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(",;()[]{} \t\r\n\u00a0\ufeff", c) }) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number", field)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) == 0 {
		return nil, errors.New("the placement is empty")
	}
	// Brackets around the whole list do not make it a pair.
	pairs := len(regexp.MustCompile(`[(\[{]\s*-?\d+[\s,;]+-?\d+\s*[)\]}]`).FindAllStringIndex(text, -1))
	if pairs == 0 || len(numbers) == 2 && numbers[0]+numbers[1] > 0 {
		return numbers, Placement(numbers).validate()
	}
	if len(numbers) != 2*pairs {
		return nil, errors.New("the placement mixes (row, column) pairs with other numbers")
	}
	p, seen := make(Placement, pairs), make([]bool, pairs)
	for i := range pairs {
		row := numbers[2*i]
		if row < 0 || row >= pairs || seen[row] {
			return nil, fmt.Errorf("row %d is off the board or given twice: %d queens need rows 0 to %d, once each", row, pairs, pairs-1)
		}
		p[row], seen[row] = numbers[2*i+1], true
	}
	return p, p.validate()
}
