package draw

import (
	"cmp"
	"fmt"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/queens"
)

// DiagramNames are the file names, without extension, of what [Recording.Diagrams] returns.
var DiagramNames = [8]string{"1-initial", "2-conflicts", "3-select", "4-move", "5-updated", "6-process", "7-final", "8-sheet"}

// Diagrams explains a search by its first improving move. given says that the
// first board was not a random one.
func (r *Recording) Diagrams(result queens.Result, given bool) [8]*Scene {
	first := r.moments[0]
	start := "Initial Random Configuration"
	if given {
		start = "Initial Given Configuration"
	} else if result.Method == queens.Swap {
		start = "Initial Greedy Configuration"
	}
	total := func(n int64) string { return fmt.Sprint("Total Conflicts = ", n) }
	panels := append([]panel{
		{title: start, subtitle: "One queen in each row", board: first.board},
		{title: total(first.Conflicts), subtitle: "An arrow joins each attacking pair", board: first.board, arrows: true},
	}, r.movePanels(result.Method, total)...)

	var scenes [8]*Scene
	for i, p := range panels {
		scenes[i] = p.scene()
	}
	scenes[5], scenes[6] = r.process(result), finalPanel(result).scene()
	scenes[7] = sheet(fmt.Sprintf("The %d-Queens Problem by Monte Carlo Search (%s)", len(first.board), result.Method), scenes[:7])
	return scenes
}

func (r *Recording) movePanels(method queens.Method, total func(int64) string) []panel {
	m, first := r.improved, r.moments[0]
	if m == nil {
		why := "No move of the first trial reduced the conflicts"
		if first.Conflicts == 0 {
			why = "The first board is already a solution"
		}
		return []panel{
			{title: "No Queen to Select", subtitle: why, board: first.board},
			{title: "No Improving Move", subtitle: why, board: first.board, arrows: true},
			{title: total(first.Conflicts), subtitle: "The first board, unchanged", board: first.board, arrows: true},
		}
	}
	selected := panel{title: "Select a Random Queen for Movement", subtitle: fmt.Sprintf("Step %d: row %d", m.Number, m.Row), board: m.before, arrows: true, chosen: []int{m.Row}}
	moved := panel{title: "Move Queen to Reduce Conflicts", subtitle: fmt.Sprintf("Row %d: from column %d to column %d", m.Row, m.From, m.To), board: m.board, before: m.before, arrows: true}
	if r.earlier > 0 {
		selected.subtitle += fmt.Sprintf(", after %s with no gain", english.Count(r.earlier, "move"))
	}
	switch method {
	case queens.MinConflicts:
		selected.title = "Select a Most-Conflicted Queen"
	case queens.Swap:
		selected.title, selected.chosen = "Select an Attacked Queen and a Partner", []int{m.Row, m.Partner}
		moved.title, moved.subtitle = "Swap Queens to Reduce Conflicts", fmt.Sprintf("Rows %d and %d exchange columns", m.Row, m.Partner)
	case queens.Random:
		moved.title = "A Random Move Reduces the Conflicts"
	}
	return []panel{selected, moved, {title: total(m.Conflicts), subtitle: fmt.Sprint("Down from ", first.Conflicts), board: m.board, arrows: true}}
}

func (r *Recording) process(result queens.Result) *Scene {
	const gap, top = 40, 50
	first, end := r.moments[0], "Final Solution"
	middle := cmp.Or(r.halfway, r.improved, &r.moments[len(r.moments)/2])
	if result.Conflicts > 0 {
		end = "Best Board Found"
	}
	title := "Iteration Process: Initial → Intermediate → " + end
	s := newScene(3*panelWidth+2*gap, panelHeight+top, title)
	s.heading(26, 30, title, "")
	describe := func(step, conflicts int64) string {
		return fmt.Sprintf("Step %d: %s", step, english.Count(conflicts, "conflict"))
	}
	for i, p := range []panel{
		{title: "Initial", subtitle: describe(0, first.Conflicts), board: first.board},
		{title: "Intermediate", subtitle: describe(int64(middle.Number), middle.Conflicts), board: middle.board},
		{title: end, subtitle: fmt.Sprintf("After %s in %s: %s", english.Count(result.Steps, "step"), english.Count(result.Trials, "trial"), english.Count(result.Conflicts, "conflict")), board: result.Placement},
	} {
		p.arrows = true
		x := float64(i) * (panelWidth + gap)
		s.place(p.scene(), Point{x, top}, 1)
		if tail, tip := (Point{x - gap - 20, top + 298}), (Point{x - 2, top + 298}); i > 0 {
			s.line(5, muted, tail, tip.minus(Point{12, 0}))
			s.arrowhead(tail, tip, 20, muted)
		}
	}
	return s
}

// sheet lays the seven diagrams out at 16:9, the first five above the other two.
func sheet(title string, scenes []*Scene) *Scene {
	const width, height, margin, upper, lower = 1920, 1080, 24, 0.78, 0.9
	s := newScene(width, height, title)
	s.heading(46, 38, title, "")
	for i, scene := range scenes[:5] {
		s.place(scene, Point{margin + float64(i)*panelWidth*upper, 100}, upper)
	}
	s.line(1, rule, Point{2 * margin, 528}, Point{width - 2*margin, 528})
	s.place(scenes[5], Point{margin, 546}, lower)
	s.place(scenes[6], Point{width - margin - panelWidth*lower, 546 + 50*lower}, lower)
	s.line(1, rule, Point{1428, 552}, Point{1428, height - margin})
	return s
}
