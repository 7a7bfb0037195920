package knight

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/scramble/internal/notation"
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

// A logHeader is what a line of the log says before its squares.
type logHeader struct {
	line      int32
	iteration int64
	moves     int
}

// logHeader reads the first tokens of a line, once they are all of "Iteration # 12 (60 moves)".
func (r *reader) logHeader(tokens []notation.Token) (header logHeader, ok bool) {
	const leastTokens, mostTokens, maxIteration = 4, 5, 1 << 62 // The # may be missing.
	n := len(tokens)
	if n < leastTokens || n > mostTokens || tokens[0].Kind != notation.Word || tokens[n-2].Kind != notation.Number {
		return logHeader{}, false
	}
	// It is read as a float because MATLAB writes a large one as 5.12346e+06.
	iteration, err := strconv.ParseFloat(r.Spelling(tokens[n-3]), 64)
	ok = err == nil && 0 <= iteration && iteration < maxIteration &&
		r.Spelling(tokens[0]) == "iteration" && strings.HasPrefix(r.Spelling(tokens[n-1]), "move")
	return logHeader{line: tokens[0].Line, iteration: int64(iteration), moves: int(tokens[n-2].X)}, ok
}

// readLogLine streams the squares from t on, and returns the first token of the next line.
func (r *reader) readLogLine(header logHeader, t notation.Token) (next notation.Token, err error) {
	r.log.Reading = asLog
	v := verifier{board: r.given}
	for ; t.Line == header.line; t = r.Next() {
		if t.Kind == notation.Symbol {
			continue
		}
		if t.Kind != notation.Square {
			return t, r.Stray(t, "a square")
		}
		to := Square{X: int(t.X), Y: int(t.Y)}
		if err := v.visit(to); err != nil {
			return t, fmt.Errorf("line %d: %w", header.line, v.wrongMove(err, r.log.Board, to))
		}
	}
	if listed := len(v.squares); listed == 0 || listed != header.moves {
		return t, fmt.Errorf("line %d: the line says %d moves and lists %d squares", header.line, header.moves, listed)
	}
	walk := v.walk(Board{})
	walk.Iteration = header.iteration
	return t, r.log.add(walk)
}
