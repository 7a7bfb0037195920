package notation

import (
	"cmp"
	"slices"
)

// JoinColumns puts together a matrix that MATLAB or Octave has printed in parts, each under a line
// such as "Columns 1 through 13". Each row of a later part gets the line of that row in the first.
func (text *Text) JoinColumns() {
	var firstPart []int32 // its lines
	parts, row := 0, 0
	isHeading := map[int32]bool{}
	for line := range Lines(text.Tokens) {
		switch {
		case text.namesColumns(line):
			if line[1].X == 1 {
				parts, firstPart = 0, nil
			}
			parts, row = parts+1, 0
			isHeading[line[0].Line] = true
		case parts == 1:
			firstPart = append(firstPart, line[0].Line)
		case row < len(firstPart):
			for i := range line {
				line[i].Line, line[i].Lead = firstPart[row], 0
			}
			row++
		}
	}
	if len(isHeading) > 0 {
		text.Tokens = slices.DeleteFunc(text.Tokens, func(t Token) bool { return isHeading[t.Line] })
		slices.SortStableFunc(text.Tokens, func(a, b Token) int { return cmp.Compare(a.Line, b.Line) })
	}
}

// namesColumns knows "Columns 1 through 13", "Columns 14 and 15" and "Column 14".
func (text *Text) namesColumns(line []Token) bool {
	isRange := len(line) == 4 && text.Spelling(line[0]) == "columns"
	isSingle := len(line) == 2 && text.Spelling(line[0]) == "column"
	return (isRange || isSingle) && line[1].Kind == Number
}
