package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/queens"
)

// MaxQueens is the largest board whose squares are drawn, and whose search may be recorded.
const MaxQueens = 128

const panelWidth, panelHeight = 480, 520

// A panel is one board of queens with its marks.
type panel struct {
	title, subtitle string
	board           queens.Placement
	arrows          bool
	chosen          []int            // rows whose queens are circled
	before          queens.Placement // queens that stood elsewhere there are green
}

func (p panel) scene() *Scene {
	s := newScene(panelWidth, panelHeight, p.title)
	p.drawBoard(s)
	p.drawPieces(s)
	return s
}

func (p panel) geometry() (at Point, cell float64) {
	if cell = 408 / float64(len(p.board)); cell > 10 {
		cell = math.Floor(cell)
	}
	return Point{math.Round((panelWidth - cell*float64(len(p.board))) / 2), 94}, cell
}

func (p panel) drawBoard(s *Scene) {
	at, cell := p.geometry()
	if len(p.board) <= MaxQueens {
		s.chequer(at, len(p.board), len(p.board), cell)
	} else {
		s.chequer(at, 1, 1, cell*float64(len(p.board)))
	}
	s.axes(at, len(p.board), len(p.board), Point{cell, cell}, strconv.Itoa, strconv.Itoa)
}

func (p panel) drawPieces(s *Scene) {
	at, cell := p.geometry()
	centre := func(row, col int) Point { return at.plus(Point{float64(col) + 0.5, float64(row) + 0.5}.times(cell)) }
	radius, width := max(min(0.3*cell, 0.16*cell+4), 1.6), min(max(cell/20, 1.3), 3.5)
	s.heading(24, 21, p.title, p.subtitle)
	for _, row := range p.chosen {
		s.disc(centre(row, p.board[row]), max(0.46*cell, radius+5), yellow)
	}
	for row, from := range p.before {
		if to := p.board[row]; from != to {
			s.line(width, green, centre(row, from), centre(row, to))
			s.disc(centre(row, from), radius, muted)
			s.disc(centre(row, from), radius-width, white)
		}
	}
	for a, b := range p.board.Attacks() {
		if !p.arrows {
			break
		}
		// An arrow bows round any queen in between, so that all can be counted.
		slope, bow := (p.board[b]-p.board[a])/(b-a), 0.0
		for row := a + 1; row < b; row++ {
			if p.board[row] == p.board[a]+slope*(row-a) {
				bow += 0.4 * cell
			}
		}
		s.attack(centre(a, p.board[a]), centre(b, p.board[b]), bow*float64(1-a%2*2), radius+1, width)
	}
	for row, col := range p.board {
		colour := black
		if p.before != nil && p.before[row] != col {
			colour = green
		}
		s.disc(centre(row, col), radius, colour)
	}
}

// attack draws a red arrow with two heads, stopping gap short of each end.
func (s *Scene) attack(a, b Point, bow, gap, width float64) {
	const pieces = 12
	control := a.plus(b).times(0.5).plus(b.minus(a).unit().normal().times(2 * bow))
	head := min(4*width+1, (b.minus(a).length()-2*gap)/2.2)
	inset := func(p Point, by float64) Point { return p.plus(control.minus(p).unit().times(by)) }
	from, to := inset(a, gap+0.8*head), inset(b, gap+0.8*head)
	points := []Point{from}
	for i := 1.0; i < pieces && bow != 0; i++ {
		t := i / pieces
		points = append(points, from.times((1-t)*(1-t)).plus(control.times(2*t*(1-t))).plus(to.times(t*t)))
	}
	s.line(width, red, append(points, to)...)
	s.arrowhead(control, inset(a, gap), head, red)
	s.arrowhead(control, inset(b, gap), head, red)
}

// Queens draws a board with its conflicts.
func Queens(p queens.Placement) *Scene {
	return panel{title: english.Count(len(p), "queen"), subtitle: english.Count(p.Conflicts(), "conflict"), board: p, arrows: true}.scene()
}

// A moment is a board just after a step.
type moment struct {
	queens.Step
	board, before queens.Placement
}

// A Recording watches a solver, to draw its search afterwards.
type Recording struct {
	moments []moment // evenly thinned
	every   int
	changes int
	last    moment

	improved, halfway *moment // of the first trial
	earlier           int     // moves that changed the board before improved
}

// Observe is for [queens.Solver.Observe].
func (r *Recording) Observe(step queens.Step, p queens.Placement) {
	if step.Number > 0 && (!step.Accepted || step.From == step.To) {
		return
	}
	now := moment{step, slices.Clone(p), r.last.board}
	if step.Number == 0 {
		now.before = nil
	}
	if r.last = now; r.changes%(r.every+1) == 0 {
		r.moments = append(r.moments, now)
	}
	if len(r.moments) == maxFrames {
		for i := range maxFrames / 2 {
			r.moments[i] = r.moments[2*i]
		}
		r.moments, r.every = r.moments[:maxFrames/2], 2*r.every+1
	}
	if first := r.moments[0].Conflicts; step.Trial == 1 && step.Conflicts < first {
		if r.improved == nil {
			r.improved, r.earlier = &now, r.changes-1
		}
		if r.halfway == nil && 2*step.Conflicts <= first && step.Conflicts > 0 {
			r.halfway = &now
		}
	}
	r.changes++
}

// Animation draws the search, a step for each move or for as many as fit, and
// ends on the result.
func (r *Recording) Animation(result queens.Result) *Scene {
	s := newScene(panelWidth, panelHeight, fmt.Sprintf("%s by %s", english.Count(len(result.Placement), "queen"), result.Method))
	panel{board: result.Placement}.drawBoard(s)
	for i, m := range r.moments {
		s.during(i, i)
		where := fmt.Sprintf("Trial %d, step %d", m.Trial, m.Number)
		panel{title: english.Count(m.Conflicts, "conflict"), subtitle: where, board: m.board, before: m.before, arrows: true}.drawPieces(s)
	}
	s.during(len(r.moments), always)
	finalPanel(result).drawPieces(s)
	return s
}

func finalPanel(r queens.Result) panel {
	p := panel{title: "Final Solution – Zero Conflicts", board: r.Placement, arrows: true}
	p.subtitle = fmt.Sprintf("%s, after %s in %s", r.Method, english.Count(r.Steps, "step"), english.Count(r.Trials, "trial"))
	if r.Conflicts > 0 {
		p.title = "No Solution Found – Best Board Has " + english.Count(r.Conflicts, "Conflict")
	}
	return p
}
