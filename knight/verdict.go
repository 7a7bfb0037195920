package knight

import (
	"fmt"
	"slices"
)

// This file is the last step in reading a tour in any dress. It lets the knight try
// each reading, and keeps the one that is a tour or comes nearest.

// An outcome is what the knight made of a reading.
type outcome struct {
	reading
	walk      []point // as far as it is legal
	fault     error
	goodMoves int   // before and after any fault
	after     token // the word that ends its passage
}

func (o outcome) isTour() bool {
	return o.fault == nil && len(o.walk) >= smallestTour && len(o.walk) == o.board.Area()
}

// nearness says how like a walk the steps are.
func (o outcome) nearness() int { return o.goodMoves - o.repeats }

// isOneWalk reports whether the steps are one walk but for a slip or two, and not
// several that cross each other.
func (o outcome) isOneWalk() bool {
	const slips = 2
	isNear := 2*o.goodMoves >= len(o.steps)
	return isNear && len(o.steps) >= smallestTour && o.repeats <= slips
}

// A dressedReader reads passages. It takes pairs as they are written, the first number
// as x, and leaves it to its caller to mirror the result.
type dressedReader struct {
	given    Board // zero if the board is to be inferred
	rowFirst bool
}

// readAll returns an outcome for each walk in the passages.
func (d dressedReader) readAll(passages []passage) []outcome {
	var outcomes []outcome
	for _, p := range passages {
		outcomes = append(outcomes, d.readPassage(p)...)
	}
	if !slices.ContainsFunc(outcomes, outcome.isTour) {
		return outcomes
	}
	// Beside a tour, a few values are a date or a count, and no walk.
	return slices.DeleteFunc(outcomes, func(o outcome) bool { return !o.isTour() && len(o.steps) < smallestTour })
}

// readPassage takes a passage as one walk or, if its first paragraph or its first line
// is a tour by itself, as one for each.
func (d dressedReader) readPassage(p passage) []outcome {
	whole := d.bestOf(p)
	if whole.isTour() {
		return []outcome{whole}
	}
	for _, parts := range [][]passage{p.paragraphs(), p.lines()} {
		if len(parts) < 2 || !d.bestOf(parts[0]).isTour() {
			continue
		}
		var outcomes []outcome
		for _, part := range parts {
			outcomes = append(outcomes, d.bestOf(part))
		}
		return outcomes
	}
	return []outcome{whole}
}

// bestOf returns the reading of a passage that is a tour, or else the first of the
// nearest.
func (d dressedReader) bestOf(p passage) outcome {
	pairName := asPairs
	if d.rowFirst {
		pairName = asRowFirstPairs
	}
	var best outcome
	for _, rows := range p.trimmings() {
		for _, r := range readingsOf(rows, pairName) {
			if len(r.steps) == 0 {
				continue
			}
			o := d.try(r)
			switch {
			case best.isTour() && o.isTour() && !slices.Equal(best.walk, o.walk):
				best.fault = ambiguity(best, o)
				return best
			case best.steps == nil, !best.isTour() && (o.isTour() || o.nearness() > best.nearness()):
				best = o
			}
		}
	}
	if best.steps == nil {
		best.fault = fmt.Errorf("line %d: these values name no square", p.rows[0].line())
	}
	best.after = p.after
	return best
}

func ambiguity(a, b outcome) error {
	const format = "%w: %s from line %d, and %s from line %d"
	return fmt.Errorf(format, ErrAmbiguous, a.name, a.firstLine(), b.name, b.firstLine())
}

func (r reading) firstLine() int32 {
	return slices.MinFunc(r.steps, func(a, b step) int { return int(a.line - b.line) }).line
}

