package draw

import "math"

// chartCorner is the upper left corner of the area between a chart's axes.
var chartCorner = pt(66, 58)

// The sizes of a chart's text. A report prints its plots four abreast, where 18 comes to 6 points.
const usualText, plotText = 12, 18

// An axis runs from 0 to top.
type axis struct {
	name string
	top  float64

	samples     bool // It spans the values of a sample, and names the middle one.
	powersOfTen bool // It runs from 1 to 10^top instead.
}

// ticks returns the values that are named along the axis.
func (a axis) ticks(most float64) []float64 {
	if a.samples {
		return []float64{0, (a.top + 1) / 2, a.top}
	}
	interval := 1.0
	for i := 0; a.top/interval > most; i++ {
		interval = []float64{2, 5, 10}[i%3] * math.Pow10(i/3)
	}
	var ticks []float64
	for value := 0.0; value <= a.top; value += interval {
		ticks = append(ticks, value)
	}
	return ticks
}

// text words a value, in few characters.
func (a axis) text(value float64) string {
	if a.powersOfTen {
		value = math.Pow10(int(value))
	}
	switch {
	case value >= 1e9:
		return decimal(value/1e9) + "G"
	case value >= 1e6:
		return decimal(value/1e6) + "M"
	}
	return decimal(value)
}

// A chart is a scene with two axes.
type chart struct {
	*Scene
	size Point // of the area between the axes
	x, y axis
}

// at returns the place of a pair of values.
func (c chart) at(x, y float64) Point {
	return chartCorner.plus(pt(c.size.X*x/c.x.top, c.size.Y*(1-y/c.y.top)))
}

// newChart draws a title, and the axes around an area of the given size.
func newChart(title string, size Point, textSize float64, x, y axis) chart {
	const (
		rightMargin = 24
		tickLength  = 4
	)
	roomAcross, roomUp := 5*textSize, 2*textSize+2 // for a tick
	bottomMargin := 3*textSize + 8
	x.top, y.top = max(x.top, 1), max(y.top, 1)
	left, top := chartCorner.X, chartCorner.Y
	right := left + size.X
	bottom := top + size.Y

	c := chart{Scene: newScene(right+rightMargin, bottom+bottomMargin, title), size: size, x: x, y: y}
	c.heading(16, textSize+3, title, "")
	c.line(1, muted, pt(left-1, top), pt(left-1, bottom+1), pt(right, bottom+1))
	for _, value := range x.ticks(size.X / roomAcross) {
		at := c.at(value, 0)
		c.line(1, muted, at.plus(pt(0, 1)), at.plus(pt(0, tickLength)))
		c.label(at.plus(pt(0, textSize+2)), textSize, alignCentre, muted, x.text(value))
	}
	for _, value := range y.ticks(size.Y / roomUp) {
		at := c.at(0, value)
		c.line(1, muted, at.minus(pt(1, 0)), at.minus(pt(tickLength, 0)))
		c.label(at.minus(pt(7, 0)), textSize, alignRight, muted, y.text(value))
	}
	c.label(pt(left+size.X/2, bottom+2*textSize+8), textSize, alignCentre, muted, x.name)
	c.label(pt(left, top-textSize-2), textSize, alignLeft, muted, y.name)
	return c
}

// note writes a remark above the chart's upper right corner.
func (c chart) note(words string) {
	c.label(chartCorner.plus(pt(c.size.X, -14)), 14, alignRight, muted, words)
}
