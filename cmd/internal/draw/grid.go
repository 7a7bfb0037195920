package draw

import (
	"image/color"
	"math"
)

// A grid says where the squares of a board lie in a scene.
type grid struct {
	corner        Point // the upper left one
	cell          Point // the size of a square
	columns, rows int
}

func (g grid) size() Point { return pt(float64(g.columns)*g.cell.X, float64(g.rows)*g.cell.Y) }

// at returns the place that lies x squares right of the corner and y below it.
func (g grid) at(x, y float64) Point { return g.corner.plus(pt(x*g.cell.X, y*g.cell.Y)) }

func (g grid) centre(column, row int) Point { return g.at(float64(column)+0.5, float64(row)+0.5) }

// frame draws an empty board.
func (s *Scene) frame(g grid, ground color.NRGBA) {
	const width = 1
	size := g.size()
	s.rect(g.corner.minus(pt(width, width)), size.X+2*width, size.Y+2*width, muted)
	s.rect(g.corner, size.X, size.Y, ground)
}

// chequer draws a framed board, light at the top left.
func (s *Scene) chequer(g grid) {
	s.frame(g, lightSquare)
	for y := range g.rows {
		firstDark := 1 - y%2
		for x := firstDark; x < g.columns; x += 2 {
			s.rect(g.at(float64(x), float64(y)), g.cell.X, g.cell.Y, darkSquare)
		}
	}
}

// axes names the columns above a board and the rows to its left, as many as fit.
func (s *Scene) axes(g grid, columnName, rowName func(int) string) {
	const (
		textSize    = 13
		letterWidth = 8
		spaceWidth  = 6
		lineHeight  = 16
		above       = 12 // from the board to the columns' names
		beside      = 7  // and to the rows'
	)
	widest := letterWidth*float64(len(columnName(g.columns-1))) + spaceWidth
	for x := 0; x < g.columns; x += labelInterval(widest, g.cell.X) {
		s.label(pt(g.centre(x, 0).X, g.corner.Y-above), textSize, alignCentre, muted, columnName(x))
	}
	for y := 0; y < g.rows; y += labelInterval(lineHeight, g.cell.Y) {
		s.label(pt(g.corner.X-beside, g.centre(0, y).Y), textSize, alignRight, muted, rowName(y))
	}
}

// labelInterval returns how many squares lie from one label to the next. It is a
// power of two, and a generous one if the labels must be thinned by much.
func labelInterval(labelSize, cellSize float64) int {
	needed := math.Ceil(labelSize / cellSize)
	if needed <= 2 {
		return int(needed)
	}
	exponent := int(math.Ceil(math.Log2(needed)))
	return 2 << exponent
}