// try walks a reading up to its first fault.
func (d dressedReader) try(r reading) outcome {
	o := outcome{reading: r}
	o.board = d.boardOf(r)
	for i := 1; i < len(r.steps); i++ {
		if r.steps[i-1].at.square().attacks(r.steps[i].at.square()) {
			o.goodMoves++
		}
	}

	v := verifier{board: d.given}
	for i, s := range r.steps {
		if r.flaw != nil && i == r.flawAt {
			break
		}
		to := s.at.square()
		returnsHome := i == len(r.steps)-1 && i == o.board.Area() && s.at == r.steps[0].at
		if returnsHome && v.last().attacks(to) {
			break
		}
		if err := v.visit(to); err != nil {
			wrong := newMoveError(err, o.board.union(v.extent), v.squares, to)
			o.fault = fmt.Errorf("read as %s: line %d: %w", r.name, s.line, wrong)
			break
		}
	}
	if o.fault == nil && r.flaw != nil {
		o.fault = fmt.Errorf("read as %s: %w", r.name, r.flaw)
	}
	o.walk = v.squares
	if o.fault != nil {
		o.repeats += countRepeats(r.steps)
	}
	return o
}

// countRepeats looks only at the beginning of a long walk. Most readings are wrong, and
// that shows at once.
func countRepeats(steps []step) int {
	const mostSteps = 1 << 16
	steps = steps[:min(len(steps), mostSteps)]
	distinct := map[point]bool{}
	for _, s := range steps {
		distinct[s.at] = true
	}
	return len(steps) - len(distinct)
}

// boardOf returns the given board, or else the smallest that holds a reading's squares.
// It passes over a square that no board can hold, which the knight will stop at.
func (d dressedReader) boardOf(r reading) Board {
	if d.given != (Board{}) {
		return d.given
	}
	board := r.board.union(Board{Width: 1, Height: 1})
	for _, s := range r.steps {
		if wider := board.union(Board{Width: int(s.at.x) + 1, Height: int(s.at.y) + 1}); wider.valid() {
			board = wider
		}
	}
	return board
}

// combine makes one log of the walks of a text.
func (d dressedReader) combine(outcomes []outcome) (Log, error) {
	if err := firstFault(outcomes); err != nil {
		return Log{}, err
	}

	// A program may print its tours twice, say as moves and as a board.
	var views [][]outcome
	for _, o := range outcomes {
		i := slices.IndexFunc(views, func(view []outcome) bool { return view[0].name == o.name })
		if i < 0 {
			i = len(views)
			views = append(views, nil)
		}
		views[i] = append(views[i], o)
	}
	// Only pairs are mirrored where there are any, so they must be the view that is kept.
	kept := views[max(0, slices.IndexFunc(views, func(view []outcome) bool { return view[0].isPairs }))]
	for _, view := range views {
		if !slices.EqualFunc(kept, view, d.sameWalk) {
			return Log{}, ambiguity(kept[0], view[0])
		}
	}

	log := Log{Board: d.given, Reading: kept[0].name}
	for _, o := range kept {
		if !log.Board.union(o.board).valid() {
			return Log{}, fmt.Errorf("line %d: the walk lies beyond the largest board", o.firstLine())
		}
		log.add(o.board, o.walk, unnumbered)
	}
	return log, nil
}

// sameWalk reports whether two outcomes mean the same squares.
func (d dressedReader) sameWalk(a, b outcome) bool {
	mirrored := d.rowFirst && a.isPairs != b.isPairs
	return slices.EqualFunc(a.walk, b.walk, func(p, q point) bool {
		if mirrored {
			return p.square() == q.square().transposed()
		}
		return p == q
	})
}

// firstFault returns the fault of the outcome that is nearest to a walk. It also finds
// a word that was meant as a square, and that would leave a walk in two pieces or short.
func firstFault(outcomes []outcome) error {
	var nearest *outcome
	for i, o := range outcomes {
		if o.fault != nil && (nearest == nil || o.goodMoves > nearest.goodMoves) {
			nearest = &outcomes[i]
		}
	}
	if nearest != nil {
		return nearest.fault
	}

	first := outcomes[0]
	if first.isTour() || first.after.text == "" {
		return nil
	}
	squares, board := 0, Board{}
	for _, o := range outcomes {
		squares += len(o.walk)
		board = board.union(o.board)
	}
	sameNotation := len(outcomes) > 1 && outcomes[1].name == first.name
	isInPieces := sameNotation && squares <= board.Area()
	isCutShort := first.name == asSquares && first.after.line == first.steps[len(first.steps)-1].line
	if isInPieces || isCutShort {
		const format = "read as %s: line %d: move %d: %q is not a square"
		return fmt.Errorf(format, first.name, first.after.line, len(first.walk)+1, first.after.text)
	}
	return nil
}
