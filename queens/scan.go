package queens

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/scramble/knight"
)

// This file keeps the cells, squares and numbers of a text, and drops all else.

type lineKind int

const (
	numberLine lineKind = iota
	squareLine          // Its values are a row and a column for each square.
	gridLine            // Its values are 1 for a queen and 0 for an empty cell.
)

// A block is a run of lines of one kind, with no prose between them.
type block struct {
	kind   lineKind
	values []int
	groups []int // how many values each line, or each pair of brackets, holds

	bracketedPairs int      // the groups of two in brackets
	digits         []string // the numbers that could be strings of digits, as long as all could
}

type scanner struct {
	blocks    []block
	continues bool  // the next line may join the last block
	depth     int   // of open brackets
	inGroup   int   // the values since the last group ended
	prose     error // why the first line with words was no placement
}

var (
	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "") // NULs are UTF-16 with no mark.
	latexMarkup = regexp.MustCompile(`\\(begin|end)\S*|\\[a-zA-Z]+`)

	// itemNumber matches "1. [1, 3, 0, 2]" and "1) 1302", and not a row of floats such as "0. 1. 0. 0.".
	itemNumber = regexp.MustCompile(`^\s*\d+[.)]\s([^.]+)$`)

	// solutionLabel tells "Solution 1: 1302" from "steps: 1302".
	solutionLabel = regexp.MustCompile(`(?i)solution \S*:|board|placement`)

	// jsonPlacement finds the one field of the command's JSON that is a board.
	jsonPlacement = regexp.MustCompile(`"placement":\s*(\[[^\]]*\])`)
)

