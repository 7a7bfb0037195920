package notation

import (
	"slices"
	"strings"
)

// This file holds the ways of writing numbers that tours and boards share.

// Base returns 0 or 1, whichever some numbers count from.
func Base(numbers []Token) int32 {
	if slices.ContainsFunc(numbers, func(t Token) bool { return t.Kind == Number && t.X == 0 }) {
		return 0
	}
	return 1
}

// IsHeading reports whether there are three numbers or more that count up or down by one. Blanks
// among them are passed over, as in the corner of a table.
func IsHeading(tokens []Token) bool {
	const leastNumbers = 3
	var count, last, stride int32
	for _, t := range tokens {
		if t.Kind == Missing {
			continue
		}
		if count == 1 {
			stride = t.X - last
		}
		if t.Kind != Number || count > 0 && (t.X != last+stride || stride*stride != 1) {
			return false
		}
		count, last = count+1, t.X
	}
	return count >= leastNumbers
}

// WithoutCounter drops the numbers that count the entries, if each entry has that many numbers and
// a counter before or after them. It may begin again, as for a second tour.
func WithoutCounter(numbers []Token, inEntry int) (rest []Token, found bool) {
	const leastEntries = 3
	period := inEntry + 1
	if len(numbers)%period != 0 || len(numbers) < leastEntries*period {
		return numbers, false
	}
	for _, place := range []int{0, inEntry} {
		counts := true
		for i := place + period; i < len(numbers) && counts; i += period {
			beginsAgain := numbers[i].X == numbers[place].X && i > place+leastEntries*period
			counts = numbers[i].X == numbers[i-period].X+1 || beginsAgain
		}
		if counts {
			for entry := range slices.Chunk(numbers, period) {
				rest = append(append(rest, entry[:place]...), entry[place+1:]...)
			}
			return rest, true
		}
	}
	return numbers, false
}

// FirstAxis returns the key of the axis that comes first in a pair. Keys of the pair's own come before
// a heading's, and that before the usual one.
func FirstAxis(pair []Token, heading, usual Lead) Lead {
	const either = RowKey | ColumnKey
	first, second := pair[0].Lead&either, pair[1].Lead&either
	switch {
	case first^second == either:
		return first
	case heading != 0:
		return heading
	}
	return usual
}

// Squares drops the numbers that count some squares, and the letters that name their piece, which is
// one of those given. It returns any value that it cannot account for.
func (text *Text) Squares(values []Token, pieces ...string) (squares []Token, piece string, stray *Token) {
	var counters []Token
	squares = values
	if slices.ContainsFunc(values, func(t Token) bool { return t.Kind != Square }) {
		squares = nil
		for i, t := range values {
			switch {
			case t.Kind == Square:
				squares = append(squares, t)
			case i > 0 && values[i-1].Kind != Square: // One of the two counts no square.
				return nil, "", &values[i-1]
			default:
				counters = append(counters, t)
			}
		}
	}
	for i, t := range counters {
		counts := i == 0 || t.X == counters[i-1].X+1 || t.X == counters[0].X
		if t.Kind != Number || !counts || i >= len(squares) || len(counters) == 1 && values[0] != t {
			return nil, "", &t
		}
	}

	// In from-to moves every second square has the letter. On a board wide enough to have files such
	// as cb, no more than a quarter of the squares begin with one letter.
	for _, piece := range pieces {
		if _, has := text.WithoutPiece(squares[0], piece); !has {
			continue
		}
		bare, count := slices.Clone(squares), 0
		for i := range bare {
			var has bool
			if bare[i], has = text.WithoutPiece(bare[i], piece); has {
				count++
			}
		}
		if 3*count > len(squares) {
			return bare, piece, nil
		}
	}
	return squares, "", nil
}

// WithoutPiece returns the square that is left of Nc3 without its "n", and whether there was one.
func (text *Text) WithoutPiece(square Token, piece string) (Token, bool) {
	name, found := strings.CutPrefix(text.Spelling(square), piece)
	if x, _, ok := ParseSquare(name); found && ok {
		square.X = x
		return square, true
	}
	return square, false
}
