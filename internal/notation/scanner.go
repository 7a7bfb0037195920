package notation

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// A Scanner reads tokens from UTF-8 or UTF-16. It never holds a whole line, which for a large
// board runs to hundreds of megabytes.
type Scanner struct {
	Text
	Comments string // the characters with which a line that is to be skipped begins
	Err      error  // The text could not be read, or is no text.

	input     *bufio.Reader
	next      Token // its place, and what has led it so far
	depth     int   // of open brackets
	before    byte  // the last one that was read
	opener    rune  // the comma, bar or bracket that was read last, if only spaces have followed it
	inLine    bool  // The line has more than spaces.
	inComment bool
	hasBlank  bool // The line has an empty field.
	queued    []Token
}

// NewScanner returns a scanner at the beginning of a text.
func NewScanner(r io.Reader) *Scanner {
	highBytes := runes.Remove(runes.Predicate(func(c rune) bool { return c == 0 })) // of UTF-16 with no mark
	decoded := transform.NewReader(r, transform.Chain(encodings.BOMOverride(transform.Nop), highBytes))
	return &Scanner{
		input:  bufio.NewReaderSize(io.MultiReader(decoded, strings.NewReader("\n")), 1<<16),
		next:   Token{Line: 1, Column: 1, Lead: Break},
		before: ' ',
		opener: '\n',
	}
}

// Next returns the zero Token at the end of the text. A caller that is to refuse what is no text checks Err.
func (s *Scanner) Next() Token {
	const longestToken = 4096
	for len(s.queued) == 0 {
		ahead, err := s.input.Peek(longestToken)
		if !errors.Is(err, io.EOF) {
			s.Err = cmp.Or(s.Err, err)
		}
		if len(ahead) == 0 {
			return Token{}
		}
		line := s.next.Line
		length := s.scan(ahead)
		if s.before = ahead[length-1]; s.next.Line == line {
			s.next.Column = uint16(min(int(s.next.Column)+utf8.RuneCount(ahead[:length]), math.MaxUint16))
		}
		_, _ = s.input.Discard(length) // They are in the buffer.
	}
	t := s.queued[0]
	s.queued = append(s.queued[:0], s.queued[1:]...)
	return t
}

func (s *Scanner) emit(kind Kind, x, y int32) {
	t := s.next
	t.Kind, t.X, t.Y = kind, x, y
	s.queued = append(s.queued, t)
	s.next.Lead, s.opener = 0, 0
}

// emitSpelt returns the length of what it has emitted.
func (s *Scanner) emitSpelt(kind Kind, written []byte) int {
	spelling := strings.ToLower(string(written))
	if missing[spelling] {
		kind = Missing
	}
	s.emit(kind, s.Spelt(Token{}, kind, spelling).X, 0)
	s.next.Lead = axes[spelling]
	return len(written)
}

var (
	missing = map[string]bool{"none": true, "nan": true, "null": true, "nil": true, "na": true, "undefined": true}
	axes    = map[string]Lead{"row": RowKey, "y": RowKey, "col": ColumnKey, "column": ColumnKey, "x": ColumnKey}

	// These begin a line: R's "[1] 5 8", and an item's number as in "1. [5, 8]" but not NumPy's "1. 5. 8.".
	vectorIndex = regexp.MustCompile(`^(\[\d+,?\][ \t]+)[^\s\[]`)
	itemNumber  = regexp.MustCompile(`^(\d+[.)])[ \t][^.\r\n]*(?:[\r\n]|$)`)

	colourEscape = regexp.MustCompile("^\x1b\\[[0-9;]*m")
	latexCommand = regexp.MustCompile(`^\\(?:\\|[a-zA-Z]*)`)
	clockTime    = regexp.MustCompile(`^\d\d?:\d\d:\d\d\b`)
	jsonKey      = regexp.MustCompile(`^"(\w+)":`)
	blankString  = regexp.MustCompile(`^(' ?'|" ?")`)
)

// separators part the fields of a line.
const separators = ",;&"

