package queens

import (
	"math"
	"slices"
	"strings"

	"example.com/scramble/internal/notation"
)

// This file decides what each line's words and symbols are, before the text is cut into passages.
// A board has no moves to check it by, so whatever may stand in the place of a number is kept.

// A shape is that of a row of a grid.
type shape struct {
	symbol
	width int
}

// passages consumes the tokens.
func (r reader) passages() []notation.Passage {
	r.JoinColumns()
	inGrids := map[shape]bool{}
	for line := range notation.Lines(r.Tokens) {
		if _, inner := r.gridRow(line); len(census(inner)) == 2 {
			for s := range census(inner) {
				inGrids[shape{s, len(inner)}] = true
			}
		}
	}

	tokens := make([]notation.Token, 0, len(r.Tokens))
	var above []notation.Token
	for line := range notation.Lines(r.Tokens) {
		// A line of one symbol is a rule, unless it could be a grid's empty row.
		if row, inner := r.gridRow(line); row != nil && inGrids[shape{symbolOf(inner[0]), len(inner)}] {
			tokens = append(tokens, row...)
		} else if plain := r.withoutSymbols(slices.Clone(line)); isAboutTwoQueens(plain) || r.isProgress(line, above) {
			tokens = append(tokens, r.Spelt(line[0], notation.Word, ""))
		} else if row == nil {
			tokens = append(tokens, r.withDigitsApart(r.withCommasForAnd(plain))...)
		}
		above = line
	}
	r.Tokens = tokens

	r.DropLabels(leastQueens)
	for line := range notation.Lines(r.Tokens) {
		r.markMissing(line)
	}
	keys := map[string]bool{"placement": true, "pairs": false} // These are in the command's own JSON.
	return r.Passages(notation.Rules{Least: leastQueens, InSize: 1, Keys: keys})
}

// afterLabel returns what follows a line's last colon.
func afterLabel(line []notation.Token) (label, rest []notation.Token) {
	for i, t := range slices.Backward(line) {
		if t.Has(notation.Colon) {
			return line[:i], line[i:]
		}
	}
	return nil, line
}

// gridRow returns a line's cells if they are one or two symbols, and not only numbers: with and
// without any numbers at its ends. A symbol is a whole word, or else each character.
func (r reader) gridRow(line []notation.Token) (row, inner []notation.Token) {
	_, line = afterLabel(line)
	if len(line) > leastQueens && len(census(line[1:len(line)-1])) > 2 && notation.Find(line, notation.Word) < 0 {
		return nil, nil // That spares a long list the work below.
	}
	isWords := len(line) >= leastQueens && !slices.ContainsFunc(line, notation.Token.IsValue)
	for _, t := range line {
		switch spelling := r.Spelling(t); {
		case t.Kind == notation.Number && (t == line[0] || t == line[len(line)-1]):
			row = append(row, t)
		case isWords || spelling == "":
			row = append(row, r.Spelt(t, notation.Symbol, spelling))
		default:
			row = append(row, r.characters(t)...)
		}
	}
	for _, margin := range [][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		if len(row) < leastQueens-1+margin[0]+margin[1] || !r.areIndexes(row, margin) {
			continue
		}
		inner = row[margin[0] : len(row)-margin[1]]
		if len(census(inner)) <= 2 && hasSymbols(inner) && !r.isRuleOrWord(inner, len(line)) {
			row[0].Lead |= notation.Break
			return row, inner
		}
	}
	return nil, nil
}

func (r reader) areIndexes(row []notation.Token, margin [2]int) bool {
	return (margin[0] == 0 || row[0].Kind == notation.Number) && (margin[1] == 0 || row[len(row)-1].Kind == notation.Number)
}

// isRuleOrWord tells "+--+--+" and "all" from the rows of a grid.
func (r reader) isRuleOrWord(cells []notation.Token, tokens int) bool {
	isRule := true
	for s, count := range census(cells) {
		spelling := r.Spelling(notation.Token{Kind: s.kind, X: s.id})
		isRule = isRule && count > 1 && strings.ContainsAny(spelling, "-+=~─┼━╋═╬")
	}
	isShort := len(cells) < leastQueens && (tokens == 1 || notation.Find(cells, notation.Number) >= 0)
	return isRule && len(census(cells)) == 2 || isShort
}

// characters returns a token for each of a token's: a number for a digit, and otherwise a symbol.
func (r reader) characters(t notation.Token) (tokens []notation.Token) {
	for _, c := range r.Spelling(t) {
		next := r.Spelt(t, notation.Symbol, string(c))
		if '0' <= c && c <= '9' {
			next.Kind, next.X, next.Y = notation.Number, c-'0', 1
		}
		tokens = append(tokens, next)
		t.Lead = 0
	}
	return tokens
}

