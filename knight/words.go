package knight

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A wordReader splits text into lines of lower-case words. It never holds a
// whole line, which for a large board runs to hundreds of megabytes.
type wordReader struct {
	r       *bufio.Reader
	line    int   // the number of the current line, from 1
	inLine  bool  // the end of that line has not been read
	atStart bool  // no word of that line has begun
	afterCR bool  // the last character was a carriage return
	ended   bool  // there is no more text
	err     error // why the text could not be read

	readFailed bool // err is the reader's, and no fault of the text
}

func newWordReader(text io.Reader) *wordReader {
	const bufferSize = 1 << 16
	return &wordReader{r: bufio.NewReaderSize(text, bufferSize)}
}

// readRune returns '\n' for any line ending, and for the end of the text.
func (w *wordReader) readRune() rune {
	c, _, err := w.r.ReadRune()
	for err == nil && c == 0 { // These are the high bytes of UTF-16 that has no mark.
		c, _, err = w.r.ReadRune()
	}
	if err != nil {
		w.ended = true
		if !errors.Is(err, io.EOF) {
			w.err = err
			w.readFailed = true
		}
		return '\n'
	}
	endsCRLF := w.afterCR && c == '\n'
	w.afterCR = c == '\r'
	switch {
	case endsCRLF:
		return w.readRune() // The carriage return has ended the line already.
	case c == '\r':
		return '\n'
	}
	return c
}

// nextLine skips what is left of this line and reports whether there is another.
func (w *wordReader) nextLine() bool {
	for w.inLine {
		w.inLine = w.readRune() != '\n'
	}
	if w.ended || w.err != nil {
		return false
	}
	w.line++
	w.inLine = true
	w.atStart = true
	return true
}

// next returns the line's next word, if it has one. A comment has none.
func (w *wordReader) next() (string, bool) {
	const maxWord = 64 // bytes
	word := make([]byte, 0, maxWord)
	for w.inLine {
		c := w.readRune()
		w.inLine = c != '\n'
		if w.atStart && (c == '#' || c == '%') {
			return "", false
		}

		// A dash stands between squares, except in a number such as 1.0e-00.
		separates := isSeparator(c) || (c == '-' && !awaitsExponent(word))
		if separates {
			if len(word) > 0 {
				break
			}
			continue
		}
		if unicode.IsControl(c) {
			w.err = fmt.Errorf("line %d: this is not the text of a tour log", w.line)
			w.inLine = false
			return "", false
		}
		w.atStart = false
		word = utf8.AppendRune(word, unicode.ToLower(c))
		if len(word) > maxWord {
			break // No square or number is as long, so the rest cannot matter.
		}
	}
	return string(word), len(word) > 0
}

func isSeparator(c rune) bool {
	const (
		punctuation    = `,;:|#()[]"'>→`
		byteOrderMark  = "\ufeff"
		zeroWidthSpace = "\u200b"
		dosEndOfFile   = "\x1a"
		separators     = punctuation + byteOrderMark + zeroWidthSpace + dosEndOfFile
	)
	// Most characters are these, and need no search.
	if ('a' <= c && c <= 'z') || ('0' <= c && c <= '9') {
		return false
	}
	return unicode.IsSpace(c) || strings.ContainsRune(separators, c)
}

// awaitsExponent reports whether word is a number up to the e of its exponent.
// Digits, the point and the plus sign all sort before the letters.
func awaitsExponent(word []byte) bool {
	return len(word) > 1 && word[0] <= '9' && word[len(word)-1] == 'e'
}
