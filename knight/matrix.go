package knight

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A matrix is a tour written as the number of each square's visit, row by row.
type matrix struct {
	firstLine       int // in the file
	width           int
	numbers         []int32 // nil before the first row
	lowest, highest int32
}

func (m *matrix) board() Board { return Board{Width: m.width, Height: len(m.numbers) / m.width} }

// full reports whether the matrix has as many cells as its numbers call for.
func (m *matrix) full() bool {
	severalRows := len(m.numbers) > m.width
	calledFor := int(m.highest-m.lowest) + 1
	return severalRows && m.lowest <= 1 && len(m.numbers) == calledFor
}

func (m *matrix) addRow(row []int32) error {
	if len(row) != m.width {
		return fmt.Errorf("the row has %d numbers, and the first row of the matrix has %d", len(row), m.width)
	}
	m.lowest = min(m.lowest, slices.Min(row))
	m.highest = max(m.highest, slices.Max(row))
	m.numbers = append(m.numbers, row...)
	return nil
}

// visitOrder returns the squares' indexes, sorted by their visit numbers.
func (m *matrix) visitOrder() ([]int32, error) {
	const unset = -1
	b := m.board()
	firstNumber := min(m.lowest, 1)
	order := slices.Repeat([]int32{unset}, len(m.numbers))
	for i, number := range m.numbers {
		sq := int32(i)
		visit := int(number - firstNumber)
		if visit >= len(order) {
			return nil, fmt.Errorf("the number %d, on %v, is too high for %d squares", number, b.Square(sq), len(order))
		}
		if other := order[visit]; other != unset {
			return nil, fmt.Errorf("the number %d is on both %v and %v", number, b.Square(other), b.Square(sq))
		}
		order[visit] = sq
	}
	return order, nil
}

// matrixRow reads a line of visit numbers, of which word is the first.
func (p *logParser) matrixRow(word string) error {
	p.endWalk(unnumbered)
	row, err := p.readNumbers(word)
	if err != nil && len(row) <= 1 {
		return proseError{err} // It may be "1 tour was found".
	}
	if err != nil {
		return err
	}
	p.log.Reading = cmp.Or(p.log.Reading, asMatrix)
	// A number that is already taken begins a new matrix. An empty line does
	// not, since some programs put one after every row.
	if p.matrix.full() && row[0] <= p.matrix.highest {
		if err := p.endMatrix(); err != nil {
			return err
		}
	}
	if p.matrix.numbers == nil {
		p.matrix = matrix{firstLine: p.words.line, width: len(row), lowest: row[0]}
	}
	return p.matrix.addRow(row)
}

// readNumbers reads word and the rest of its line as visit numbers. With an error it
// returns those before the fault.
func (p *logParser) readNumbers(word string) ([]int32, error) {
	var row []int32
	for more := true; more; word, more = p.words.next() {
		n, err := strconv.ParseFloat(word, 64) // NumPy writes 1 as 1.000e+00.
		if err != nil || n != math.Trunc(n) || n < 0 || n >= maxSquares {
			return row, fmt.Errorf("%q is not a visit number", word)
		}
		row = append(row, int32(n))
	}
	return row, nil
}

// endMatrix reads the open matrix, if there is one, as a walk.
func (p *logParser) endMatrix() error {
	ended := p.matrix
	if ended.numbers == nil {
		return nil
	}
	p.matrix = matrix{}
	if err := p.visitMatrix(&ended); err != nil {
		return fmt.Errorf("the %v matrix from line %d: %w", ended.board(), ended.firstLine, err)
	}
	p.endWalk(unnumbered)
	return nil
}

func (p *logParser) visitMatrix(m *matrix) error {
	order, err := m.visitOrder()
	if err != nil {
		return err
	}
	b := m.board()
	for _, sq := range order {
		if err := p.visit(b.Square(sq)); err != nil {
			return err
		}
	}
	return nil
}
