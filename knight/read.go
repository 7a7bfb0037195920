package knight

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Log is what [LogReader.Read] found in a file.
type Log struct {
	Board   Board
	Walks   int    // all of them, complete or not
	Tours   []Walk // the complete ones, in order
	Longest Walk   // the first of the longest walks, which may be a tour
	Reading string // the notation that was found, such as "a matrix of visit numbers"
}

// ErrAmbiguous means that a text can be read as one tour and as another.
var ErrAmbiguous = errors.New("the text can be read as two different tours")

// A MoveError is a move that the knight cannot make.
type MoveError struct {
	Walk Walk   // the moves before it, of which there may be none
	To   Square // it may lie off the walk's board

	cause error
}

func newMoveError(cause error, board Board, before []point, to Square) *MoveError {
	return &MoveError{Walk: walkOn(board, before), To: to, cause: cause}
}

func (e *MoveError) Error() string { return fmt.Sprint(e.cause) }

// A LogReader reads tours from text.
type LogReader struct {
	Board Board // zero if it is to be inferred

	// Transpose reads pairs as (row, column). A text with no pairs is mirrored in
	// its diagonal.
	Transpose bool
}

// maxDressedText is the most bytes that are held in order to try several readings.
const maxDressedText = 64 << 20

// Read verifies every walk in r and keeps the tours. An error names the line
// and the move at fault, and wraps a [MoveError] if the knight cannot make that
// move. If Board is zero, it is the smallest that holds every square named.
//
// The text may be UTF-8 or UTF-16, in either case and with any line ending. It
// may hold lines as [AppendLine] writes them, lists of squares, (x, y) pairs, or
// matrices of visit numbers, with whatever rules, brackets, labels and titles a
// program or a book puts around them. Lines that open with # or % are comments.
//
// Logs, bare lists and bare matrices may be of any size. Other text is read up
// to 64 MiB.
func (lr LogReader) Read(r io.Reader) (Log, error) {
	if r == nil {
		return Log{}, errors.New("there is no log to read: the reader is nil")
	}
	if lr.Board != (Board{}) {
		if err := lr.Board.validate(); err != nil {
			return Log{}, err
		}
	}
	if !lr.Transpose {
		return readAsWritten(r, lr.Board, false)
	}
	// A fault is named as the text has it, so only the result is mirrored.
	log, err := readAsWritten(r, lr.Board.transposed(), true)
	if wrong, ok := errors.AsType[*MoveError](err); ok {
		wrong.Walk = wrong.Walk.transposed()
		wrong.To = wrong.To.transposed()
	}
	if err != nil {
		return Log{}, err
	}
	return log.transposed(), nil
}

// readAsWritten streams the text through the parser of plain text, whose tours always
// stand. Only if that finds none are the other readings tried.
func readAsWritten(r io.Reader, board Board, rowFirst bool) (Log, error) {
	plain := &logParser{given: board, log: Log{Board: board}, walk: verifier{board: board}}
	held := &heldText{plain: plain}
	text := io.TeeReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), held)
	plain.words = newWordReader(text)

	plainErr := plain.parse()
	if plainErr == nil && plain.log.Walks == 0 {
		plainErr = errors.New("the file holds no walk")
	}
	foundTours := plainErr == nil && len(plain.log.Tours) > 0
	if foundTours || plain.sawLogLine || plain.words.readFailed {
		return plain.result(plainErr)
	}

	if _, err := io.CopyN(io.Discard, text, maxDressedText+1); err != nil && !errors.Is(err, io.EOF) {
		return Log{}, err
	}
	if held.overflowed {
		if plainErr != nil {
			const format = "%w (text over %d MiB must be a log, a bare list or a bare matrix)"
			plainErr = fmt.Errorf(format, plainErr, maxDressedText>>20)
		}
		return plain.result(plainErr)
	}

	dressed := dressedReader{given: board, rowFirst: rowFirst}
	outcomes := dressed.readAll(passagesOf(scan(held.text.String())))
	if len(outcomes) == 0 || (plain.readSeveralWalks(plainErr) && !outcomes[0].isOneWalk()) {
		return plain.result(plainErr)
	}
	return dressed.combine(outcomes)
}

// heldText is a copy of the text for the other readings. It is given up as soon as
// they cannot be tried.
type heldText struct {
	plain      *logParser
	text       bytes.Buffer
	overflowed bool
}

func (h *heldText) Write(data []byte) (int, error) {
	h.overflowed = h.overflowed || h.text.Len()+len(data) > maxDressedText
	if h.overflowed || h.plain.sawLogLine {
		h.text = bytes.Buffer{}
		return len(data), nil
	}
	return h.text.Write(data)
}

func (p *logParser) result(err error) (Log, error) {
	if err != nil {
		return Log{}, err
	}
	return p.log, nil
}

// readSeveralWalks counts the walk that err broke off, too.
func (p *logParser) readSeveralWalks(err error) bool {
	return p.log.Walks > 1 || (p.log.Walks == 1 && err != nil && !errors.As(err, new(proseError)))
}

// add counts a walk, whose squares lie within extent, and keeps it if it is a tour.
func (l *Log) add(extent Board, squares []point, iteration int64) {
	l.Walks++

	// A walk that reaches beyond the board inferred so far shows that the tours
	// before it were none.
	board := l.Board.union(extent)
	if board != l.Board {
		l.Board = board
		l.Tours = nil
		l.Longest = l.Longest.movedTo(board)
	}
	isTour := extent == board && len(squares) == board.Area()
	isLongest := len(squares) > len(l.Longest.Squares)
	if !isTour && !isLongest {
		return
	}
	walk := walkOn(board, squares)
	walk.Iteration = iteration
	if isTour {
		l.Tours = append(l.Tours, walk)
	}
	if isLongest {
		l.Longest = walk
	}
}

func (l Log) transposed() Log {
	l.Board = l.Board.transposed()
	l.Longest = l.Longest.transposed()
	for i, tour := range l.Tours {
		l.Tours[i] = tour.transposed()
	}
	if !strings.Contains(l.Reading, asRowFirstPairs) {
		l.Reading += ", transposed"
	}
	return l
}
