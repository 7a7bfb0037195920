package knight

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/scramble/internal/notation"
)

// Frozen in part: a file of tours is someone's key. The files named read*.go may come to accept
// more, but a text that they read as tours must always be read as those tours.

// A Log is what [LogReader.Read] found in a file.
type Log struct {
	Board   Board  // the smallest that holds every walk
	Walks   int    // all of them, complete or not
	Tours   []Walk // the complete ones, in order, each on its own board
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

func (e *MoveError) Error() string { return fmt.Sprint(e.cause) }

// A LogReader reads tours from text.
type LogReader struct {
	Board Board // zero if it is to be inferred

	// Transpose reads pairs as (row, column), whatever their heading says. A text with no pairs
	// is mirrored in its diagonal.
	Transpose bool
}

// Read verifies every walk in r and keeps the tours. An error names the line
// and the move at fault, and wraps a [MoveError] if the knight cannot make that
// move. If Board is zero, each walk lies on the smallest that holds it.
//
// The text may be UTF-8 or UTF-16, in either case and with any line ending. It may hold lines as
// [AppendLine] writes them, squares, their numbers, (x, y) pairs, or matrices of visit numbers,
// with rules, brackets, labels and titles. Lines that open with # or % are comments.
func (lr LogReader) Read(text io.Reader) (Log, error) {
	if text == nil {
		return Log{}, errors.New("there is no log to read: the reader is nil")
	}
	if lr.Board != (Board{}) {
		if err := lr.Board.validate(); err != nil {
			return Log{}, err
		}
	}
	r := &reader{Scanner: newScanner(text), given: lr.Board, transposes: lr.Transpose}
	if !lr.Transpose {
		return r.read()
	}

	// A fault is named as the text has it, so only the result is mirrored.
	r.given = lr.Board.transposed()
	log, err := r.read()
	if wrong, ok := errors.AsType[*MoveError](err); ok {
		wrong.Walk, wrong.To = wrong.Walk.transposed(), wrong.To.transposed()
	}
	if err != nil {
		return Log{}, err
	}
	log.Board, log.Longest = log.Board.transposed(), log.Longest.transposed()
	log.Tours = transposeAll(log.Tours)
	if !strings.Contains(log.Reading, asRowFirstPairs) {
		log.Reading += ", transposed"
	}
	return log, nil
}

func transposeAll(walks []Walk) (transposed []Walk) {
	for _, w := range walks {
		transposed = append(transposed, w.transposed())
	}
	return transposed
}

// Key returns the tours, unless they cannot be a key.
func (l Log) Key() ([]Walk, error) {
	if len(l.Tours) == 0 {
		return nil, fmt.Errorf("it holds no complete tour of the %v board", l.Board)
	}
	first := l.Tours[0].Board
	if other := slices.IndexFunc(l.Tours, func(w Walk) bool { return w.Board != first }); other >= 0 {
		const format = "it holds tours of %v and of %v, and those of a key have one size"
		return nil, fmt.Errorf(format, first, l.Tours[other].Board)
	}
	return l.Tours, nil
}

// A reader streams the lines of a log, and holds any other tokens until it can cut them into passages.
type reader struct {
	*notation.Scanner
	given      Board // zero if boards are to be inferred
	transposes bool  // The caller mirrors the result, so pairs are taken as they are written.
	log        Log
	words      int // that are held
}

// mostWords keeps a large file that was named by mistake from filling the memory.
const mostWords = 16_000_000

func newScanner(text io.Reader) *notation.Scanner {
	s := notation.NewScanner(text)
	s.Comments = "#%"
	return s
}

func (r *reader) read() (Log, error) {
	for t := r.Next(); !t.IsZero() && r.Err == nil; {
		var err error
		if t, err = r.readLine(t); err != nil {
			return Log{}, cmp.Or(r.Err, err)
		}
	}
	if err := cmp.Or(r.Err, r.readPassages()); err != nil {
		return Log{}, err
	}
	if r.log.Walks == 0 {
		return Log{}, r.ErrNothing("walk")
	}
	if !r.log.Longest.Complete() {
		r.log.Longest = r.log.Longest.movedTo(r.log.Board)
	}
	return r.log, nil
}

// readLine takes a line's first token, and returns that of the next line.
func (r *reader) readLine(t notation.Token) (next notation.Token, err error) {
	start, line := len(r.Tokens), t.Line
	for ; t.Line == line; t = r.Next() {
		if header, ok := r.logHeader(r.Tokens[start:]); ok {
			r.Tokens = r.Tokens[:start]
			if err := r.readPassages(); err != nil {
				return t, err
			}
			return r.readLogLine(header, t)
		}
		r.Tokens = append(r.Tokens, t)
		if r.words += count(t.Kind == notation.Word); r.words > mostWords {
			return t, fmt.Errorf("line %d: a file of tours may have up to %d words", line, mostWords)
		}
	}
	return t, nil
}

// passages consumes the tokens that are held. A tour checks itself, so the symbols and single
// letters among its values can be dropped: they are rules, arrows and headings.
func passages(text *notation.Text) []notation.Passage {
	const least = 6 // numbers: three squares, or three pairs
	isNoSymbol := func(t notation.Token) bool { return t.Kind != notation.Symbol }
	text.Tokens = notation.Keep(text.Tokens, isNoSymbol)
	text.JoinColumns()
	text.DropLabels(least)
	for line := range notation.Lines(text.Tokens) {
		hasName := slices.ContainsFunc(line, func(t notation.Token) bool { return t.Has(notation.Colon) }) // as "N = 8" has
		if hasName || !slices.ContainsFunc(line, notation.Token.IsValue) {
			continue
		}
		for i, t := range line {
			if text.IsLetter(t) {
				line[i].Kind = notation.Symbol
			}
		}
	}
	text.Tokens = notation.Keep(text.Tokens, isNoSymbol)
	return text.Passages(notation.Rules{Least: least, InSize: 2})
}

// readPassages adds the walks of the tokens that are held.
func (r *reader) readPassages() error {
	if r.words = 0; len(r.Tokens) == 0 {
		return nil
	}
	var all readings
	for _, p := range passages(&r.Text) {
		best := r.readPassage(p)
		if err := cmp.Or(best.fault(), r.checkIsWhole(all, best, p)); err != nil {
			return err
		}
		all = append(all, best...)
		all[len(all)-1].end = p.End
	}
	return r.addOnce(all)
}

// checkIsWhole finds a word that was meant as a square, and that leaves a walk short or in two pieces.
func (r *reader) checkIsWhole(earlier, best readings, p notation.Passage) error {
	first, last := best[0].walks, best[len(best)-1].walks
	if len(first) == 0 || len(last) == 0 {
		return nil
	}
	endsItsLine := p.End.Line == p.Values[len(p.Values)-1].Line && !p.End.Has(notation.Bracket)
	if endsItsLine && !last[len(last)-1].Complete() {
		return r.Stray(p.End, "a square")
	}
	if len(earlier) == 0 || first[0].Complete() {
		return nil
	}
	previous := earlier[len(earlier)-1]
	if n := len(previous.walks); n > 0 && !previous.end.IsZero() && !previous.walks[n-1].crosses(first[0]) {
		return r.Stray(previous.end, "a square")
	}
	return nil
}

// crosses reports whether a walk shares a square with another, or is complete without it.
func (w Walk) crosses(other Walk) bool {
	board := w.Board.union(other.Board)
	if w.Complete() || !board.valid() {
		return true
	}
	both := slices.Concat(w.movedTo(board).Squares, other.movedTo(board).Squares)
	slices.Sort(both)
	return len(slices.Compact(both)) < len(w.Squares)+len(other.Squares)
}

// addOnce counts a walk once that a program shows twice, say as moves and as a board.
func (r *reader) addOnce(all readings) error {
	// The caller mirrors all that is read, but beside pairs nothing else is meant to be mirrored.
	mirrorsPairs := r.transposes && slices.ContainsFunc(all, reading.isRowFirst)
	var kept []Walk
	shown := map[string]int{}
	for _, one := range all {
		if mirrorsPairs && !one.isRowFirst() {
			one.walks = transposeAll(one.walks)
		}
		if one.walks != nil && (r.log.Reading == "" || mirrorsPairs && one.isRowFirst()) {
			r.log.Reading = one.name + one.details
		}
		for _, walk := range one.walks {
			number := shown[one.name]
			shown[one.name]++
			if number >= len(kept) || len(kept[number].Squares) != len(walk.Squares) {
				kept = append(kept, walk)
			} else if !slices.Equal(kept[number].Squares, walk.movedTo(kept[number].Board).Squares) {
				return fmt.Errorf("%w: %s from line %d, and what stands before it", ErrAmbiguous, one.name, one.line)
			}
		}
	}
	for _, walk := range kept {
		if err := r.log.add(walk); err != nil {
			return err
		}
	}
	return nil
}

// add counts a walk, and keeps it if it is a tour or the longest.
func (l *Log) add(walk Walk) error {
	if l.Board = l.Board.union(walk.Board); !l.Board.valid() {
		return errors.New("the walks together lie beyond the largest board")
	}
	l.Walks++
	if walk.Complete() {
		l.Tours = append(l.Tours, walk)
	}
	if len(walk.Squares) > len(l.Longest.Squares) {
		l.Longest = walk
	}
	return nil
}
