package draw

import (
	"cmp"
	"fmt"

	"example.com/scramble/internal/english"
	"example.com/scramble/queens"
)

// DiagramNames are the file names, without extension, of what [Recording.Diagrams] returns.
var DiagramNames = [8]string{
	"1-initial", "2-conflicts", "3-select", "4-move", "5-updated", "6-process", "7-final", "8-sheet",
}

// Diagrams explains a search by its first improving move. given says that the
// first board was not a random one.
func (r *Recording) Diagrams(result queens.Result, given bool) [8]*Scene {
	first := r.moments[0]
	origin := "Random"
	switch {
	case given:
		origin = "Given"
	case result.Method == queens.Swap:
		origin = "Greedy"
	}
	initial := panel{
		title:    "Initial " + origin + " Configuration",
		subtitle: "One queen in each row",
		board:    first.board,
		noArrows: true,
	}
	conflicts := totalPanel(first, "An arrow joins each attacking pair")
	selected, moved, updated := r.movePanels(result.Method)
	steps := []*Scene{initial.scene(), conflicts.scene(), selected.scene(), moved.scene(), updated.scene()}
	process := r.process(result)
	final := finalPanel(result).scene()

	title := fmt.Sprintf("The %d-Queens Problem by Monte Carlo Search (%s)", len(first.board), result.Method)
	all := sheet(title, steps, process, final)
	return [8]*Scene(append(steps, process, final, all))
}

// totalPanel shows a board under the number of its conflicts.
func totalPanel(m moment, subtitle string) panel {
	title := fmt.Sprintf("Total Conflicts = %d", m.Conflicts)
	return panel{title: title, subtitle: subtitle, board: m.board}
}

// movePanels show the first improving move: before it, during it and after it.
func (r *Recording) movePanels(method queens.Method) (selected, moved, updated panel) {
	first := r.moments[0]
	if r.improved == nil {
		return noMovePanels(first)
	}
	m := *r.improved

	selected = panel{
		title:    "Select a Random Queen for Movement",
		subtitle: fmt.Sprintf("Step %d: row %d", m.Number, m.Row),
		board:    m.before,
		chosen:   []int{m.Row},
	}
	if withoutGain := m.moves - 1; withoutGain > 0 {
		selected.subtitle += fmt.Sprintf(", after %s with no gain", english.Count(withoutGain, "move"))
	}
	moved = panel{
		title:    "Move Queen to Reduce Conflicts",
		subtitle: fmt.Sprintf("Row %d: from column %d to column %d", m.Row, m.From, m.To),
		board:    m.board,
		before:   m.before,
	}

	// Those words describe annealing. The other methods choose or move in other ways.
	switch method {
	case queens.MinConflicts:
		selected.title = "Select a Most-Conflicted Queen"
	case queens.Swap:
		selected.title = "Select an Attacked Queen and a Partner"
		selected.chosen = append(selected.chosen, m.Partner)
		moved.title = "Swap Queens to Reduce Conflicts"
		moved.subtitle = fmt.Sprintf("Rows %d and %d exchange columns", m.Row, m.Partner)
	case queens.Random:
		moved.title = "A Random Move Reduces the Conflicts"
	}
	return selected, moved, totalPanel(m, fmt.Sprintf("Down from %d", first.Conflicts))
}

// noMovePanels stand in for movePanels, and say why there is no move to show.
func noMovePanels(first moment) (selected, moved, updated panel) {
	why := "No move of the first trial reduced the conflicts"
	if first.Conflicts == 0 {
		why = "The first board is already a solution"
	}
	selected = panel{title: "No Queen to Select", subtitle: why, board: first.board, noArrows: true}
	moved = panel{title: "No Improving Move", subtitle: why, board: first.board}
	return selected, moved, totalPanel(first, "The first board, unchanged")
}

// processHeading is the height of the heading above the three boards of a process.
const processHeading = 50

// process shows the first board, one from the middle of the search and the last,
// with arrows between them.
func (r *Recording) process(result queens.Result) *Scene {
	const (
		gap         = 40
		arrowY      = processHeading + 298 // level with the middle of the boards
		arrowWidth  = 5
		headLength  = 20
		shaftToTip  = 12
		intoPanel   = 20 // how far an arrow begins inside the panel before it
		shortOfNext = 2
	)
	middle := cmp.Or(r.halfway, r.improved, &r.moments[len(r.moments)/2])
	end := panel{
		title:    "Final Solution",
		subtitle: fmt.Sprintf("After %s: %s", effort(result), english.Count(result.Conflicts, "conflict")),
		board:    result.Placement,
	}
	if result.Conflicts > 0 {
		end.title = "Best Board Found"
	}

	title := "Iteration Process: Initial → Intermediate → " + end.title
	s := newScene(3*panelWidth+2*gap, processHeading+panelHeight, title)
	s.heading(26, 30, title, "")
	for i, p := range []panel{stepPanel("Initial", r.moments[0]), stepPanel("Intermediate", *middle), end} {
		left := float64(i) * (panelWidth + gap)
		s.place(p.scene(), pt(left, processHeading), 1)
		if i > 0 {
			tail := pt(left-gap-intoPanel, arrowY)
			tip := pt(left-shortOfNext, arrowY)
			s.line(arrowWidth, muted, tail, pt(tip.X-shaftToTip, arrowY))
			s.arrowhead(tail, tip, headLength, muted)
		}
	}
	return s
}

// stepPanel shows a board with the number of its step and of its conflicts.
func stepPanel(title string, m moment) panel {
	subtitle := fmt.Sprintf("Step %d: %s", m.Number, english.Count(m.Conflicts, "conflict"))
	return panel{title: title, subtitle: subtitle, board: m.board}
}

// sheet lays the diagrams out at 16:9, the five steps above the other two.
func sheet(title string, steps []*Scene, process, final *Scene) *Scene {
	const (
		width, height, margin = 1920, 1080, 24
		upperTop, upperScale  = 100, 0.78
		lowerTop, lowerScale  = 546, 0.9
		betweenRows           = 528  // where a rule runs across
		beforeFinal           = 1428 // and where one runs down
	)
	s := newScene(width, height, title)
	s.heading(46, 38, title, "")
	for i, step := range steps {
		s.place(step, pt(margin+float64(i)*panelWidth*upperScale, upperTop), upperScale)
	}
	s.line(1, rule, pt(2*margin, betweenRows), pt(width-2*margin, betweenRows))
	s.place(process, pt(margin, lowerTop), lowerScale)

	// The final board is level with those of the process.
	finalCorner := pt(width-margin-panelWidth*lowerScale, lowerTop+processHeading*lowerScale)
	s.place(final, finalCorner, lowerScale)
	s.line(1, rule, pt(beforeFinal, lowerTop+6), pt(beforeFinal, height-margin))
	return s
}
