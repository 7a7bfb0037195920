package queens

import (
	"fmt"
	"slices"

	"example.com/scramble/internal/notation"
)

// This file reads lists of columns, and pairs.

// A grouping is how some numbers are grouped, and how high they go. The columns of a list go about as
// high as it is long, and those of pairs half as high.
type grouping struct {
	numbers []notation.Token
	groups  [][]notation.Token
	longest int // of the groups
	highest int
}

func groupingOf(numbers []notation.Token) grouping {
	g := grouping{numbers: numbers, groups: groupsOf(numbers)}
	for _, group := range g.groups {
		g.longest = max(g.longest, len(group))
	}
	for _, number := range numbers {
		g.highest = max(g.highest, int(number.X))
	}
	return g
}

func (g grouping) isLow() bool { return 2*g.highest <= len(g.numbers) }

// hasBrackets reports whether brackets part several groups, other than as in a column vector.
func (g grouping) hasBrackets() bool {
	return g.groups[1][0].Has(notation.Bracket) && g.longest > 1
}

func (g grouping) isSeveralLists() bool {
	return len(g.groups) > 1 && g.longest >= leastQueens && (g.hasBrackets() || g.isLow() || g.highest <= g.longest)
}

// isOneList takes a list that is wrapped, if its first line is about full.
func (g grouping) isOneList() bool {
	isHigh := 3*g.highest >= 2*(len(g.numbers)-1)
	return len(g.groups) == 1 || !g.hasBrackets() && isHigh && 2*len(g.groups[0]) >= g.longest
}

// pairs returns the numbers without any that count the queens, or nil if they are no pairs.
func (g grouping) pairs(heading notation.Lead) []notation.Token {
	pairs, counted := notation.WithoutCounter(g.numbers, 2)
	if counted && len(g.groups) > 1 && 3*g.highest <= len(g.numbers) {
		return pairs
	}
	if len(g.numbers)%2 == 1 {
		return nil
	}
	_, rowsCount := notation.WithoutCounter(g.numbers, 1)
	isMap := rowsCount && g.numbers[1].Lead != g.numbers[2].Lead // as in {0: 1, 1: 3}
	inTwos := g.longest == 2 && 2*len(g.groups) == len(g.numbers)
	isLonePair := len(g.numbers) == 2 && g.highest == 0 && g.numbers[0].Has(notation.Bracket)
	namesAxes := notation.FirstAxis(g.numbers, heading, 0) != 0
	if namesAxes || isLonePair || g.isLow() && isMap || inTwos && len(g.groups) > 1 && (g.hasBrackets() || g.isLow()) {
		return g.numbers
	}
	return nil
}

func (r reader) readNumbers(numbers []notation.Token, heading notation.Lead) ([]readBoard, error) {
	if other := slices.IndexFunc(numbers, isNoNumber); other >= 0 {
		return nil, r.notAColumn(numbers, other)
	}
	g := groupingOf(numbers)
	if g.isSeveralLists() {
		return fromLists(g.groups)
	}
	if pairs := g.pairs(heading); pairs != nil {
		return fromPairs(pairs, heading)
	}
	if g.isOneList() && heading == 0 {
		return fromLists([][]notation.Token{numbers})
	}
	return nil, fmt.Errorf("line %d: these numbers are neither a list of columns nor whole pairs", numbers[0].Line)
}

// notAColumn names the row, if what is missing is the column of a pair.
func (r reader) notAColumn(values []notation.Token, missing int) error {
	for _, group := range groupsOf(values) {
		if len(group) == 2 && group[1] == values[missing] {
			return fmt.Errorf("row %d has no queen: %w", group[0].X, r.Stray(group[1], "a column"))
		}
	}
	return r.Stray(values[missing], "a whole number")
}

// groupsOf cuts numbers at brackets and at the ends of lines. In brackets, MATLAB ends a row with a semicolon.
func groupsOf(numbers []notation.Token) [][]notation.Token {
	ends := notation.Bracket
	if numbers[0].Has(notation.Bracket) {
		ends |= notation.Semicolon
	}
	return slices.Collect(notation.Cut(numbers, func(before, t notation.Token) bool {
		return t.Has(ends) || t.Line != before.Line
	}))
}

func fromLists(lists [][]notation.Token) (boards []readBoard, err error) {
	for _, list := range lists {
		base := 0
		if slices.ContainsFunc(list, func(t notation.Token) bool { return int(t.X) == len(list) }) {
			base = int(notation.Base(list))
		}
		b := readBoard{Placement: make(Placement, len(list)), reading: fmt.Sprint(asList, " from ", base)}
		for row, column := range list {
			b.Placement[row] = int(column.X) - base
		}
		if err := b.validate(); err != nil {
			return nil, fmt.Errorf("read as %s: line %d: %w", b.reading, list[0].Line, err)
		}
		boards = append(boards, b)
	}
	return boards, nil
}

func fromPairs(numbers []notation.Token, heading notation.Lead) ([]readBoard, error) {
	base := notation.Base(numbers)
	var places []notation.Token
	for pair := range slices.Chunk(numbers, 2) {
		row, column := pair[0], pair[1]
		if notation.FirstAxis(pair, heading, notation.RowKey) == notation.ColumnKey {
			row, column = column, row
		}
		places = append(places, notation.Token{Line: row.Line, X: column.X - base, Y: row.X - base})
	}
	order := "(row, column)"
	if notation.FirstAxis(numbers, heading, notation.RowKey) == notation.ColumnKey {
		order = "(column, row)"
	}
	return fromPlaces(places, fmt.Sprintf("%s pairs from %d", order, base))
}

// fromPlaces takes the queens in any order. Another board begins where a row comes again.
func fromPlaces(places []notation.Token, reading string) (boards []readBoard, err error) {
	for len(places) > 0 {
		columns := map[int]int{}
		for len(columns) < len(places) {
			place := places[len(columns)]
			if _, taken := columns[int(place.Y)]; taken {
				break
			}
			columns[int(place.Y)] = int(place.X)
		}
		b := readBoard{Placement: make(Placement, len(columns)), reading: reading}
		for row := range b.Placement {
			column, given := columns[row]
			if !given {
				return nil, fmt.Errorf("read as %s: line %d: row %d has no queen", reading, places[0].Line, row)
			}
			b.Placement[row] = column
		}
		if err := b.validate(); err != nil {
			return nil, fmt.Errorf("read as %s: line %d: %w", reading, places[0].Line, err)
		}
		boards, places = append(boards, b), places[len(columns):]
	}
	return boards, nil
}
