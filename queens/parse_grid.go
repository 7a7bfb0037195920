package queens

import (
	"fmt"
	"maps"
	"slices"

	"example.com/scramble/internal/notation"
)

// This file reads grids. Their two symbols may be any, and the rarer is the queen.

// A symbol is what a cell holds.
type symbol struct {
	kind notation.Kind
	id   int32
}

func symbolOf(cell notation.Token) symbol { return symbol{kind: cell.Kind, id: cell.X} }

// census counts each symbol, and stops at a third.
func census(cells []notation.Token) map[symbol]int {
	counts := map[symbol]int{}
	for _, cell := range cells {
		if counts[symbolOf(cell)]++; len(counts) > 2 {
			break
		}
	}
	return counts
}

func hasSymbols(row []notation.Token) bool { return notation.Find(row, notation.Symbol) >= 0 }

// gridsApart parts the lines of symbols from the others. A line that counts the columns above
// a grid is left out, and so is one below a grid whose rows are counted.
func gridsApart(values []notation.Token) (parts [][]notation.Token) {
	if !hasSymbols(values) {
		return [][]notation.Token{values}
	}
	rows := slices.Collect(notation.Lines(values))
	var last []notation.Token
	for i, row := range rows {
		isAbove := i+1 < len(rows) && hasSymbols(rows[i+1])
		isBelow := hasSymbols(last) && last[0].Kind == notation.Number
		if (isAbove || isBelow) && notation.IsHeading(row) {
			continue
		}
		if last == nil || hasSymbols(row) != hasSymbols(last) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1], last = append(parts[len(parts)-1], row...), row
	}
	return parts
}

// isGrid reports whether there are symbols, or numbers of which most lines have only two different ones.
func isGrid(values []notation.Token) bool {
	rows, ofTwo, cells := 0, 0, 0
	for row := range notation.Lines(values) {
		if rows++; len(row) >= leastQueens && len(census(row[1:])) <= 2 { // The first may be the row's number.
			ofTwo++
			cells += len(row)
		}
	}
	return hasSymbols(values) || 2*ofTwo > rows && cells >= (leastQueens-1)*leastQueens
}

// cellsOf returns the rows without headings, and without the outer columns if those number them.
func cellsOf(values []notation.Token) (rows [][]notation.Token) {
	var left, right []notation.Token
	for row := range notation.Lines(values) {
		if !notation.IsHeading(row) {
			rows, left, right = append(rows, row), append(left, row[0]), append(right, row[len(row)-1])
		}
	}
	margin := func(column []notation.Token) int {
		if len(census(column)) > 2 && !slices.ContainsFunc(column, isNoNumber) {
			return 1
		}
		return 0
	}
	from, short := margin(left), margin(right)
	for i, row := range rows {
		if len(row) > from+short {
			rows[i] = row[from : len(row)-short]
		}
	}
	return rows
}

func isNoNumber(t notation.Token) bool { return t.Kind != notation.Number }

func (r reader) readGrids(values []notation.Token) (boards []readBoard, err error) {
	rows := cellsOf(values)
	counts := census(slices.Concat(rows...))
	if len(counts) > 2 {
		return nil, fmt.Errorf("read as a grid: line %d: it has more than two symbols", values[0].Line)
	}
	if len(counts) < 2 {
		return nil, nil // It is the empty board that a program begins with.
	}
	symbols := slices.SortedFunc(maps.Keys(counts), func(a, b symbol) int { return counts[a] - counts[b] })
	isQueen := func(cell notation.Token) bool { return symbolOf(cell) == symbols[0] }
	rows = wholeGridsApart(rows, symbols[0])

	for len(rows) > 0 {
		n := len(rows[0])
		grid := rows[:min(n, len(rows))]
		rows = rows[len(grid):]
		if len(grid) == n && !slices.ContainsFunc(slices.Concat(grid...), isQueen) {
			continue
		}
		b := readBoard{reading: "a grid"}
		for y, row := range grid {
			if len(row) != n || len(grid) != n {
				const format = "read as a grid: line %d: %d rows, this one of %d cells, make no board of %d×%d"
				return nil, fmt.Errorf(format, row[0].Line, len(grid), len(row), n, n)
			}
			if queens := census(row)[symbols[0]]; queens != 1 {
				const format = "read as a grid: line %d: row %d has %d queens, and a placement has one in each row"
				return nil, fmt.Errorf(format, row[0].Line, y, queens)
			}
			b.Placement = append(b.Placement, slices.IndexFunc(row, isQueen))
		}
		boards = append(boards, b)
	}
	return boards, nil
}

// wholeGridsApart cuts into rows each line that holds whole grids.
func wholeGridsApart(lines [][]notation.Token, queen symbol) (rows [][]notation.Token) {
	for _, line := range lines {
		width := len(line)
		if queens := census(line)[queen]; queens >= leastQueens && width%queens == 0 && queens%(width/queens) == 0 {
			width /= queens
		}
		rows = slices.AppendSeq(rows, slices.Chunk(line, max(width, 1)))
	}
	return rows
}
