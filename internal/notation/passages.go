package notation

import (
	"cmp"
	"iter"
	"slices"
)

// Rules are what differs between tours and boards.
type Rules struct {
	// Least is the fewest numbers in a row that are never part of a title. A square counts as two.
	Least int

	// InSize is the most numbers that a line of their own may have, to be a size or a count.
	InSize int

	// Keys are the words after which values always count (true), or never do (false).
	Keys map[string]bool
}

// A Passage is a run of values with no title among them.
type Passage struct {
	Values []Token
	Axis   Lead // the key of the axis that its heading names first, if that names both

	// A title may end with the first values, or begin with the last. These are any that touch it.
	Above, Below []Token

	End Token // the word that follows it, or the zero Token
}

// Variants yields the values alone, and then with those above and below.
func (p Passage) Variants() iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		if !yield(p.Values) {
			return
		}
		for _, ends := range [][2][]Token{{p.Above, {}}, {{}, p.Below}, {p.Above, p.Below}} {
			if ends[0] != nil && ends[1] != nil && !yield(slices.Concat(ends[0], p.Values, ends[1])) {
				return
			}
		}
	}
}

// Passages consumes the tokens. Any symbols that are still among them count as values.
func (text *Text) Passages(rules Rules) []Passage {
	cutter := cutter{Text: text, Rules: rules, values: text.Tokens[:0]}

	// Inside brackets, a line goes on to the next.
	var line []Token
	for next := range Cut(text.Tokens, func(_, t Token) bool { return t.Has(Break) }) {
		cutter.addLine(line, next)
		line = next
	}
	cutter.addLine(line, nil)
	text.Tokens = nil
	for i, p := range cutter.passages {
		cutter.passages[i].Values = text.withoutMargins(p.Values)
	}
	return cutter.passages
}

func weigh(tokens []Token) (weight int) {
	for _, t := range tokens {
		if t.Kind == Square {
			weight += 2
		} else if t.IsValue() {
			weight++
		}
	}
	return weight
}

// A cutter gathers passages, line by line.
type cutter struct {
	*Text
	Rules
	passages []Passage
	values   []Token // of all passages. They overwrite the tokens that have been seen.

	isOpen     bool    // The last line ended the last passage, so far.
	hasSquares bool    // that passage
	label      Token   // the word with which the last line began, or the zero Token
	lastWeight int     // of that line, if it belongs to the passage
	above      []Token // the values with which it ended, if it does not
	axis       Lead    // that the last heading named first
}

// fieldsOf cuts a line before each word, and after an index such as "1:".
func fieldsOf(line []Token) (fields [][]Token) {
	for field := range Cut(line, func(before, t Token) bool { return t.Kind == Word || before.Kind == Word }) {
		hasColon := func(t Token) bool { return t.Has(Colon) }
		colon := slices.IndexFunc(field[1:], hasColon) + 1
		if colon > 0 && !slices.ContainsFunc(field[colon+1:], hasColon) {
			fields = append(fields, field[:colon])
			field = field[colon:]
		}
		fields = append(fields, field)
	}
	return fields
}

func (c *cutter) addLine(line, next []Token) {
	if len(line) == 0 {
		return
	}
	fields := fieldsOf(line)
	counts := c.fieldsThatCount(fields)
	if !slices.Contains(counts, true) && Find(line, Word) < 0 && !c.isSize(line, next) {
		fields, counts = [][]Token{line}, []bool{true}
	}
	isTitle := !slices.Contains(counts, true)
	if c.isOpen && isTitle && !line[0].Has(EmptyLine) {
		c.last().Below = nearestValues(slices.All(fields))
	}

	// Lines that begin with the same word, as "Row 1:" and "Row 2:" do, belong together.
	first := line[0]
	joins := c.isOpen && (first.IsValue() || c.label.Kind == Word && first.X == c.label.X)
	above := c.above
	if first.Kind == Word || first.Has(EmptyLine) {
		above = nil
	}
	c.label, c.lastWeight, c.above = first, 0, nil
	if isTitle {
		c.above = nearestValues(slices.Backward(fields))
	}

	for i, field := range fields {
		switch {
		case field[0].Kind == Word:
			c.addWord(field[0], fields[i+1:])
		case counts[i]:
			field[0].Lead |= first.Lead & EmptyLine
			c.addValues(field, joins, above)
			joins = false
		default:
			c.firstTitle = cmp.Or(c.firstTitle, field[0].Line)
		}
	}
	c.isOpen = c.lastWeight > 0
}

// nearestValues returns those of a title that could be an entry of the passage beside it: a number
// at its very edge, or else a square or a pair.
func nearestValues(fields iter.Seq2[int, []Token]) []Token {
	atEdge := true
	for _, field := range fields {
		if weigh(field) > 1 || atEdge && field[0].Kind == Number {
			return slices.Clone(field)
		}
		atEdge = false
	}
	return nil
}

// fieldsThatCount tells a line's values from those of its title.
func (c *cutter) fieldsThatCount(fields [][]Token) []bool {
	counts := make([]bool, len(fields))
	for i, field := range fields {
		counts[i] = weigh(field) >= c.Least
		if i > 0 && field[0].IsValue() {
			if always, isKey := c.Keys[c.Spelling(fields[i-1][0])]; isKey {
				counts[i] = always
			}
		}
	}
	return counts
}

// isSize reports whether a line is a number or two by themselves, among lines that have more.
func (c *cutter) isSize(line, next []Token) bool {
	isNoNumber := func(t Token) bool { return t.Kind != Number }
	if len(line) > c.InSize || slices.ContainsFunc(line, isNoNumber) {
		return false
	}
	const inPair = 2
	numbersAbove := c.lastWeight > 0 && !c.hasSquares
	numbersBelow := next != nil && Find(next, Word) < 0 && Find(next, Square) < 0
	isEntry := numbersAbove && c.lastWeight <= inPair || numbersBelow && len(next) <= inPair
	isShortRow := numbersAbove && numbersBelow && len(line) > 1 && !line[0].Has(EmptyLine)
	isAll := next == nil && c.passages == nil
	return !isEntry && !isShortRow && !isAll
}

func (c *cutter) last() *Passage { return &c.passages[len(c.passages)-1] }

// addWord takes two axes with no values of their own, as in "row,col", for a heading.
func (c *cutter) addWord(word Token, rest [][]Token) {
	if c.passages != nil && c.last().End.IsZero() {
		c.last().End = word
	}
	axis := axes[c.Spelling(word)]
	if len(rest) > 0 && axis|axes[c.Spelling(rest[0][0])] == RowKey|ColumnKey {
		c.axis = axis
	}
}

func (c *cutter) addValues(values []Token, joins bool, above []Token) {
	hasSquares := Find(values, Square) >= 0
	if !joins || hasSquares != c.hasSquares {
		c.passages = append(c.passages, Passage{Axis: c.axis, Above: above})
		c.hasSquares = hasSquares
	}
	p := c.last()
	c.lastWeight += weigh(values)
	c.values = append(c.values, values...)
	p.Values = c.values[len(c.values)-len(p.Values)-len(values) : len(c.values) : len(c.values)]
	p.End = Token{}
}
