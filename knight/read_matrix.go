package knight

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/scramble/internal/notation"
)

// This file reads the two notations that have one number for each square.

// readMatrices takes each value as the number of a square's visit.
func (r *reader) readMatrices(values []notation.Token) reading {
	result := reading{name: asMatrix, line: values[0].Line}
	cells := withoutHeadings(values)
	if len(cells) < len(values) {
		result.details = " with headings"
	}
	for _, cells := range boardsOf(cells) {
		order, board, err := r.visitsOf(cells)
		switch {
		case err != nil:
			// That is no walk, but the more it is like a matrix, the likelier this is the fault to name.
			result.moves += len(order) / 2
			result.fail(err)
		case len(order) > 1: // An empty board may have the knight on it.
			r.follow(&result, route{length: len(order), board: board, at: func(i int) (point, int32) {
				return board.point(order[i]), cells[order[i]].Line
			}})
		}
	}
	return result
}

// readSquareNumbers takes each value as a square, counted row by row.
func (r *reader) readSquareNumbers(values []notation.Token) reading {
	result := reading{name: asSquareNumbers, line: values[0].Line}
	if missing := notation.Find(values, notation.Missing); missing >= 0 {
		result.fail(r.Stray(values[missing], "a number"))
	}
	for _, numbers := range boardsOf(values) {
		base := notation.Base(numbers)
		order := make([]int32, len(numbers))
		for i, number := range numbers {
			order[i] = number.X - base
		}
		area := min(int(slices.Max(order))+1, len(order)+1)
		if 4*area < 3*len(order) {
			result.fail(fmt.Errorf("line %d: too many numbers come twice", numbers[0].Line))
			continue
		}
		board := likeliestBoard(order, area, Board{Width: area, Height: 1})
		r.follow(&result, route{length: len(order), board: board, at: func(i int) (point, int32) {
			return board.point(order[i]), numbers[i].Line
		}})
	}
	return result
}

// withoutHeadings drops the rows and the outer columns that count up or down. The squares of two
// moves in a row never touch, so no part of a tour does that.
func withoutHeadings(values []notation.Token) []notation.Token {
	var rows, leftSteps, rightSteps, headings int
	var above []notation.Token
	for row := range notation.Lines(values) {
		if notation.IsHeading(row) {
			headings++
			continue
		}
		if rows++; len(above) > 1 {
			leftSteps += count(differByOne(above[0], row[0]))
			rightSteps += count(differByOne(above[len(above)-1], row[len(row)-1]))
		}
		above = row
	}
	left, right := count(leftSteps > max(rows/2, 1)), count(rightSteps > max(rows/2, 1))
	if headings+left+right == 0 || rows == 0 {
		return values
	}
	var cells []notation.Token
	for row := range notation.Lines(values) {
		if !notation.IsHeading(row) && len(row) > left+right {
			cells = append(cells, row[left:len(row)-right]...)
		}
	}
	return cells
}

func differByOne(a, b notation.Token) bool { return a.X == b.X+1 || b.X == a.X+1 }

// boardsOf cuts numbers before a line that begins with one that is taken, once they fill a board.
func boardsOf(numbers []notation.Token) (boards [][]notation.Token) {
	const smallestTour = 12
	start, end := 0, 0
	var lowest, highest int32 = 1, 0
	for line := range notation.Lines(numbers) {
		if size := end - start; highest-lowest+1 >= smallestTour && size > int(highest-lowest) && line[0].X <= highest {
			boards = append(boards, numbers[start:end])
			start, lowest, highest = end, 1, 0
		}
		for _, number := range line {
			lowest, highest = min(lowest, number.X), max(highest, number.X)
		}
		end += len(line)
	}
	return append(boards, numbers[start:])
}

// visitsOf returns the cells of a matrix in the order of their visits. Beside an error it returns
// those that it could place. A square that a stuck walk has left out holds a dot, a negative
// number, or one of several zeros.
func (r *reader) visitsOf(cells []notation.Token) (order []int32, board Board, fault error) {
	zeros := 0
	for _, cell := range cells {
		zeros += count(cell.Kind == notation.Number && cell.X == 0)
	}
	first := int32(count(zeros != 1))
	board, ragged := layoutOf(cells)
	fail := func(cell int, format string, args ...any) {
		if fault == nil {
			fault = fmt.Errorf("line %d: %s", cells[cell].Line, fmt.Sprintf(format, args...))
		}
	}

	order = slices.Repeat([]int32{unvisited}, len(cells))
	leftOut := -1 // the last cell that is
	for i, cell := range cells {
		visit, square := int(cell.X-first), board.Square(int32(i))
		switch {
		case cell.Kind == notation.Missing && r.Spelling(cell) != ".":
			fault = cmp.Or(fault, r.Stray(cell, "a number"))
		case cell.Kind == notation.Missing || visit < 0:
			if leftOut >= 0 && r.Spelling(cells[leftOut]) != r.Spelling(cell) {
				fail(i, "squares that are left out hold both %s and %s", r.Spelling(cells[leftOut]), r.Spelling(cell))
			}
			leftOut = i
		case visit >= len(cells):
			fail(i, "the number %d, on %v, is too high for %d squares", cell.X, square, len(cells))
		case order[visit] != unvisited:
			fail(i, "the number %d is on both %v and %v", cell.X, board.Square(order[visit]), square)
		default:
			order[visit] = int32(i)
		}
	}
	gap := slices.Index(order, unvisited)
	order = slices.DeleteFunc(order, func(cell int32) bool { return cell == unvisited })
	if 0 <= gap && gap < len(order) {
		fail(0, "the number %d is missing", gap+int(first))
	}

	// The lines of a whole matrix need not be its rows.
	if len(order) == len(cells) || board.Height == 1 {
		return order, likeliestBoard(order, len(cells), board), fault
	}
	return order, board, cmp.Or(ragged, fault)
}

// layoutOf returns the board whose rows are the lines, and names a line that is not like the first.
func layoutOf(cells []notation.Token) (board Board, ragged error) {
	for row := range notation.Lines(cells) {
		board = Board{Width: cmp.Or(board.Width, len(row)), Height: board.Height + 1}
		if len(row) != board.Width && ragged == nil {
			ragged = fmt.Errorf("line %d: the row has %d numbers, and the first has %d", row[0].Line, len(row), board.Width)
		}
	}
	return board, ragged
}

func (b Board) point(index int32) point {
	s := b.Square(index)
	return point{x: int32(s.X), y: int32(s.Y)}
}

// likeliestBoard returns the board of the given area on which a walk begins with the most
// knight's moves, unless it has as many on the usual one.
func likeliestBoard(walk []int32, area int, usual Board) Board {
	const shortestSide, movesTried = 3, 200
	walk = walk[:min(len(walk), movesTried)]
	movesOn := func(board Board) (moves int) {
		for i := 1; i < len(walk); i++ {
			moves += count(board.Square(walk[i-1]).attacks(board.Square(walk[i])))
		}
		return moves
	}
	best := usual
	for width := shortestSide; width <= area/shortestSide; width++ {
		if board := (Board{Width: width, Height: area / width}); area%width == 0 && movesOn(board) > movesOn(best) {
			best = board
		}
	}
	if best.Area() != area { // The lines are ragged, but as wide as the board.
		best.Height = (area + best.Width - 1) / best.Width
	}
	return best
}
