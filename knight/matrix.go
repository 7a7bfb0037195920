package knight

import (
	"fmt"
	"math"
	"strconv"
)

// A matrix is a tour written as the number of each square's visit, row by row.
type matrix struct {
	width, line int
	numbers     []int32
	lowest      int32
	highest     int32
}

// full reports whether the matrix has as many cells as its numbers call for.
func (m *matrix) full() bool {
	return len(m.numbers) > m.width && m.lowest <= 1 && int(m.highest-m.lowest)+1 == len(m.numbers)
}

func (p *logParser) matrixRow(word string) error {
	p.endWalk(0)
	m := &p.matrix
	var row []int32
	for ok := true; ok; word, ok = p.words.next() {
		n, err := strconv.ParseFloat(word, 64) // NumPy writes 1 as 1.000e+00
		if err != nil || n != math.Trunc(n) || n < 0 || n >= maxSquares {
			return fmt.Errorf("%q is not a visit number", word)
		}
		row = append(row, int32(n))
	}
	// A number that is already taken begins a new matrix. An empty line does
	// not, since some programs put one after every row.
	if m.full() && row[0] <= m.highest {
		if err := p.endMatrix(); err != nil {
			return err
		}
	}
	if m.numbers == nil {
		*m = matrix{width: len(row), line: p.words.line, lowest: row[0]}
	}
	if len(row) != m.width {
		return fmt.Errorf("the row has %d numbers, and the first row of the matrix has %d", len(row), m.width)
	}
	for _, n := range row {
		m.lowest, m.highest = min(m.lowest, n), max(m.highest, n)
	}
	m.numbers = append(m.numbers, row...)
	return nil
}

// endMatrix files the matrix as a walk.
func (p *logParser) endMatrix() error {
	m := p.matrix
	if m.numbers == nil {
		return nil
	}
	p.matrix = matrix{}
	b := Board{m.width, len(m.numbers) / m.width}
	fault := func(err error) error { return fmt.Errorf("the %v matrix from line %d: %w", b, m.line, err) }
	base := min(m.lowest, 1)
	order := make([]int32, len(m.numbers)) // index + 1
	for i, n := range m.numbers {
		if int(n-base) >= len(order) {
			return fault(fmt.Errorf("the number %d, on %v, is too high for %d squares", n, b.Square(int32(i)), len(order)))
		}
		if other := order[n-base]; other != 0 {
			return fault(fmt.Errorf("the number %d is on both %v and %v", n, b.Square(other-1), b.Square(int32(i))))
		}
		order[n-base] = int32(i) + 1
	}
	for _, sq := range order {
		if err := p.trail.visit(b.Square(sq - 1)); err != nil {
			return fault(err)
		}
	}
	p.endWalk(0)
	return nil
}
