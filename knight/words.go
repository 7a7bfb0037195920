package knight

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// A wordReader splits text into lines of lower-case words. It never holds a
// whole line, which for a large board runs to hundreds of megabytes.
type wordReader struct {
	r       *bufio.Reader
	low     int // in UTF-16, which byte of a pair is the low one; -1 in UTF-8
	line    int
	inLine  bool
	atStart bool // of the line
	afterCR bool
	eof     bool
	err     error
}

func newWordReader(r io.Reader) *wordReader {
	w := &wordReader{r: bufio.NewReaderSize(r, 1<<16), low: -1}
	head, err := w.r.Peek(2)
	switch {
	case err != nil:
		if !errors.Is(err, io.EOF) {
			w.err = err
		}
	case string(head) == "\xff\xfe" || head[1] == 0:
		w.low = 0
	case string(head) == "\xfe\xff" || head[0] == 0:
		w.low = 1
	}
	return w
}

// readRune returns '\n' for any line ending, and for the end of the text.
func (w *wordReader) readRune() rune {
	var c rune
	var err error
	if w.low < 0 {
		c, _, err = w.r.ReadRune()
	} else {
		var pair [2]byte
		if pair[0], err = w.r.ReadByte(); err == nil {
			pair[1], err = w.r.ReadByte()
		}
		c = rune(pair[w.low]) | rune(pair[1-w.low])<<8
	}
	if err != nil {
		if w.eof = true; !errors.Is(err, io.EOF) {
			w.err = err
		}
		return '\n'
	}
	wasCR := w.afterCR
	if w.afterCR = c == '\r'; w.afterCR {
		return '\n'
	}
	if c == '\n' && wasCR {
		return w.readRune()
	}
	return c
}

// nextLine skips what is left of this line and reports whether there is another.
func (w *wordReader) nextLine() bool {
	for w.inLine {
		w.inLine = w.readRune() != '\n'
	}
	if w.eof || w.err != nil {
		return false
	}
	w.line++
	w.inLine, w.atStart = true, true
	return true
}

// next returns the line's next word, if it has one.
func (w *wordReader) next() (string, bool) {
	const maxWord = 64
	word := make([]byte, 0, maxWord)
	for w.inLine {
		c := w.readRune()
		w.inLine = c != '\n'
		if w.atStart && (c == '#' || c == '%') {
			return "", false
		}
		if isSeparator(c) || c == '-' && !isExponent(word) {
			if len(word) > 0 {
				break
			}
			continue
		}
		if len(word) >= maxWord || unicode.IsControl(c) {
			w.err, w.inLine = fmt.Errorf("line %d: this is not the text of a tour log", w.line), false
			return "", false
		}
		w.atStart = false
		word = append(word, string(unicode.ToLower(c))...)
	}
	return string(word), len(word) > 0
}

func isSeparator(c rune) bool {
	if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
		return false
	}
	const byteOrderMark, zeroWidthSpace, dosEndOfFile = "\ufeff", "\u200b", "\x1a"
	return unicode.IsSpace(c) || strings.ContainsRune(`,;:|#()[]"'>→`+byteOrderMark+zeroWidthSpace+dosEndOfFile, c)
}

// isExponent reports whether word is a number up to the e of its exponent.
func isExponent(word []byte) bool {
	return len(word) > 1 && word[0] <= '9' && word[len(word)-1] == 'e'
}
