package draw

import (
	"fmt"
	"slices"

	"example.com/scramble/internal/english"
	"example.com/scramble/queens"
)

// A moment is a board just after a step.
type moment struct {
	queens.Step
	moves  int // how many queens have moved so far, in all trials
	board  queens.Placement
	before queens.Placement // nil at the start of a trial
}

// A Recording watches a solver, to draw its search afterwards.
type Recording struct {
	moments []moment         // evenly thinned, from the first on
	halved  int              // how often they were thinned to half
	seen    int              // the number of moments, kept or not
	moves   int              // those of them in which a queen moved
	latest  queens.Placement // the board of the last one

	// These are of the first trial, and nil if it had no such moment.
	improved *moment // the first with fewer conflicts than the first board
	halfway  *moment // the first with at most half as many, short of a solution
}

// Observe is for [queens.Solver.Observe].
func (r *Recording) Observe(step queens.Step, p queens.Placement) {
	startsTrial := step.Number == 0
	movesQueen := step.Accepted && step.From != step.To
	if !startsTrial && !movesQueen {
		return
	}
	m := moment{Step: step, board: slices.Clone(p)}
	if !startsTrial {
		m.before = r.latest
		r.moves++
	}
	m.moves = r.moves
	r.keep(m)
	if step.Trial == 1 {
		r.noteProgress(&m)
	}
	r.latest = m.board
	r.seen++
}

// keep stores every moment at first. The length of the search is not known, so
// whenever the store is full it drops every second one, and takes half as many.
func (r *Recording) keep(m moment) {
	interval := 1 << r.halved
	if r.seen%interval == 0 {
		r.moments = append(r.moments, m)
	}
	if len(r.moments) < maxFrames {
		return
	}
	for i := range maxFrames / 2 {
		r.moments[i] = r.moments[2*i]
	}
	r.moments = r.moments[:maxFrames/2]
	r.halved++
}

// noteProgress remembers the moments that the diagrams show.
func (r *Recording) noteProgress(m *moment) {
	atFirst := r.moments[0].Conflicts
	if m.Conflicts >= atFirst {
		return
	}
	if r.improved == nil {
		r.improved = m
	}
	if r.halfway == nil && m.Conflicts > 0 && 2*m.Conflicts <= atFirst {
		r.halfway = m
	}
}

// Moves returns how many steps changed the board.
func (r *Recording) Moves() int { return r.moves }

// MovesShown returns how many of those an animation shows. It ends on the result, which may be an earlier board.
func (r *Recording) MovesShown() (shown int) {
	for _, m := range r.moments {
		if m.before != nil {
			shown++
		}
	}
	return shown
}

// Animation draws the search, a step for each move or for as many as fit, and
// ends on the result.
func (r *Recording) Animation(result queens.Result) *Scene {
	title := fmt.Sprintf("%s by %s", english.Count(len(result.Placement), "queen"), result.Method)
	s := newScene(panelWidth, panelHeight, title)
	final := finalPanel(result)
	final.drawBoard(s)
	shown := 0
	for i, m := range r.moments {
		remark := english.Count(m.Conflicts, "conflict")
		if m.Trial > 1 {
			remark += fmt.Sprintf(", in trial %d", m.Trial)
		}
		s.count(shown, m.moves, r.moves, remark)
		shown = m.moves
		s.during(i, i)
		panel{
			title:    english.Count(m.Conflicts, "conflict"),
			subtitle: fmt.Sprintf("Trial %d, step %d", m.Trial, m.Number),
			board:    m.board,
			before:   m.before,
		}.drawPieces(s)
	}
	s.during(len(r.moments), always)
	final.drawPieces(s)
	outcome := "solved"
	if result.Conflicts > 0 {
		outcome = "gave up, and the best board has " + english.Count(result.Conflicts, "conflict")
	}
	s.count(shown, r.moves, r.moves, outcome)
	return s
}