// isAboutTwoQueens reports whether a line is a sentence about two places, as a checker prints for each
// conflict: "(0, 1) and (2, 3) share a diagonal". In a list, the second place would end the line, or
// the first would follow a comma.
func isAboutTwoQueens(line []notation.Token) bool {
	places := 0
	changesKind := func(before, t notation.Token) bool { return before.IsValue() != t.IsValue() }
	for run := range notation.Cut(line, changesKind) {
		if !run[0].IsValue() {
			continue
		}
		if !isPlace(run) {
			return false
		}
		places++
	}
	return places == 2 && !line[0].Has(notation.Comma) && !line[len(line)-1].IsValue()
}

// isPlace reports whether some values are one square, or one pair of numbers.
func isPlace(values []notation.Token) bool {
	isSquare := len(values) == 1 && values[0].Kind == notation.Square
	isPair := len(values) == 2 && !slices.ContainsFunc(values, isNoNumber)
	return isSquare || isPair
}

// isProgress reports whether a line tells how a search is going. That is one of several lines that
// begin alike, and name no queen, axis, pair or square.
func (r reader) isProgress(line, above []notation.Token) bool {
	repeats := above != nil && len(line) > 1 && line[0].Kind == notation.Word && symbolOf(line[0]) == symbolOf(above[0])
	inARow := 0
	for _, t := range line {
		if inARow++; t.Kind == notation.Word {
			inARow = 0
		}
		namesQueen := t.Kind == notation.Word && strings.HasPrefix(r.Spelling(t), "q")
		inPair := t.Has(notation.Bracket | notation.RowKey | notation.ColumnKey)
		namesPlace := namesQueen || t.Kind == notation.Square || inPair
		repeats = repeats && !namesPlace && inARow < leastQueens && t.Y < leastQueens
	}
	return repeats
}

// withCommasForAnd reads "and" as a comma where it brings one more entry of a list, as in "a3 and c4".
func (r reader) withCommasForAnd(line []notation.Token) []notation.Token {
	listed := line[:0] // in place, since a line may have millions of tokens
	isAnd := func(t notation.Token) bool { return t.Kind == notation.Word && r.Spelling(t) == "and" }
	for clause := range notation.Cut(line, func(_, t notation.Token) bool { return isAnd(t) }) {
		if and, rest := clause[0], clause[1:]; isAnd(and) && beginsWithOneEntry(rest) {
			rest[0].Lead |= and.Lead | notation.Comma
			clause = rest
		}
		listed = append(listed, clause...)
	}
	return listed
}

// beginsWithOneEntry tells an entry from another board, and from a count such as "0 conflicts".
func beginsWithOneEntry(clause []notation.Token) bool {
	if word := notation.Find(clause, notation.Word); word >= 0 {
		return isPlace(clause[:word])
	}
	return len(clause) == 1 || isPlace(clause)
}

// withoutSymbols keeps a symbol that fills a field between commas, as something missing.
func (r reader) withoutSymbols(line []notation.Token) []notation.Token {
	for i, t := range line {
		if t.Kind == notation.Symbol && t.Has(notation.Comma) && (i+1 == len(line) || line[i+1].Has(notation.Comma)) {
			line[i].Kind = notation.Missing
		}
	}
	return notation.Keep(line, func(t notation.Token) bool { return t.Kind != notation.Symbol })
}

// withDigitsApart turns 1302 into [1, 3, 0, 2], unless words say that it is something else. The text is
// too short for a column to have so many digits.
func (r reader) withDigitsApart(line []notation.Token) []notation.Token {
	label, rest := afterLabel(line)
	namesBoard := func(t notation.Token) bool {
		return slices.Contains([]string{"solution", "board", "placement"}, r.Spelling(t))
	}
	if notation.Find(label, notation.Word) >= 0 && !slices.ContainsFunc(label, namesBoard) {
		return line
	}
	apart := slices.Clone(label)
	for _, t := range rest {
		digits := r.Spelling(t)
		isLong := len(digits) >= leastQueens && math.Pow10(len(digits)-1) > float64(len(r.Tokens))
		if !isLong || strings.Trim(digits, "0123456789") != "" {
			return line
		}
		t.Lead |= notation.Bracket
		apart = append(apart, r.characters(t)...)
	}
	return apart
}

// markMissing finds the words that stand in a list: a letter beside a number, or a field between commas.
func (r reader) markMissing(line []notation.Token) {
	none := notation.Token{Kind: notation.Word, Lead: notation.Comma}
	for i, t := range line {
		before, after := none, none
		if i > 0 {
			before = line[i-1]
		}
		if i+1 < len(line) {
			after = line[i+1]
		}
		endsField := after.Has(notation.Comma | notation.Bracket)
		followsField := before.IsValue() && t.Has(notation.Comma) && !t.Has(notation.Bracket) && endsField
		beginsPair := after.IsValue() && after.Has(notation.Comma) && t.Has(notation.Bracket)
		isLetter := r.IsLetter(t) && i > 0 && (before.IsValue() || after.IsValue())
		if t.Kind == notation.Word && !after.Has(notation.Colon) && (followsField || beginsPair || isLetter) {
			line[i].Kind = notation.Missing
		}
	}
}
