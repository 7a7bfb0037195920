package knight

import "slices"

// This file is the second step in reading a tour in any dress. It tells the words
// that label the moves from those of titles, and cuts the text at the titles.

// smallestTour is the number of squares of the smallest tour that has a move.
const smallestTour = 12

// A row is the values of one line, or of the part of it that lies between two words.
type row []token

func (r row) line() int32 { return r[0].line }

func (r row) hasSquares() bool {
	return slices.ContainsFunc(r, func(t token) bool { return t.kind == squareToken })
}

// A passage is a run of values with no prose among them.
type passage struct {
	rows          []row
	before, after token // the words next to it, or zero tokens
}

// joined returns the values of all rows. The caller must not change them.
func joined(rows []row) []token {
	if len(rows) == 1 {
		return rows[0]
	}
	return slices.Concat(rows...)
}

func sizeOf(rows []row) int {
	size := 0
	for _, r := range rows {
		size += len(r)
	}
	return size
}

// passagesOf returns the passages of a text that could be walks.
func passagesOf(tokens []token) []passage {
	tokens = joinColumns(tokens)
	labels := findLabels(tokens)
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == wordToken && labels[t.text] })

	var passages []passage
	var open passage
	for len(tokens) > 0 {
		if word := tokens[0]; word.kind == wordToken {
			open.after = word
			passages = append(passages, open)
			open = passage{before: word}
			tokens = tokens[1:]
			continue
		}
		next := row(leading(tokens, func(t token) bool { return t.kind != wordToken && t.line == tokens[0].line }))
		if len(open.rows) > 0 && open.rows[0].hasSquares() != next.hasSquares() {
			passages = append(passages, open)
			open = passage{}
		}
		open.rows = append(open.rows, next)
		tokens = tokens[len(next):]
	}
	return slices.DeleteFunc(append(passages, open), passage.isTrifle)
}

// leading returns the tokens up to the first that is not wanted.
func leading(tokens []token, wanted func(token) bool) []token {
	end := 0
	for end < len(tokens) && wanted(tokens[end]) {
		end++
	}
	return tokens[:end:end]
}

// isTrifle reports whether a passage is too short to be more than a part of a title.
func (p passage) isTrifle() bool {
	const leastSquares, leastNumbers = 2, 6
	if len(p.rows) > 0 && p.rows[0].hasSquares() {
		return sizeOf(p.rows) < leastSquares
	}
	return sizeOf(p.rows) < leastNumbers
}

// findLabels returns the words that keep coming back, as in "step 1: c3" or "row 1".
// A title may come back too, but only after a whole tour.
func findLabels(tokens []token) map[string]bool {
	type sighting struct {
		line         int32
		valuesBefore int
	}
	last := map[string]sighting{}
	quickReturns := map[string]int{}
	slowReturns := map[string]int{}
	values := 0
	for _, t := range tokens {
		if t.kind != wordToken {
			values++
			continue
		}
		previous, seen := last[t.text]
		last[t.text] = sighting{line: t.line, valuesBefore: values}
		between := values - previous.valuesBefore
		switch {
		case !seen || between == 0:
		case between < smallestTour || t.line-previous.line == 1:
			quickReturns[t.text]++
		default:
			slowReturns[t.text]++
		}
	}

	// The colons of a few lines of titles come back quickly too, but they do not
	// reach over much of the text.
	const leastReturns, mostValuesPerLabel = 2, 64
	labels := map[string]bool{}
	for word, quick := range quickReturns {
		isDense := quick*mostValuesPerLabel >= values
		labels[word] = quick >= leastReturns && quick > 2*slowReturns[word] && isDense
	}
	return labels
}

// joinColumns puts together a matrix that MATLAB or Octave has printed in parts, each
// under a line such as "Columns 1 through 13". It gives each row of a later part the
// line of the same row in the first part.
func joinColumns(tokens []token) []token {
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.text == "columns" }) {
		return tokens
	}
	var firstPart []int32 // its lines
	parts := 0
	rowInPart := 0
	var moved []token
	for rest := tokens; len(rest) > 0; {
		line := leading(rest, func(t token) bool { return t.line == rest[0].line })
		rest = rest[len(line):]
		switch {
		case namesColumns(line):
			if line[1].number == 1 {
				parts, firstPart = 0, nil
			}
			parts++
			rowInPart = 0
			continue
		case parts == 1:
			firstPart = append(firstPart, line[0].line)
		case parts > 1 && rowInPart < len(firstPart):
			for i := range line {
				line[i].line = firstPart[rowInPart]
			}
			rowInPart++
		}
		moved = append(moved, line...)
	}
	slices.SortStableFunc(moved, func(a, b token) int { return int(a.line - b.line) })
	return moved
}

// namesColumns knows "Columns 1 through 13", "Columns 14 and 15" and "Column 14".
func namesColumns(line []token) bool {
	if line[len(line)-1].text == ":" {
		line = line[:len(line)-1]
	}
	isRange := len(line) == 4 && line[0].text == "columns"
	isSingle := len(line) == 2 && line[0].text == "column"
	return (isRange || isSingle) && line[1].kind == numberToken
}

// paragraphs cuts a passage at its empty lines.
func (p passage) paragraphs() []passage {
	return p.cut(func(above, below row) bool { return below.line() > above.line()+1 })
}

// lines cuts a passage into its rows.
func (p passage) lines() []passage {
	return p.cut(func(_, _ row) bool { return true })
}

// cut drops the parts that are trifles.
func (p passage) cut(between func(above, below row) bool) []passage {
	parts := []passage{{before: p.before}}
	for i, r := range p.rows {
		if i > 0 && between(p.rows[i-1], r) {
			parts = append(parts, passage{})
		}
		last := &parts[len(parts)-1]
		last.rows = append(last.rows, r)
	}
	parts[len(parts)-1].after = p.after
	return slices.DeleteFunc(parts, passage.isTrifle)
}

// trimmings returns the rows of a passage with and without those at its ends that may
// belong to a title or a footer. The likelier come first.
func (p passage) trimmings() [][]row {
	backwards := slices.Clone(p.rows)
	slices.Reverse(backwards)

	var all [][]row
	for _, head := range rowsToDrop(p.rows, p.before) {
		for _, tail := range rowsToDrop(backwards, p.after) {
			if head+tail < len(p.rows) {
				all = append(all, p.rows[head:len(p.rows)-tail])
			}
		}
	}
	return all
}

// rowsToDrop lists how many of the first rows may be dropped. One that shares its line
// with the given word is most likely the end of a title. A short line of numbers, such
// as the board's size, may be a title by itself.
func rowsToDrop(rows []row, word token) []int {
	const mostRows, mostNumbers = 3, 2

	counts := []int{0}
	if rows[0].line() == word.line && len(rows[0]) < smallestTour {
		counts = []int{1, 0}
	}
	usual := len(rows[len(rows)/2])
	for n := counts[0]; n < min(mostRows, len(rows)); n++ {
		isShort := len(rows[n]) <= mostNumbers && len(rows[n]) < usual
		if !isShort || rows[n].hasSquares() {
			break
		}
		counts = append(counts, n+1)
	}
	return counts
}
