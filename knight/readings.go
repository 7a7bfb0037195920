package knight

import (
	"fmt"
	"slices"
	"strings"
)

// This file is the third step in reading a tour in any dress. It holds the few ways
// in which values can stand for a walk. None of them checks the knight's moves.

// These name the readings, in [Log.Reading] and in errors.
const (
	asLog           = "a log"
	asSquares       = "a list of squares"
	asPairs         = "(x, y) pairs"
	asRowFirstPairs = "(row, column) pairs"
	asMatrix        = "a matrix of visit numbers"
)

// A step is a square of a walk, with the line that names it.
type step struct {
	at   point
	line int32
}

// A reading is a walk as one notation has it.
type reading struct {
	name    string
	isPairs bool
	board   Board // zero if the notation does not give it
	steps   []step
	repeats int // the values that say again what an earlier one has said

	// flaw is what breaks the notation's own rules, before the step flawAt.
	flaw   error
	flawAt int
}

// noteFlaw keeps the first flaw, and puts it before the step that comes next.
func (r *reading) noteFlaw(line int32, format string, args ...any) {
	if r.flaw == nil {
		r.flaw = fmt.Errorf("line %d: move %d: %s", line, len(r.steps)+1, fmt.Sprintf(format, args...))
		r.flawAt = len(r.steps)
	}
}

// readingsOf returns each way to read the rows. pairName is the name for pairs.
func readingsOf(rows []row, pairName string) []reading {
	if rows[0].hasSquares() {
		return []reading{readSquares(joined(rows))}
	}
	numbers := keepKind(numberToken, joined(rows))
	return []reading{readMatrix(rows), readPairs(numbers, pairName)}
}

// keepKind returns the tokens of one kind, and copies them only if there are others.
func keepKind(kind tokenKind, tokens []token) []token {
	isOther := func(t token) bool { return t.kind != kind }
	if !slices.ContainsFunc(tokens, isOther) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), isOther)
}

// readSquares passes over numbers, which can only count the moves.
func readSquares(values []token) reading {
	names := keepKind(squareToken, values)
	piece := pieceLetter(names)
	r := reading{name: asSquares}
	if piece != "" {
		r.name += " with the piece letter " + strings.ToUpper(piece[:1]) + piece[1:]
	}
	for _, name := range names {
		s, err := ParseSquare(strings.TrimPrefix(name.text, piece))
		if err != nil {
			s, _ = ParseSquare(name.text) // The letter was the file. The scanner has parsed this name.
		}
		r.steps = append(r.steps, step{at: point{x: int32(s.X), y: int32(s.Y)}, line: name.line})
	}
	return r.joinMoves()
}

// pieceLetter returns the name of the knight that the squares begin with, if any. In
// from-to moves every second square has it. On a board wide enough to have files such
// as cb, no more than a quarter of the squares begin with one letter.
func pieceLetter(names []token) string {
	// These are English with and without a capture, old English, German, and French, Spanish or Italian.
	for _, piece := range []string{"nx", "n", "kt", "k", "s", "c"} {
		count := 0
		for _, name := range names {
			rest, found := strings.CutPrefix(name.text, piece)
			if found && isLetter(rest[0]) {
				count++
			}
		}
		if 3*count > len(names) {
			return piece
		}
	}
	return ""
}

// joinMoves turns a list of from-to moves into the walk that they make. Any other
// list is returned as it is.
func (r reading) joinMoves() reading {
	joints, whole := 0, 0
	for from := 2; from < len(r.steps); from += 2 {
		joints++
		if r.steps[from].at == r.steps[from-1].at {
			whole++
		}
	}
	if 2*whole <= joints {
		return r
	}

	moves := r.steps
	r.name += ", as from-to moves"
	r.steps = []step{moves[0]}
	r.flawAt /= 2
	for move := range slices.Chunk(moves, 2) {
		stands := r.steps[len(r.steps)-1].at
		if from := move[0]; from.at != stands {
			r.noteFlaw(from.line, "it leaves from %v, but the knight is on %v", from.at.square(), stands.square())
		}
		r.steps = append(r.steps, move[1:]...)
	}
	return r
}

// firstNumber returns 0 or 1, whichever the numbers count from.
func firstNumber(numbers []token) int32 {
	if slices.ContainsFunc(numbers, func(t token) bool { return t.kind == numberToken && t.number == 0 }) {
		return 0
	}
	return 1
}

func readPairs(numbers []token, name string) reading {
	numbers = withoutCounter(numbers)
	first := firstNumber(numbers)
	r := reading{name: fmt.Sprintf("%s from %d", name, first), isPairs: true}
	r.steps = make([]step, 0, len(numbers)/2)
	for pair := range slices.Chunk(numbers, 2) {
		if len(pair) < 2 {
			r.noteFlaw(pair[0].line, "the number %d is left over", pair[0].number)
			break
		}
		at := point{x: pair[0].number - first, y: pair[1].number - first}
		r.steps = append(r.steps, step{at: at, line: pair[0].line})
	}
	return r.joinMoves()
}

// withoutCounter drops the move numbers that stand before or after each pair, or each
// two pairs of a from-to move. A knight never makes one coordinate count up for long,
// so they cannot be mistaken.
func withoutCounter(numbers []token) []token {
	for _, period := range []int{3, 5} {
		for _, place := range []int{0, period - 1} {
			if !hasCounter(numbers, period, place) {
				continue
			}
			var rest []token
			for group := range slices.Chunk(numbers, period) {
				rest = append(rest, group[:place]...)
				rest = append(rest, group[place+1:]...)
			}
			return rest
		}
	}
	return numbers
}

// hasCounter reports whether one place in each of at least three groups counts up.
func hasCounter(numbers []token, period, place int) bool {
	for i := place + period; i < len(numbers); i += period {
		if numbers[i].number != numbers[i-period].number+1 {
			return false
		}
	}
	return len(numbers)%period == 0 && len(numbers) >= 3*period
}
