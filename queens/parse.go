package queens

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Parse reads one placement, in any notation that [Read] knows.
func Parse(text string) (Placement, error) {
	found, err := Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	if len(found.Placements) > 1 {
		return nil, fmt.Errorf("the text holds %d placements, and one is needed", len(found.Placements))
	}
	return found.Placements[0], nil
}

// Boards are what [Read] found in a text.
type Boards struct {
	Placements []Placement // at least one
	Reading    string      // the notation of the first, such as "a list of columns from 1"
}

// maxText has room for 50 million queens, each with eight digits, a comma and a space.
const maxText = 500_000_000

// Read reads placements as people write them, in UTF-8 or UTF-16:
//
//	1,3,0,2                     the column of each row's queen
//	1302                        the same, as digits
//	(0,1) (1,3) (2,0) (3,2)     (row, column) pairs, in any order
//	b1 d2 a3 c4                 squares, with rank 1 as row 0
//	. Q . .                     the rows of a grid, or as 0 1 0 0
//
// Numbers count from 0, unless they can only count from 1. Titles, labels, rules and
// brackets are passed over. The text may have up to 500 MB.
func Read(r io.Reader) (Boards, error) {
	if r == nil {
		return Boards{}, errors.New("there is nothing to read: the reader is nil")
	}
	var text strings.Builder
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, io.LimitReader(decoded, maxText+1)); err != nil {
		return Boards{}, err
	}
	if text.Len() > maxText {
		return Boards{}, fmt.Errorf("the text is over the limit of %d bytes", maxText)
	}
	blocks, err := scan(text.String())
	if err != nil {
		return Boards{}, err
	}

	var found Boards
	var last block
	for _, b := range blocks {
		placements, reading, err := b.read()
		if err != nil {
			return Boards{}, fmt.Errorf("read as %s: %w", reading, err)
		}
		if found.Placements == nil {
			found.Reading = reading
		} else if b.kind != last.kind && slices.Equal(placements[0], found.Placements[len(found.Placements)-1]) {
			// This is the last board again, as a list below its grid or the other way round.
			placements = placements[1:]
		}
		found.Placements = append(found.Placements, placements...)
		last = b
	}
	return found, nil
}

// read returns at least one placement, and in any case the name of the notation.
func (b block) read() (placements []Placement, reading string, err error) {
	switch b.kind {
	case gridLine:
		placements, err = fromGrid(b.values, b.groups[0])
		return placements, "a grid", err
	case squareLine:
		placements, err = fromPairs(b.values, 0)
		return placements, "squares", err
	}

	b = b.withDigitsApart()
	if cells, width, ok := b.asZerosAndOnes(); ok {
		placements, err = fromGrid(cells, width)
		return placements, "a grid of 0 and 1", err
	}
	if b.holdsPairs() {
		first := 0
		if slices.Min(b.values) > 0 {
			first = 1
		}
		reading = fmt.Sprintf("(row, column) pairs from %d", first)
		if len(b.values) != 2*len(b.groups) {
			return nil, reading, errors.New("the placement mixes pairs with other numbers")
		}
		placements, err = fromPairs(b.values, first)
		return placements, reading, err
	}
	return b.readLists()
}

// leastQueens is the size of the smallest board, but for 1×1, that has a solution. Below
// it, the notations cannot be told apart.
const leastQueens = 4

// withDigitsApart turns 1302 into 1, 3, 0 and 2, if every number is such a string.
func (b block) withDigitsApart() block {
	if len(b.digits) != len(b.values) || slices.Max(b.values) < len(b.values) {
		return b // In the second case they are the columns of one board, padded with zeros.
	}
	apart := block{kind: b.kind}
	for _, digits := range b.digits {
		for _, digit := range digits {
			apart.values = append(apart.values, int(digit-'0'))
		}
		apart.groups = append(apart.groups, len(digits))
	}
	return apart
}

