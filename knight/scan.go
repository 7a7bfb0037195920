package knight

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// This file is the first step in reading a tour in any dress. It keeps the squares,
// numbers and words of a text, and drops all else: rules, brackets, arrows, commas.

type tokenKind uint8

const (
	wordToken   tokenKind = iota
	numberToken           // a whole number
	squareToken           // letters and digits, of which the first letters may name a piece
	blankToken            // a dot by itself, which is an empty cell of a matrix
)

type token struct {
	text   string // of a word or a square
	number int32
	line   int32 // from 1
	kind   tokenKind
}

var (
	lineEndings  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	colourEscape = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

// scan returns the tokens of a text, in lower case.
func scan(text string) []token {
	text = strings.ReplaceAll(text, "\x00", "") // These are the high bytes of UTF-16 that has no mark.
	if strings.Contains(text, "\x1b") {         // A regular expression is slow on megabytes.
		text = colourEscape.ReplaceAllString(text, "")
	}
	text = strings.ToLower(lineEndings.Replace(text))

	const bytesPerToken = 6 // in a large tour; a guess that saves most of the copying
	s := scanner{tokens: make([]token, 0, len(text)/bytesPerToken)}
	for line := range strings.Lines(text) {
		s.number++
		s.line = strings.TrimSpace(line)
		if strings.HasPrefix(s.line, "#") || strings.HasPrefix(s.line, "%") {
			continue
		}
		for s.at = 0; s.at < len(s.line); {
			s.at += s.scanOne()
		}
	}
	return s.tokens
}

type scanner struct {
	tokens []token
	line   string
	number int32 // of the line
	at     int   // in the line
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
func isInName(c byte) bool { return isDigit(c) || isLetter(c) || c == '_' }

// peek returns the byte at an offset from the present one, or a space beyond the line.
func (s *scanner) peek(offset int) byte {
	if i := s.at + offset; 0 <= i && i < len(s.line) {
		return s.line[i]
	}
	return ' '
}

// skip returns the first offset, from the given one on, whose byte is not wanted.
func (s *scanner) skip(offset int, wanted func(byte) bool) int {
	for wanted(s.peek(offset)) {
		offset++
	}
	return offset
}

func (s *scanner) next(length int) string { return s.line[s.at : s.at+length] }

func (s *scanner) emit(t token) {
	t.line = s.number
	s.tokens = append(s.tokens, t)
}

func (s *scanner) emitWord(length int) int {
	s.emit(token{kind: wordToken, text: s.next(length)})
	return length
}

// scanOne emits what begins at the present byte, and returns its length.
func (s *scanner) scanOne() int {
	c, before, after := s.peek(0), s.peek(-1), s.peek(1)
	followsValue := isInName(before) || strings.IndexByte(")].-", before) >= 0
	switch {
	case isDigit(c), c == '-' && isDigit(after) && !followsValue:
		return s.scanNumber()
	case isLetter(c):
		return s.scanName()
	case c == '.' && !followsValue && !isInName(after) && after != '.':
		s.emit(token{kind: blankToken})
	case c == '\\':
		return s.scanCommand()
	case c == '"':
		return s.scanKey()
	case c == ':', c == '=' && before != '=' && after != '=' && after != '>':
		return s.emitWord(1) // It parts a title or a name from what follows.
	}
	return 1
}

// scanNumber takes 12, 12. and NumPy's 1.2e+01 as numbers, and 0.5 and 6x6 as words.
func (s *scanner) scanNumber() int {
	length := s.skip(1, isDigit)
	hasPoint := s.peek(length) == '.'
	if hasPoint {
		length = s.skip(length+1, isDigit)
	}
	// An exponent needs its sign, since 1.e4 is a first move.
	hasExponent := s.peek(length) == 'e' && (s.peek(length+1) == '+' || s.peek(length+1) == '-')
	if hasExponent {
		length = s.skip(length+2, isDigit)
	}
	if !hasPoint && isLetter(s.peek(length)) {
		return s.emitWord(s.skip(length, isInName))
	}
	n, err := strconv.ParseFloat(s.next(length), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) >= maxSquares {
		return s.emitWord(length)
	}
	s.emit(token{kind: numberToken, number: int32(n)})
	return length
}

// scanName takes c3, Nc3 and the move b1c3 as squares, and np.int64 as a word. A
// letter by itself heads a row or a column, or stands for "by", and is dropped.
func (s *scanner) scanName() int {
	const mostLetters = 4 // a piece's, and those of 18,278 files

	length := s.skip(0, isInName)
	for isLetter(s.peek(length-1)) && s.peek(length) == '.' && isLetter(s.peek(length+1)) {
		length = s.skip(length+1, isInName)
	}
	if length == 1 {
		return length
	}
	tokensBefore := len(s.tokens)
	for start := 0; start < length; {
		digits := s.skip(start, isLetter)
		end := s.skip(digits, isDigit)
		name := s.line[s.at+start : s.at+end]
		if _, err := ParseSquare(name); err != nil || digits-start > mostLetters {
			s.tokens = s.tokens[:tokensBefore]
			return s.emitWord(length)
		}
		s.emit(token{kind: squareToken, text: name})
		start = end
	}
	return length
}

// scanCommand drops a LaTeX command such as \hline. \begin and \end are kept as
// words, since their arguments may hold numbers.
func (s *scanner) scanCommand() int {
	length := s.skip(1, isLetter)
	switch s.next(length) {
	case `\begin`, `\end`:
		return s.emitWord(length)
	case `\`:
		if s.peek(1) == '\\' {
			return 2 // The end of a row is no command, whatever follows it.
		}
	}
	return length
}

// scanKey takes the key of a JSON object as one word, even if it is a number.
func (s *scanner) scanKey() int {
	length := s.skip(1, isInName)
	if s.peek(length) != '"' || s.peek(length+1) != ':' {
		return 1
	}
	return s.emitWord(length + 2)
}
