package draw

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// This file plots how the searches went.

var searchChartSize = pt(560, 280)

// WalkLengths plots how many random walks had each length. The scale is logarithmic,
// because the long walks that the search is after are millions of times rarer than the rest.
func WalkLengths(board knight.Board, total knight.Summary) *Scene {
	const lowestBar = 3 // the height of one walk, whose logarithm is 0

	lengths := slices.Sorted(maps.Keys(total.Lengths))
	most := slices.Max(slices.Collect(maps.Values(total.Lengths)))
	x := axis{name: "squares visited", top: float64(lengths[len(lengths)-1] + 1)}
	y := axis{name: "walks", top: math.Ceil(math.Log10(float64(most))), powersOfTen: true}
	title := fmt.Sprintf("%s on %v", english.Count(total.Iterations, "random walk"), board)
	c := newChart(title, searchChartSize, usualText, x, y)

	width := max(0.8*c.size.X/x.top, 1)
	squares := 0.0
	for _, length := range lengths {
		walks := float64(total.Lengths[length])
		squares += walks * float64(length)
		foot := c.at(float64(length), 0)
		height := max(foot.Y-c.at(0, math.Log10(walks)).Y, lowestBar)
		colour := blue
		if length == board.Area() {
			colour = red
		}
		c.rect(foot.minus(pt(width/2, height)), width, height, colour)
	}
	mean := squares / float64(total.Iterations)
	c.note(fmt.Sprintf("mean %.2f squares; %d complete", mean, total.Lengths[board.Area()]))
	return c.Scene
}

// A ConflictCurve watches a solver, to plot its conflicts afterwards. It takes little
// memory however long the search is.
type ConflictCurve struct {
	spans  []conflictSpan
	halved int // Each span covers 2^halved steps.
	steps  int64
}

// A conflictSpan is the range of the conflicts over some steps.
type conflictSpan struct {
	least, most int64
	restarts    bool // a trial other than the first begins in it
}

func (s conflictSpan) join(other conflictSpan) conflictSpan {
	return conflictSpan{
		least:    min(s.least, other.least),
		most:     max(s.most, other.most),
		restarts: s.restarts || other.restarts,
	}
}

// Observe is for [queens.Solver.Observe].
func (c *ConflictCurve) Observe(step queens.Step, _ queens.Placement) {
	const mostSpans = 1024

	if step.Number > 0 {
		c.steps++
	}
	if c.steps>>c.halved == mostSpans {
		for i := range mostSpans / 2 {
			c.spans[i] = c.spans[2*i].join(c.spans[2*i+1])
		}
		c.spans = c.spans[:mostSpans/2]
		c.halved++
	}
	now := conflictSpan{least: step.Conflicts, most: step.Conflicts, restarts: step.Number == 0 && step.Trial > 1}
	if last := len(c.spans) - 1; int(c.steps>>c.halved) == last {
		c.spans[last] = c.spans[last].join(now)
	} else {
		c.spans = append(c.spans, now)
	}
}

// Chart plots the conflicts against the steps, with a line where each new trial begins.
func (c *ConflictCurve) Chart(result queens.Result) *Scene {
	var most int64
	for _, span := range c.spans {
		most = max(most, span.most)
	}
	title := fmt.Sprintf("%s by %s", english.Count(len(result.Placement), "queen"), result.Method)
	x := axis{name: "steps", top: float64(c.steps)}
	plot := newChart(title, searchChartSize, usualText, x, axis{name: "conflicts", top: float64(most)})
	if result.Conflicts == 0 {
		plot.note("solved after " + effort(result))
	} else {
		plot.note("gave up after " + effort(result))
	}

	var curve []Point
	for i, span := range c.spans {
		step := float64(int64(i) << c.halved)
		from, to := span.most, span.least // The conflicts fall, but a new trial begins with more.
		if span.restarts {
			plot.line(1, rule, plot.at(step, 0), plot.at(step, plot.y.top))
			from, to = to, from
		}
		curve = append(curve, plot.at(step, float64(from)), plot.at(step, float64(to)))
	}
	if len(curve) > 0 {
		plot.line(1.4, blue, curve...)
		plot.disc(curve[len(curve)-1], 3, blue)
	}
	return plot.Scene
}
