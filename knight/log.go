package knight

import (
	"errors"
	"fmt"
	"io"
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

// A Log is what [ReadLog] found in a file.
type Log struct {
	Board Board
	Walks int    // all of them, complete or not
	Tours []Walk // the complete ones, in order
}

// ReadLog verifies every walk in r and keeps the tours. An error names the line
// and the move at fault. If board is zero, it is the smallest that holds every
// square named.
//
// The text may be UTF-8 or UTF-16, in either case and with any line ending. It
// may hold lines as [AppendLine] writes them, bare lists of squares, and
// matrices of visit numbers counted from 0 or 1. Lines that open with # or %
// are comments.
func ReadLog(r io.Reader, board Board) (Log, error) {
	if r == nil {
		return Log{}, errors.New("there is no log to read: the reader is nil")
	}
	if board != (Board{}) {
		if err := board.validate(); err != nil {
			return Log{}, err
		}
	}
	p := &logParser{
		words: newWordReader(r),
		given: board,
		log:   Log{Board: board},
		walk:  verifier{board: board},
	}
	if err := p.parse(); err != nil {
		return Log{}, err
	}
	if p.log.Walks == 0 {
		return Log{}, errors.New("the file holds no walk")
	}
	return p.log, nil
}

// A logParser reads a log line by line. A bare list or a matrix may run over many
// lines, so it stays open until a line of another kind, or the end, closes it.
type logParser struct {
	words *wordReader
	given Board // zero if the board is to be inferred
	log   Log

	walk       verifier // the open walk
	oneToALine bool     // the last line of the open bare list held one square
	matrix     matrix   // the open matrix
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
			return fmt.Errorf("line %d: %w", p.words.line, err)
		}
	}
	if p.words.err != nil {
		return p.words.err
	}
	p.endWalk(unnumbered)
	return p.endMatrix()
}

// parseLine tells the kind of a line by its first word.
func (p *logParser) parseLine() error {
	word, ok := p.words.next()
	switch {
	case !ok:
		return nil // The line is blank or a comment.
	case strings.HasPrefix(word, "sep="):
		return nil // A spreadsheet names its separator so.
	case strings.HasPrefix(word, "iteration"):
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
		return err
	}
	if err := p.endMatrix(); err != nil {
		return err
	}
	if !p.continuesWith(first) {
		p.endWalk(unnumbered)
	}
	if err := p.walk.visit(first); err != nil {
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
		if err := p.walk.visit(s); err != nil {
			return count, err
		}
	}
}

// endWalk counts the open walk, if there is one, and keeps it if it is a tour.
func (p *logParser) endWalk(iteration int64) {
	ended := p.walk
	if len(ended.squares) == 0 {
		return
	}
	p.walk = verifier{board: p.given, squares: ended.squares[:0]}
	p.log.Walks++

	// A walk that reaches beyond the board inferred so far shows that the tours
	// before it were none.
	board := p.log.Board.union(ended.extent)
	if board != p.log.Board {
		p.log.Board = board
		p.log.Tours = nil
	}
	if ended.extent != board || len(ended.squares) != board.Area() {
		return
	}
	squares := make([]int32, len(ended.squares))
	for i, s := range ended.squares {
		squares[i] = board.index(s.square())
	}
	p.log.Tours = append(p.log.Tours, Walk{Board: board, Squares: squares, Iteration: iteration})
}
