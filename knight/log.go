package knight

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// AppendLine appends the walk as a line of KnightsTour.txt, without the line
// ending: "Iteration # 8231 (60 moves):a1 b3 c5 ", with a space after every square.
func AppendLine(dst []byte, w Walk) []byte {
	dst = fmt.Appendf(dst, "Iteration # %d (%d moves):", w.Iteration, len(w.Squares))
	for _, sq := range w.Squares {
		dst = w.Board.Square(sq).appendName(dst)
		dst = append(dst, ' ')
	}
	return dst
}

// A logParser reads plain text, which is log lines, bare lists of squares and bare
// matrices. It goes line by line, and so takes a file of any size. A list or a matrix
// may run over many lines, so it stays open until a line of another kind, or the
// end, closes it.
//
// What it reads as tours is someone's key, and may never be read otherwise.
type logParser struct {
	words *wordReader
	given Board // zero if the board is to be inferred
	log   Log

	walk       verifier // the open walk
	oneToALine bool     // the last line of the open bare list held one square
	matrix     matrix   // the open matrix

	sawLogLine bool
	title      error // the first line of prose, which only a log line can excuse
}

// unnumbered is the iteration of a walk that does not come from a log line.
const unnumbered = 0

func (p *logParser) parse() error {
	for p.words.nextLine() {
		err := p.parseLine()
		if p.words.err != nil {
			break // A line that could not be read would only seem to be at fault.
		}
		if err != nil {
			err = fmt.Errorf("line %d: %w", p.words.line, err)
		}
		if err := p.excuseProse(err); err != nil {
			return err
		}
	}
	if p.words.err != nil {
		return p.words.err
	}
	if p.title != nil {
		return p.title
	}
	p.endWalk(unnumbered)
	return p.endMatrix()
}

// A proseError is a line that begins with neither squares nor numbers.
type proseError struct{ error }

// excuseProse takes a line's error, or nil, and lets titles and footers stand around
// log lines. Around anything else they are left to the readings in readings.go.
func (p *logParser) excuseProse(err error) error {
	begun := p.log.Walks > 0 || len(p.walk.squares) > 0 || p.matrix.numbers != nil
	isProse := errors.As(err, new(proseError))
	switch {
	case p.title != nil && begun:
		return p.title
	case !isProse || (begun && !p.sawLogLine) || p.restOfLineHoldsAWalk():
		return err
	case !begun && p.title == nil:
		p.title = err
	}
	return nil
}

func (p *logParser) restOfLineHoldsAWalk() bool {
	squares := 0
	for word, ok := p.words.next(); ok; word, ok = p.words.next() {
		if _, err := ParseSquare(word); err == nil {
			squares++
		}
	}
	return squares >= smallestTour
}

// parseLine tells the kind of a line by its first word.
func (p *logParser) parseLine() error {
	word, ok := p.words.next()
	switch {
	case !ok:
		return nil // The line is blank or a comment.
	case strings.HasPrefix(word, "sep="):
		return nil // A spreadsheet names its separator so.
	case strings.HasPrefix(word, "iteration") && word != "iterations":
		return p.logLine(strings.TrimPrefix(word, "iteration"))
	case '0' <= word[0] && word[0] <= '9':
		return p.matrixRow(word)
	default:
		return p.bareLine(word)
	}
}

var errLineStart = errors.New(`the line does not begin like "Iteration # 12 (60 moves):"`)

// logLine reads what follows "Iteration". number is what was joined to that word.
func (p *logParser) logLine(number string) error {
	const maxIteration = 1 << 62

	p.endWalk(unnumbered)
	if err := p.endMatrix(); err != nil {
		return err
	}

	// A missing word is empty, and fails the checks below.
	if number == "" {
		number, _ = p.words.next()
	}
	count, _ := p.words.next()
	unit, _ := p.words.next()

	// The numbers are read as floats because MATLAB writes a large one as 5.12346e+06.
	iteration, err := strconv.ParseFloat(number, 64)
	inRange := 0 <= iteration && iteration < maxIteration
	if err != nil || !inRange {
		return errLineStart
	}
	moves, err := strconv.ParseFloat(count, 64)
	if err != nil || !strings.HasPrefix(unit, "move") {
		return errLineStart
	}
	p.sawLogLine = true
	p.title = nil
	p.log.Reading = asLog

	listed, err := p.visitRestOfLine()
	if err != nil {
		return err
	}
	if listed == 0 || float64(listed) != moves {
		return fmt.Errorf("the line says %s moves and lists %d squares", count, listed)
	}
	p.endWalk(int64(iteration))
	return nil
}

// bareLine reads a list of squares, of which word is the first.
func (p *logParser) bareLine(word string) error {
	first, err := ParseSquare(word)
	if err != nil {
		return proseError{err}
	}
	p.log.Reading = cmp.Or(p.log.Reading, asSquares)
	if err := p.endMatrix(); err != nil {
		return err
	}
	if !p.continuesWith(first) {
		p.endWalk(unnumbered)
	}
	if err := p.visit(first); err != nil {
		return err
	}
	more, err := p.visitRestOfLine()
	p.oneToALine = more == 0
	return err
}

// continuesWith reports whether a line that begins with s belongs to the list
// above it. A long list is often wrapped, or written one square to a line. In the
// latter, a square out of reach is a fault to report, and not a new walk.
func (p *logParser) continuesWith(s Square) bool {
	if len(p.walk.squares) == 0 || p.walk.visited(s) {
		return false
	}
	return p.oneToALine || p.walk.last().attacks(s)
}

// visitRestOfLine adds the line's remaining squares to the walk, and counts them.
func (p *logParser) visitRestOfLine() (int, error) {
	for count := 0; ; count++ {
		word, ok := p.words.next()
		if !ok {
			return count, nil
		}
		s, err := ParseSquare(word)
		if err != nil {
			return count, fmt.Errorf("move %d: %w", len(p.walk.squares)+1, err)
		}
		if err := p.visit(s); err != nil {
			return count, err
		}
	}
}

// visit adds a square to the open walk.
func (p *logParser) visit(s Square) error {
	if err := p.walk.visit(s); err != nil {
		return newMoveError(err, p.log.Board.union(p.walk.extent), p.walk.squares, s)
	}
	return nil
}

// endWalk adds the open walk to the log, if there is one.
func (p *logParser) endWalk(iteration int64) {
	ended := p.walk
	if len(ended.squares) == 0 {
		return
	}
	p.walk = verifier{board: p.given, squares: ended.squares[:0]}
	p.log.add(ended.extent, ended.squares, iteration)
}