// invisible are a byte-order mark, a space of no width, what makes a symbol an emoji, and DOS's end of file.
const invisible = "\ufeff\u200b\ufe0f\x1a"

// scan emits what the text ahead begins with, if that is a token, and returns its length.
func (s *Scanner) scan(ahead []byte) int {
	c, size := utf8.DecodeRune(ahead)
	switch {
	case c == '\n' && s.before == '\r':
		s.next.Column = 0
		return size
	case c == '\n', c == '\r':
		s.endLine()
		return size
	case s.inComment, c == ' ', unicode.IsSpace(c), strings.ContainsRune(invisible, c):
		return size
	case c == '\x1b' && colourEscape.Match(ahead):
		return len(colourEscape.Find(ahead))
	case unicode.IsControl(c):
		s.Err = cmp.Or(s.Err, fmt.Errorf("line %d: this is no text", s.next.Line))
		return size
	}
	if !s.inLine {
		s.inLine = true
		if length := s.scanStartOfLine(c, ahead); length > 0 {
			return length
		}
	}

	followsValue := isInName(s.before) || strings.IndexByte(")].-", s.before) >= 0
	switch {
	case isDigit(ahead[0]), c == '-' && isDigit(at(ahead, 1)) && !followsValue:
		return s.scanNumber(ahead)
	case isLetter(ahead[0]):
		return s.scanName(ahead)
	case unicode.IsLetter(c):
		rest := bytes.TrimLeftFunc(ahead, func(c rune) bool { return c >= utf8.RuneSelf && unicode.IsLetter(c) })
		return s.emitSpelt(Word, ahead[:len(ahead)-len(rest)])
	case c == '\\':
		command := latexCommand.Find(ahead)
		if name := string(command); name == `\begin` || name == `\end` { // Their arguments may hold numbers.
			s.emitSpelt(Word, command)
		}
		return len(command)
	case c == '"' && jsonKey.Match(ahead):
		return s.emitSpelt(Word, jsonKey.FindSubmatch(ahead)[1]) + len(`""`)
	case strings.IndexByte(" ,[", s.before) >= 0 && blankString.Match(ahead):
		s.emitSpelt(Missing, nil)
		return len(blankString.Find(ahead))
	}
	s.scanMark(c, ahead[:size], at(ahead, size))
	return size
}

func (s *Scanner) endLine() {
	// A list may end with a comma, but a row of a spreadsheet that does has one more blank.
	if s.hasBlank && strings.ContainsRune(separators, s.opener) {
		s.emitSpelt(Missing, nil)
	}
	if !s.inLine {
		s.next.Lead |= EmptyLine
	}
	if s.depth == 0 {
		s.next.Lead |= Break
		s.opener = '\n'
	}
	s.next.Lead &^= RowKey | ColumnKey
	s.next.Line++
	s.next.Column = 1
	s.inLine, s.inComment, s.hasBlank = false, false, false
}

func (s *Scanner) scanStartOfLine(c rune, ahead []byte) int {
	switch {
	case strings.ContainsRune(s.Comments, c):
		s.inComment = true
		return 1
	case c == '[' && vectorIndex.Match(ahead):
		return len(vectorIndex.FindSubmatch(ahead)[1])
	case isDigit(ahead[0]) && strings.IndexByte(".)", at(ahead, skip(ahead, 0, isDigit))) >= 0 && itemNumber.Match(ahead):
		s.scanNumber(ahead)
		s.next.Lead |= Colon
		return len(itemNumber.FindSubmatch(ahead)[1])
	}
	return 0
}