// scan returns at least one block.
func scan(text string) ([]block, error) {
	text = lineEndings.Replace(text)
	if strings.Contains(text, `"placement":`) {
		var fields []string
		for _, match := range jsonPlacement.FindAllStringSubmatch(text, -1) {
			fields = append(fields, match[1])
		}
		text = strings.Join(fields, "\nand\n")
	}
	if strings.Contains(text, `\`) {
		text = latexMarkup.ReplaceAllString(text, " ")
	}

	var s scanner
	for line := range strings.Lines(text) {
		if err := s.scanLine(line); err != nil {
			return nil, err
		}
	}
	s.endGroup(false)

	blocks := withoutTrifles(s.blocks)
	if len(blocks) == 0 {
		return nil, cmp.Or(s.prose, errors.New("the placement is empty"))
	}
	return blocks, nil
}

func (s *scanner) scanLine(line string) error {
	// What stands before a colon or an equals sign is a label, as in "Row 1:".
	label := line[:strings.LastIndexAny(line, ":=")+1]
	line = line[len(label):]
	if numbered := itemNumber.FindStringSubmatch(line); numbered != nil {
		line = numbered[1]
	}
	if cells := gridCells(line); cells != nil {
		s.begin(gridLine)
		s.add(cells...)
		s.endGroup(false)
		return nil
	}

	var numbers, squares, words int
	var firstWord string
	for field := range strings.FieldsFuncSeq(line, isDecoration) {
		if _, err := parseWhole(field); err == nil {
			numbers++
		} else if _, ok := parseSquare(field); ok {
			squares++
		} else if strings.ContainsFunc(field, isLetterOrDigit) {
			words++
			firstWord = cmp.Or(firstWord, field)
		}
	}
	notANumber := func() error { return fmt.Errorf("%.20q is not a whole number", firstWord) }
	values := numbers + squares
	isProse := words > 0 && (values < leastQueens || !wordsStandApart(line))
	switch {
	case isProse && values >= leastQueens && values >= 2*words:
		return notANumber() // This is a slip in a list, and no title.
	case isProse:
		s.prose = cmp.Or(s.prose, notANumber())
		s.continues = false
	case label != "" && values < leastQueens && !isPartOfABoard(label, line, values, squares):
		s.continues = false // This is a count, as in "conflicts: 0".
	case squares > 0:
		s.scanSquares(line)
	case numbers > 0:
		s.scanNumbers(line)
	case s.depth > 0 || strings.ContainsAny(line, openBrackets):
		s.scanNumbers(line) // Its brackets count.
	}
	return nil
}

const openBrackets, closeBrackets = "([{", ")]}"

func isLetterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isDecoration keeps the minus sign and the point, so that -1 and 1.5 are not misread.
func isDecoration(c rune) bool { return !isLetterOrDigit(c) && c != '-' && c != '.' }

// wordsStandApart reports whether all of a line's words stand before its numbers, or
// outside its brackets.
func wordsStandApart(line string) bool {
	start := strings.IndexFunc(line, unicode.IsDigit)
	end := len(line)
	if closing := strings.LastIndexAny(line, closeBrackets); closing > start {
		end = closing
	}
	return !strings.ContainsFunc(line[start:end], unicode.IsLetter) && !strings.Contains(line[start:end], ".")
}

// isPartOfABoard judges a line with a label and few values.
func isPartOfABoard(label, line string, values, squares int) bool {
	isPair := values == 2 && strings.ContainsAny(line, openBrackets)
	isDigits := values == 1 && len(strings.TrimSpace(line)) >= leastQueens && solutionLabel.MatchString(label)
	return squares > 0 || isPair || isDigits || label == "placement:"
}

// parseSquare takes c1 and Qc1.
func parseSquare(name string) (knight.Square, bool) {
	const mostLetters = 2
	if len(name) > 2 && (name[0] == 'Q' || name[0] == 'q') && unicode.IsLetter(rune(name[1])) {
		name = name[1:]
	}
	square, err := knight.ParseSquare(name)
	return square, err == nil && strings.IndexFunc(name, unicode.IsDigit) <= mostLetters
}

// gridCells returns the cells of a line such as ". Q . ." or "3 |   | Q |", or nil.
func gridCells(line string) []int {
	if strings.Count(line, "|") > 2 {
		line = ruledCells(line)
	}
	queenMarks, emptyMarks := "Qq♕♛", ".·•_-*#xX□■"
	switch {
	case !strings.ContainsAny(line, emptyMarks):
		emptyMarks = "0o" // Beside other marks, a 0 is the number of the row.
	case !strings.ContainsAny(line, queenMarks) && strings.Count(line, ".") >= leastQueens-1:
		queenMarks = "xX*#"
	}
	var cells []int
	for _, c := range line {
		switch {
		case strings.ContainsRune(queenMarks, c):
			cells = append(cells, 1)
		case strings.ContainsRune(emptyMarks, c):
			cells = append(cells, 0)
		case unicode.IsLetter(c):
			return nil
		}
	}
	// A row of dots is kept, so that the lack of its queen is named. One of dashes is a rule.
	isEmptyRow := len(cells) >= leastQueens && strings.Count(line, ".") == len(cells)
	if slices.Contains(cells, 1) || (isEmptyRow && !strings.ContainsFunc(line, unicode.IsDigit)) {
		return cells
	}
	return nil
}

// ruledCells puts a dot into each blank cell between two rules.
func ruledCells(line string) string {
	cells := strings.Split(line, "|")
	for i := 1; i < len(cells)-1; i++ {
		cells[i] = cmp.Or(strings.TrimSpace(cells[i]), ".")
	}
	return strings.Join(cells, " ")
}

// parseWhole takes 3, and also NumPy's 3. and 3.0.
func parseWhole(field string) (int, error) {
	whole, fraction, _ := strings.Cut(field, ".")
	if strings.Trim(fraction, "0") != "" {
		whole = field
	}
	// Ten digits are a board, and pass an int of 32 bits. They are read from their text.
	n, err := strconv.ParseInt(whole, 10, 64)
	return int(max(min(n, math.MaxInt), math.MinInt)), err
}

// scanSquares passes over numbers, which can only count the queens.
func (s *scanner) scanSquares(line string) {
	s.begin(squareLine)
	for field := range strings.FieldsFuncSeq(line, func(c rune) bool { return !isLetterOrDigit(c) }) {
		if square, ok := parseSquare(field); ok {
			s.add(square.Y, square.X)
		}
	}
	s.endGroup(false)
}

func (s *scanner) scanNumbers(line string) {
	const mostDigits = 10
	b := s.begin(numberLine)
	for line != "" {
		length := strings.IndexFunc(line, isDecoration)
		if length < 0 {
			length = len(line)
		}
		if length == 0 {
			mark, size := utf8.DecodeRuneInString(line)
			s.scanMark(mark)
			line = line[size:]
			continue
		}
		field := line[:length]
		line = line[length:]
		if n, err := parseWhole(field); err == nil {
			s.add(n)
			isDigits := leastQueens <= length && length <= mostDigits && !strings.ContainsAny(field, "-.")
			if isDigits && len(b.digits) == len(b.values)-1 {
				b.digits = append(b.digits, field)
			}
		}
	}
	if s.depth == 0 {
		s.endGroup(false)
	}
}

// scanMark follows the brackets.
func (s *scanner) scanMark(c rune) {
	switch {
	case strings.ContainsRune(openBrackets, c):
		s.endGroup(false)
		s.depth++
	case strings.ContainsRune(closeBrackets, c):
		s.endGroup(true)
		s.depth = max(s.depth-1, 0)
	case c == ';' && s.inGroup >= leastQueens:
		s.endGroup(false) // MATLAB ends a row so.
	}
}

// begin returns the block that a line of the given kind belongs to.
func (s *scanner) begin(kind lineKind) *block {
	if !s.continues || s.open().kind != kind {
		s.endGroup(false)
		s.blocks = append(s.blocks, block{kind: kind})
		s.continues = true
	}
	return s.open()
}

func (s *scanner) open() *block { return &s.blocks[len(s.blocks)-1] }

func (s *scanner) add(values ...int) {
	s.open().values = append(s.open().values, values...)
	s.inGroup += len(values)
}

func (s *scanner) endGroup(byBracket bool) {
	if s.inGroup == 0 {
		return
	}
	b := s.open()
	b.groups = append(b.groups, s.inGroup)
	if byBracket && s.inGroup == 2 {
		b.bracketedPairs++
	}
	s.inGroup = 0
}

// withoutTrifles drops what stands around boards: a size or a count on a line of its
// own, and the numbers that head a grid's columns.
func withoutTrifles(blocks []block) []block {
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return len(b.values) == 0 })
	hasGrid := slices.ContainsFunc(blocks, func(b block) bool { return b.kind == gridLine })
	isSmall := func(b block) bool { return len(b.values) < leastQueens && len(b.digits) == 0 }
	hasLarge := slices.ContainsFunc(blocks, func(b block) bool { return !isSmall(b) })

	var kept []block
	for _, b := range blocks {
		if b.kind == numberLine && b.countsUp() && (hasGrid || b.headsZerosAndOnes()) {
			b.values, b.groups = b.values[b.groups[0]:], b.groups[1:]
		}
		if len(b.groups) > 1 && b.groups[0] == 1 && b.groups[1] >= leastQueens && b.values[0] == b.groups[1] {
			b.values, b.groups = b.values[1:], b.groups[1:] // The first line is the size.
		}
		isTrifle := len(b.values) == 0 || (hasLarge && isSmall(b))
		if !isTrifle {
			kept = append(kept, b)
		}
	}
	return kept
}

// countsUp reports whether the first group is 0, 1, 2 and so on, or the same from 1.
func (b block) countsUp() bool {
	for i, value := range b.values[:b.groups[0]] {
		if value != b.values[0]+i {
			return false
		}
	}
	return b.groups[0] >= leastQueens
}

func (b block) headsZerosAndOnes() bool {
	if len(b.groups) == 1 {
		return false
	}
	_, _, ok := block{values: b.values[b.groups[0]:], groups: b.groups[1:]}.asZerosAndOnes()
	return ok
}
