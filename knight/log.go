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
		dst = append(w.Board.Square(sq).appendName(dst), ' ')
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
	if board != (Board{}) {
		if err := board.validate(); err != nil {
			return Log{}, err
		}
	}
	p := &logParser{words: newWordReader(r), given: board, log: Log{Board: board}, trail: trail{board: board}}
	if err := p.parse(); err != nil {
		return Log{}, err
	}
	if p.log.Walks == 0 {
		return Log{}, errors.New("the file holds no walk")
	}
	return p.log, nil
}

type logParser struct {
	words  *wordReader
	given  Board
	log    Log
	trail  trail // a bare list, which the next line may continue
	lone   bool  // its last line held one square
	matrix matrix
}

func (p *logParser) parse() error {
	for p.words.nextLine() {
		word, _ := p.words.next()
		var err error
		switch {
		case word == "":
		case strings.HasPrefix(word, "sep="): // a spreadsheet's hint
		case strings.HasPrefix(word, "iteration"):
			err = p.logLine(strings.TrimPrefix(word, "iteration"))
		case '0' <= word[0] && word[0] <= '9':
			err = p.matrixRow(word)
		default:
			err = p.bareLine(word)
		}
		if p.words.err != nil {
			break
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", p.words.line, err)
		}
	}
	if p.words.err != nil {
		return p.words.err
	}
	p.endWalk(0)
	return p.endMatrix()
}

// logLine reads what follows "Iteration". MATLAB writes a large number as 5.12346e+06.
func (p *logParser) logLine(number string) error {
	p.endWalk(0)
	if err := p.endMatrix(); err != nil {
		return err
	}
	if number == "" {
		number, _ = p.words.next()
	}
	count, _ := p.words.next()
	unit, _ := p.words.next()
	iteration, err1 := strconv.ParseFloat(number, 64)
	moves, err2 := strconv.ParseFloat(count, 64)
	if err1 != nil || err2 != nil || !strings.HasPrefix(unit, "move") || !(iteration >= 0 && iteration < 1<<62) {
		return errors.New(`the line does not begin like "Iteration # 12 (60 moves):"`)
	}
	if _, err := p.visitRest(); err != nil {
		return err
	}
	if n := len(p.trail.squares); float64(n) != moves || n == 0 {
		return fmt.Errorf("the line says %s moves and lists %d squares", count, n)
	}
	p.endWalk(int64(iteration))
	return nil
}

// bareLine continues the list above if it can: a long list is often wrapped, or
// written one square to a line.
func (p *logParser) bareLine(word string) error {
	first, err := ParseSquare(word)
	if err != nil {
		return err
	}
	if err := p.endMatrix(); err != nil {
		return err
	}
	if len(p.trail.squares) > 0 && (p.trail.visited(first) || !p.lone && !p.trail.last().attacks(first)) {
		p.endWalk(0)
	}
	if err := p.trail.visit(first); err != nil {
		return err
	}
	more, err := p.visitRest()
	p.lone = more == 0
	return err
}

func (p *logParser) visitRest() (n int, err error) {
	for word, ok := p.words.next(); ok; word, ok = p.words.next() {
		s, err := ParseSquare(word)
		if err != nil {
			return n, fmt.Errorf("move %d: %w", len(p.trail.squares)+1, err)
		}
		if err := p.trail.visit(s); err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}

// endWalk files the trail. A walk that reaches beyond the board inferred so far
// shows that the tours before it were none.
func (p *logParser) endWalk(iteration int64) {
	t := p.trail
	if len(t.squares) == 0 {
		return
	}
	p.trail = trail{board: p.given, squares: t.squares[:0]}
	p.log.Walks++
	b := Board{max(p.log.Board.Width, t.extent.Width), max(p.log.Board.Height, t.extent.Height)}
	if b != p.log.Board {
		p.log.Board, p.log.Tours = b, nil
	}
	if t.extent == b && len(t.squares) == b.Area() {
		tour := Walk{b, make([]int32, len(t.squares)), iteration}
		for i, s := range t.squares {
			tour.Squares[i] = b.index(s.square())
		}
		p.log.Tours = append(p.log.Tours, tour)
	}
}
