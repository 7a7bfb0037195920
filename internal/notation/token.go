// Package notation finds the values in a text that holds tours or boards, however a program or a
// book has dressed them. It knows nothing of knights or queens.
//
// A [Scanner] turns the text into tokens. [Text.Passages] then leaves out titles and labels, and
// returns the runs of values between them. A reader must account for every value of a passage.
//
// A file of tours is a key. So a text that is read as tours now must always be read as those tours.
package notation

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A Kind says what a token is.
type Kind uint8

// The kinds of token.
const (
	Number  Kind = iota // a whole one, X, that was written with Y digits
	Square              // at (X, Y), from 0
	Missing             // what stands where a number belongs: None, 2.5, a dot or a blank
	Symbol              // any other character, such as a cell of a grid
	Word
)

// A Lead is the set of things that stand between a token and the one before it.
type Lead uint8

// The things that may lead a token.
const (
	Comma Lead = 1 << iota
	Semicolon
	Bracket
	Colon     // or an equals sign
	Break     // the end of a line, outside all brackets
	EmptyLine // or several
	RowKey    // a word that names the axis, such as "row" or "y"
	ColumnKey
)

// A Token is small, since a tour may have millions. If it is no number or square, X numbers its spelling.
type Token struct {
	Kind   Kind
	Lead   Lead
	Column uint16 // from 1; the largest stands for any beyond
	Line   int32  // from 1
	X, Y   int32
}

// IsZero reports whether t stands for no token.
func (t Token) IsZero() bool { return t.Line == 0 }

// IsValue reports whether t is anything but a word.
func (t Token) IsValue() bool { return t.Kind != Word }

// Has reports whether any of some things leads t.
func (t Token) Has(lead Lead) bool { return t.Lead&lead != 0 }

// A Text is a list of tokens, with their spellings.
type Text struct {
	Tokens     []Token
	spellings  []string
	numbers    map[string]int32 // of the spellings
	firstTitle int32
}

// Spelt returns t with another kind and spelling.
func (text *Text) Spelt(t Token, kind Kind, spelling string) Token {
	number, known := text.numbers[spelling]
	if !known {
		if text.numbers == nil {
			text.numbers = map[string]int32{}
		}
		number = int32(len(text.spellings))
		text.numbers[spelling] = number
		text.spellings = append(text.spellings, spelling)
	}
	t.Kind, t.X, t.Y = kind, number, 0
	return t
}

// Spelling returns a token as it was written, in lower case.
func (text *Text) Spelling(t Token) string {
	switch t.Kind {
	case Number:
		return fmt.Sprintf("%0*d", t.Y, t.X)
	case Square:
		return string(AppendSquare(nil, int(t.X), int(t.Y)))
	}
	return text.spellings[t.X]
}

// Stray returns the error for a token that stands where something else, such as "a number", belongs.
func (text *Text) Stray(t Token, wanted string) error {
	found := strconv.Quote(text.Spelling(t))
	if text.Spelling(t) == "" {
		found = "a blank"
	}
	return fmt.Errorf("line %d, column %d: %.40s is not %s", t.Line, t.Column, found, wanted)
}

// ErrNothing returns the error for a text in which no passage was found. It names the first line
// that was taken for a title, and had a number or a square.
func (text *Text) ErrNothing(wanted string) error {
	if text.firstTitle == 0 {
		return fmt.Errorf("the text holds no %s", wanted)
	}
	return fmt.Errorf("the text holds no %s: line %d has too few values among its words", wanted, text.firstTitle)
}

// Cut yields the runs of tokens that begin where begins reports true.
func Cut(tokens []Token, begins func(before, t Token) bool) iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		for start, end := 0, 1; start < len(tokens); end++ {
			if end == len(tokens) || begins(tokens[end-1], tokens[end]) {
				if !yield(tokens[start:end:end]) {
					return
				}
				start = end
			}
		}
	}
}

// Lines yields the tokens of each line.
func Lines(tokens []Token) iter.Seq[[]Token] {
	return Cut(tokens, func(before, t Token) bool { return t.Line != before.Line })
}

// Paragraphs returns the tokens between empty lines.
func Paragraphs(tokens []Token) [][]Token {
	return slices.Collect(Cut(tokens, func(_, t Token) bool { return t.Has(EmptyLine) }))
}

// Find returns the index of the first token of a kind, or -1.
func Find(tokens []Token, kind Kind) int {
	return slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == kind })
}

// Keep drops, in place, the tokens that are not wanted. What led one then leads the next.
func Keep(tokens []Token, wanted func(Token) bool) []Token {
	kept := tokens[:0]
	var lead Lead
	for _, t := range tokens {
		if lead |= t.Lead; wanted(t) {
			t.Lead, lead = lead, 0
			kept = append(kept, t)
		}
	}
	return kept
}

// A square's name is its file in letters and then its rank in digits. The files run as a
// spreadsheet's columns do, from a to z and on with aa and ab. That is base 26 with the digits
// 1 to 26 and no zero.
const alphabet = "abcdefghijklmnopqrstuvwxyz"

// AppendSquare appends the name of a square whose coordinates are not negative.
func AppendSquare(dst []byte, x, y int) []byte {
	// The letters come out last first.
	first := len(dst)
	for ; x >= 0; x = x/len(alphabet) - 1 {
		dst = append(dst, alphabet[x%len(alphabet)])
	}
	slices.Reverse(dst[first:])
	return strconv.AppendUint(dst, uint64(y)+1, 10)
}

// ParseSquare reads a square's name, in lower case.
func ParseSquare(name string) (x, y int32, ok bool) {
	// These limits keep both coordinates within an int32.
	const maxLetters, rankBits = 6, 30

	letters := strings.IndexFunc(name, func(c rune) bool { return c < 'a' || c > 'z' })
	if letters < 1 || letters > maxLetters {
		return 0, 0, false
	}
	rank, err := strconv.ParseUint(name[letters:], 10, rankBits)
	for _, letter := range name[:letters] {
		x = x*int32(len(alphabet)) + letter - 'a' + 1
	}
	return x - 1, int32(rank) - 1, err == nil && rank > 0
}
