package draw

import (
	"fmt"
	"math"
	"strconv"

	"example.com/scramble/internal/english"
	"example.com/scramble/queens"
)

// MaxQueens is the largest board whose squares are drawn, and whose search may be recorded.
const MaxQueens = 128

const panelWidth, panelHeight = 480, 520

// Queens draws a board with its conflicts.
func Queens(p queens.Placement) *Scene {
	title := english.Count(len(p), "queen")
	return panel{title: title, subtitle: english.Count(p.Conflicts(), "conflict"), board: p}.scene()
}

// QueensOneByOne draws a placement row by row, a step for each queen, with the attacks so far.
func QueensOneByOne(p queens.Placement) *Scene {
	title := english.Count(len(p), "queen")
	s := newScene(panelWidth, panelHeight, title)
	panel{board: p}.drawBoard(s)
	for row := range p {
		conflicts := 0
		for _, lower := range p.Attacks() {
			if lower <= row {
				conflicts++
			}
		}
		remark := english.Count(conflicts, "conflict")
		s.during(row, row)
		s.Counters = append(s.Counters, fmt.Sprintf("Queen %d of %d: %s", row+1, len(p), remark))
		panel{title: title, subtitle: remark, board: p, toCome: len(p) - 1 - row}.drawPieces(s)
	}
	return s
}

// A panel is one board of queens with its marks.
type panel struct {
	title, subtitle string
	board           queens.Placement
	toCome          int              // So many of the last rows are left empty.
	noArrows        bool             // Otherwise an arrow joins each attacking pair.
	chosen          []int            // These rows' queens are circled.
	before          queens.Placement // Queens that stood elsewhere here are green.
}

// finalPanel shows the result of a search.
func finalPanel(r queens.Result) panel {
	title := "Final Solution – Zero Conflicts"
	if r.Conflicts > 0 {
		title = "No Solution Found – Best Board Has " + english.Count(r.Conflicts, "Conflict")
	}
	subtitle := fmt.Sprintf("%s, after %s", r.Method, effort(r))
	return panel{title: title, subtitle: subtitle, board: r.Placement}
}

// effort says how long a search took, as in "12 steps in 1 trial".
func effort(r queens.Result) string {
	return english.Count(r.Steps, "step") + " in " + english.Count(r.Trials, "trial")
}

func (p panel) scene() *Scene {
	s := newScene(panelWidth, panelHeight, p.title)
	p.drawBoard(s)
	p.drawPieces(s)
	return s
}

// grid centres the board below the heading.
func (p panel) grid() grid {
	const boardSide, top = 408, 94
	n := len(p.board)
	cell := boardSide / float64(n)
	if cell > 10 {
		cell = math.Floor(cell) // Whole pixels give sharp edges, and cost large squares little.
	}
	left := math.Round((panelWidth - cell*float64(n)) / 2)
	return grid{corner: pt(left, top), cell: pt(cell, cell), columns: n, rows: n}
}

// drawBoard draws what stays the same during a search.
func (p panel) drawBoard(s *Scene) {
	g := p.grid()
	if len(p.board) <= MaxQueens {
		s.chequer(g)
	} else {
		s.frame(g, lightSquare)
	}
	s.axes(g, strconv.Itoa, strconv.Itoa)
}

// drawPieces draws the heading, the marks and, over those, the queens.
func (p panel) drawPieces(s *Scene) {
	g := p.grid()
	cell := g.cell.X
	d := panelDrawing{
		Scene:     s,
		board:     p.board,
		grid:      g,
		radius:    max(min(0.3*cell, 0.16*cell+4), 1.6),
		lineWidth: min(max(cell/20, 1.3), 3.5),
	}

	s.heading(24, 21, p.title, p.subtitle)
	for _, row := range p.chosen {
		s.disc(d.queen(row), max(0.46*cell, d.radius+5), yellow)
	}
	for row, from := range p.before {
		if p.moved(row) {
			d.move(g.centre(from, row), d.queen(row))
		}
	}
	placed := len(p.board) - p.toCome
	if !p.noArrows {
		for upper, lower := range p.board.Attacks() {
			if lower < placed {
				d.arrow(d.queen(upper), d.queen(lower), d.bow(upper, lower))
			}
		}
	}
	for row := range placed {
		colour := black
		if p.moved(row) {
			colour = green
		}
		s.disc(d.queen(row), d.radius, colour)
	}
}

func (p panel) moved(row int) bool { return p.before != nil && p.before[row] != p.board[row] }

// A panelDrawing is the scene of a panel while its pieces are drawn.
type panelDrawing struct {
	*Scene
	board     queens.Placement
	grid      grid
	radius    float64 // of a queen
	lineWidth float64
}

// queen returns where a row's queen stands.
func (d panelDrawing) queen(row int) Point { return d.grid.centre(d.board[row], row) }

// move draws a hollow queen where one stood, and a line to where it went.
func (d panelDrawing) move(from, to Point) {
	d.line(d.lineWidth, green, from, to)
	d.disc(from, d.radius, muted)
	d.disc(from, d.radius-d.lineWidth, white)
}

// bow returns how far the arrow between two rows' queens bends aside. It goes round
// any queen in between, so that all arrows can be counted, and even and odd rows
// bend opposite ways.
func (d panelDrawing) bow(upper, lower int) float64 {
	const perQueen = 0.4 // as a share of a square
	slope := (d.board[lower] - d.board[upper]) / (lower - upper)
	bow := 0.0
	for row := upper + 1; row < lower; row++ {
		if d.board[row] == d.board[upper]+slope*(row-upper) {
			bow += perQueen * d.grid.cell.X
		}
	}
	if upper%2 == 1 {
		return -bow
	}
	return bow
}

// arrow draws a red arrow with two heads between the queens at a and b.
func (d panelDrawing) arrow(a, b Point, bow float64) {
	gap := d.radius + 1 // from a queen's centre to the tip
	room := b.minus(a).length() - 2*gap
	head := min(4*d.lineWidth+1, room/2.2)

	// A curve reaches half way to its control point.
	middle := a.plus(b).times(0.5)
	sideways := b.minus(a).unit().normal()
	control := middle.plus(sideways.times(2 * bow))

	// The shaft ends inside the heads, so that it does not blunt their tips.
	from := a.towards(control, gap+0.8*head)
	to := b.towards(control, gap+0.8*head)
	shaft := []Point{from, to}
	if bow != 0 {
		shaft = curve(from, control, to)
	}
	d.line(d.lineWidth, red, shaft...)
	d.arrowhead(control, a.towards(control, gap), head, red)
	d.arrowhead(control, b.towards(control, gap), head, red)
}

// curve returns points along a quadratic Bézier curve.
func curve(from, control, to Point) []Point {
	const pieces = 12
	points := []Point{from}
	for i := 1; i < pieces; i++ {
		t := float64(i) / pieces
		point := from.times((1 - t) * (1 - t))
		point = point.plus(control.times(2 * t * (1 - t)))
		point = point.plus(to.times(t * t))
		points = append(points, point)
	}
	return append(points, to)
}