// asZerosAndOnes returns the cells of a grid of 0 and 1, less any numbers of its rows.
func (b block) asZerosAndOnes() (cells []int, width int, ok bool) {
	const leastWidth = 3 // Two rows of two are two pairs.

	cells, width = b.values, b.groups[0]
	if b.hasEqualGroups() && len(b.groups) == width-1 {
		cells, width = nil, width-1
		for row := range slices.Chunk(b.values, width+1) {
			cells = append(cells, row[1:]...)
		}
	}
	if len(cells) < leastWidth*leastWidth || slices.Min(cells) != 0 || slices.Max(cells) != 1 {
		return nil, 0, false
	}
	queens := countQueens(cells)
	isFlat := len(b.groups) == 1 && len(cells) == queens*queens && queens >= leastQueens
	return cells, width, isFlat || (len(b.groups) > 1 && width >= leastWidth)
}

func (b block) hasEqualGroups() bool { return slices.Min(b.groups) == slices.Max(b.groups) }

func countQueens(cells []int) int {
	queens := 0
	for _, cell := range cells {
		queens += cell
	}
	return queens
}

// fromGrid reads square grids, in which 1 is a queen. firstLine is the number of cells
// in the first line, which is a row unless whole grids are written on one line.
func fromGrid(cells []int, firstLine int) ([]Placement, error) {
	n := firstLine
	if queens := countQueens(cells[:firstLine]); queens > 1 && len(cells)%(firstLine*firstLine) != 0 {
		n = max(firstLine/queens, 1)
	}
	areTinyBoards := n < leastQueens && len(cells) > n*n
	if len(cells)%n != 0 || len(cells)/n%n != 0 || areTinyBoards {
		return nil, fmt.Errorf("%d cells in rows of %d make no square board", len(cells), n)
	}
	var placements []Placement
	for grid := range slices.Chunk(cells, n*n) {
		var p Placement
		for row := range slices.Chunk(grid, n) {
			if queens := countQueens(row); queens != 1 {
				return nil, fmt.Errorf("row %d has %d queens, and a placement has one in each row", len(p), queens)
			}
			p = append(p, slices.Index(row, 1))
		}
		placements = append(placements, p)
	}
	return placements, nil
}

// holdsPairs reports whether the numbers are (row, column) pairs and no list.
func (b block) holdsPairs() bool {
	if len(b.values) == 2 {
		// Brackets around a whole list of two do not make it a pair. The only
		// placement of one pair is (0, 0).
		return b.bracketedPairs == 1 && slices.Max(b.values) == 0
	}
	// A list that is wrapped two to a line would name about twice as many columns.
	inTwos := b.hasEqualGroups() && b.groups[0] == 2 && len(b.groups) >= leastQueens
	return b.bracketedPairs > 0 || (inTwos && slices.Max(b.values) <= len(b.groups))
}

// fromPairs reads numbers as a row, its column, the next row, and so on. They are
// several boards if they go through the rows several times.
func fromPairs(numbers []int, first int) ([]Placement, error) {
	n := len(numbers) / 2
	if rows := slices.Max(numbers) - first + 1; rows >= leastQueens && n%rows == 0 {
		n = rows
	}
	var placements []Placement
	for pairs := range slices.Chunk(numbers, 2*n) {
		p := make(Placement, n)
		given := make([]bool, n)
		for pair := range slices.Chunk(pairs, 2) {
			row := pair[0] - first
			if row < 0 || row >= n || given[row] {
				const format = "row %d is off the board or given twice: %d queens need rows %d to %d, once each"
				return nil, fmt.Errorf(format, pair[0], n, first, first+n-1)
			}
			given[row] = true
			p[row] = pair[1] - first
		}
		if err := p.validate(); err != nil {
			return nil, err
		}
		placements = append(placements, p)
	}
	return placements, nil
}

// readLists takes each group as a board if all could be one, and otherwise all of them
// as one list that is wrapped.
func (b block) readLists() (placements []Placement, reading string, err error) {
	n := len(b.values)
	highest := slices.Max(b.values)
	if size := b.groups[0]; b.hasEqualGroups() && size >= leastQueens && highest <= size {
		n = size
	}
	first := 0
	if highest == n && slices.Min(b.values) >= 1 {
		first = 1
	}
	reading = fmt.Sprintf("a list of columns from %d", first)

	for i := range b.values {
		b.values[i] -= first
	}
	for columns := range slices.Chunk(b.values, n) {
		if err := Placement(columns).validate(); err != nil {
			return nil, reading, err
		}
		placements = append(placements, columns)
	}
	return placements, reading, nil
}
