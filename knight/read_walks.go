package knight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/scramble/internal/notation"
)

// This file reads a passage in each notation, and lets the knight choose among the readings.

// These name the readings, in [Log.Reading] and in errors.
const (
	asLog           = "a log"
	asSquares       = "a list of squares"
	asSquareNumbers = "a list of square numbers"
	asPairs         = "(x, y) pairs"
	asRowFirstPairs = "(row, column) pairs"
	asMatrix        = "a matrix of visit numbers"
)

// A reading is the walks that one notation makes of some values, up to its first fault.
type reading struct {
	name    string // of the notation
	details string // follow it
	line    int32  // its first
	walks   []Walk
	fault   error
	moves   int            // the knight's, before and after any fault, by which the nearest reading is told
	end     notation.Token // the word that follows it
}

func (r reading) isRowFirst() bool { return r.name == asRowFirstPairs }

// fail keeps the first fault.
func (r *reading) fail(err error) {
	r.fault = cmp.Or(r.fault, fmt.Errorf("read as %s%s: %w", r.name, r.details, err))
}

// readings are those of the parts of a text, in order.
type readings []reading

func (rs readings) fault() (first error) {
	for _, r := range rs {
		first = cmp.Or(first, r.fault)
	}
	return first
}

// areTours reports whether there is a tour, and nothing else.
func (rs readings) areTours() bool {
	var walks []Walk
	for _, r := range rs {
		walks = append(walks, r.walks...)
	}
	return rs.fault() == nil && walks != nil && !slices.ContainsFunc(walks, func(w Walk) bool { return !w.Complete() })
}

func (rs readings) moves() (sum int) {
	for _, r := range rs {
		sum += r.moves
	}
	return sum
}

// beats prefers tours, then more moves, and then no fault.
func (rs readings) beats(others readings) bool {
	byTours := count(rs.areTours()) - count(others.areTours())
	byFault := count(rs.fault() == nil) - count(others.fault() == nil)
	return cmp.Or(byTours, rs.moves()-others.moves(), byFault) > 0
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// readPassage takes the values alone, or with those of a title that touch them, or paragraph by paragraph.
func (r *reader) readPassage(p notation.Passage) (best readings) {
	for values := range p.Variants() {
		next := readings{r.readValues(values, p.Axis)}
		if next.areTours() {
			return next
		}
		isOneWalk := next.fault() == nil && len(next[0].walks) == 1
		if best == nil || isOneWalk && next.moves() > best.moves() {
			best = next
		}
	}
	var apart readings
	if paragraphs := notation.Paragraphs(p.Values); len(paragraphs) > 1 {
		for _, values := range paragraphs {
			apart = append(apart, r.readValues(values, p.Axis))
		}
	}
	// Pieces of one walk have no fault, but also no more moves.
	if apart.areTours() || apart.moves() > best.moves() {
		return apart
	}
	return best
}

// readValues returns the reading that gives tours, or else the one that comes nearest.
func (r *reader) readValues(values []notation.Token, axis notation.Lead) reading {
	if notation.Find(values, notation.Square) >= 0 {
		return r.readSquares(values)
	}
	best := r.readMatrices(values)
	for _, next := range []reading{r.readSquareNumbers(values), r.readPairs(values, axis)} {
		areBothTours := readings{best}.areTours() && readings{next}.areTours()
		if areBothTours && !slices.Equal(best.walks[0].Squares, next.walks[0].Squares) {
			best.fault = fmt.Errorf("%w: line %d begins %s, and also %s", ErrAmbiguous, best.line, best.name, next.name)
			return best
		}
		if (readings{next}).beats(readings{best}) {
			best = next
		}
	}
	return best
}

// pieces are the knight's letters: in English with and without a capture, in old English, in
// German, and in French, Spanish or Italian.
var pieces = []string{"nx", "n", "kt", "k", "s", "c"}

func (r *reader) readSquares(values []notation.Token) reading {
	result := reading{name: asSquares, line: values[0].Line}
	squares, piece, stray := r.Squares(values, pieces...)
	if stray != nil {
		result.fail(r.Stray(*stray, "a square, or the number of the move"))
		return result
	}
	if piece != "" {
		result.details = " with the piece letter " + strings.ToUpper(piece[:1]) + piece[1:]
	}
	r.follow(&result, route{length: len(squares), at: func(i int) (point, int32) {
		return point{x: squares[i].X, y: squares[i].Y}, squares[i].Line
	}})
	return result
}

func (r *reader) readPairs(values []notation.Token, heading notation.Lead) reading {
	numbers, counted := notation.WithoutCounter(withoutColumnNumbers(values), 2)
	if !counted {
		numbers, _ = notation.WithoutCounter(numbers, 4) // for from-to moves
	}
	isRowFirst := func(i int) bool {
		return 2*i+1 < len(numbers) && notation.FirstAxis(numbers[2*i:], heading, notation.ColumnKey) == notation.RowKey
	}
	name, base := asPairs, notation.Base(numbers)
	if r.transposes || isRowFirst(0) {
		name = asRowFirstPairs
	}
	result := reading{name: name, details: fmt.Sprint(" from ", base), line: values[0].Line}
	if missing := notation.Find(numbers, notation.Missing); missing >= 0 {
		result.fail(r.Stray(numbers[missing], "a number"))
	}
	r.follow(&result, route{length: len(numbers) / 2, at: func(i int) (point, int32) {
		first, second := numbers[2*i], numbers[2*i+1]
		if isRowFirst(i) && !r.transposes {
			first, second = second, first
		}
		return point{x: first.X - base, y: second.X - base}, first.Line
	}})
	if last := numbers[len(numbers)-1]; len(numbers)%2 == 1 {
		result.fail(fmt.Errorf("line %d: the number %d is left over", last.Line, last.X))
	}
	return result
}

// withoutColumnNumbers drops the "0 1" with which pandas heads two columns beside its index.
func withoutColumnNumbers(values []notation.Token) []notation.Token {
	const withIndex = 3
	start := count(values[0].Kind == notation.Missing)
	if len(values) < start+2+withIndex {
		return values
	}
	heading, row := values[start:start+2], values[start+2:][:withIndex]
	if heading[0].X == 0 && heading[1].X == 1 && heading[1].Line < row[0].Line && row[0].Line == row[2].Line {
		return values[start+2:]
	}
	return values
}