// scanMark takes punctuation as the lead of the next token, and any other character as a symbol.
func (s *Scanner) scanMark(c rune, written []byte, after byte) {
	const bars = "|│┃║"
	isSeparator, isBar := strings.ContainsRune(separators, c), strings.ContainsRune(bars, c)
	afterSpace := s.before == ' ' || s.before == '\t'
	isEmptyField := isSeparator && strings.ContainsRune(separators+"([:\n", s.opener)
	s.hasBlank = s.hasBlank || isEmptyField
	isEmptyCell := afterSpace && (isBar && strings.ContainsRune(bars, s.opener) || c == ']' && s.opener == '[')
	if isEmptyField || isEmptyCell {
		s.emitSpelt(Missing, nil)
	}

	endsList := s.opener == ')' || s.opener == ']'
	s.opener = c
	isApart := func(b byte) bool { return strings.IndexByte(" \t\r\n,;&|()[]{}'\"", b) >= 0 }
	switch {
	case c == ',', c == '&':
		s.next.Lead |= Comma
	case c == ';':
		s.next.Lead |= Semicolon
	case strings.ContainsRune("([{", c):
		s.next.Lead |= Bracket
		s.depth++
	case strings.ContainsRune(")]}", c):
		s.next.Lead |= Bracket
		s.depth = max(s.depth-1, 0)
	case c == ':', c == '=' && s.before != '=' && after != '=' && after != '>':
		s.next.Lead |= Colon
	case isBar, c == '"', c == '\'':
	case strings.ContainsRune(".?_", c) && isApart(s.before) && isApart(after) && !endsList:
		s.emitSpelt(Missing, written)
	default:
		s.emitSpelt(Symbol, written)
	}
}

// scanNumber takes 12, 12. and NumPy's 1.2e+01 as numbers, 0.5 as missing, and 6x6 as a word.
func (s *Scanner) scanNumber(ahead []byte) int {
	const mostDigits = 9 // that always fit in an int32
	digits := skip(ahead, 1, isDigit)
	if at(ahead, digits) == ':' && clockTime.Match(ahead) {
		return s.emitSpelt(Word, clockTime.Find(ahead))
	}
	length := digits
	if at(ahead, length) == '.' && at(ahead, length+1) != '.' && s.before != '.' {
		length = skip(ahead, length+1, isDigit)
	}
	// After a bare point an exponent needs its sign, since 1.e4 is a first move.
	if at(ahead, length)|caseBit == 'e' {
		sign := at(ahead, length+1)
		if isSigned := sign == '+' || sign == '-'; isSigned && isDigit(at(ahead, length+2)) {
			length = skip(ahead, length+2, isDigit)
		} else if isDigit(sign) && length > digits+1 {
			length = skip(ahead, length+1, isDigit)
		}
	}
	if length == digits && (isLetter(at(ahead, length)) || length > mostDigits) {
		return s.emitSpelt(Word, ahead[:skip(ahead, length, isInName)])
	}
	n, err := strconv.ParseFloat(string(ahead[:length]), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) >= math.MaxInt32 {
		return s.emitSpelt(Missing, ahead[:length])
	}
	s.emit(Number, int32(n), int32(digits))
	return length
}

// scanName takes c3, Nc3 and the move b1c3 as squares, and np.int64 as a word.
func (s *Scanner) scanName(ahead []byte) int {
	length := skip(ahead, 0, isInName)
	for isLetter(ahead[length-1]) && at(ahead, length) == '.' && isLetter(at(ahead, length+1)) {
		length = skip(ahead, length+1, isInName)
	}
	first := s.next
	for start := 0; start < length; {
		end := skip(ahead, skip(ahead, start, isLetter), isDigit)
		x, y, ok := ParseSquare(strings.ToLower(string(ahead[start:end])))
		if !ok {
			s.queued, s.next = s.queued[:0], first
			return s.emitSpelt(Word, ahead[:length])
		}
		s.emit(Square, x, y)
		start = end
	}
	return length
}

const caseBit = 'a' - 'A'

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|caseBit && c|caseBit <= 'z' }
func isInName(c byte) bool { return isDigit(c) || isLetter(c) || c == '_' }

// at returns a space beyond the end.
func at(text []byte, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return ' '
}

// skip returns the first index, from i on, whose byte is not wanted.
func skip(text []byte, i int, wanted func(byte) bool) int {
	for wanted(at(text, i)) {
		i++
	}
	return i
}
