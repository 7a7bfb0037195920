package notation

import "math"

// markMissingFields takes "n/a,4" for a row that lacks a number.
func (text *Text) markMissingFields() {
	for line := range Lines(text.Tokens) {
		last := len(line) - 1
		if last == 0 || weigh(line) != 1 {
			continue
		}
		isFirstField := line[0].Kind == Number && line[1].Has(Comma)
		isLastField := line[last].Kind == Number && line[last].Has(Comma)
		for i, t := range line {
			if t.Kind == Word && (isFirstField || isLastField) {
				line[i].Kind = Missing
			}
		}
	}
}

func (text *Text) isBlank(t Token) bool { return t.Kind == Missing && text.Spelling(t) == "" }

// padding counts the blanks at each end of a line. It leaves a cell between them, if only a blank one.
func (text *Text) padding(line []Token) (left, right int) {
	for left+1 < len(line) && text.isBlank(line[left]) {
		left++
	}
	for left+right+1 < len(line) && text.isBlank(line[len(line)-1-right]) {
		right++
	}
	return left, right
}

// dropPadding drops the blanks with which a spreadsheet fills its empty rows, and those of titles.
func (text *Text) dropPadding() {
	isPadded := map[int32]bool{}
	for line := range Lines(text.Tokens) {
		left, right := text.padding(line)
		cells := line[left : len(line)-right]
		if text.isBlank(cells[0]) || cells[0].Kind == Word && weigh(cells) <= 1 {
			isPadded[line[0].Line] = true
		}
	}
	text.Tokens = Keep(text.Tokens, func(t Token) bool { return !text.isBlank(t) || !isPadded[t.Line] })
}

// withoutMargins drops, in place, the outer columns that are blank in all of several rows.
func (text *Text) withoutMargins(values []Token) []Token {
	if values[0].Line == values[len(values)-1].Line {
		return values
	}
	leftMargin, rightMargin := math.MaxInt, math.MaxInt
	for row := range Lines(values) {
		left, right := text.padding(row)
		leftMargin, rightMargin = min(leftMargin, left), min(rightMargin, right)
	}
	cells := values[:0]
	for row := range Lines(values) {
		row[leftMargin].Lead = row[0].Lead
		cells = append(cells, row[leftMargin:len(row)-rightMargin]...)
	}
	return cells
}
