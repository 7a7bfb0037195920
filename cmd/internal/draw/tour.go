package draw

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"example.com/scramble/knight"
)

// largeTourSide is the length at which a board without numbers is drawn.
const largeTourSide = 1024

// Tour draws a complete walk, with a1 at the top left. A small board gets numbered
// squares and a step for each; a larger one gets the path in a colour gradient,
// and one too large for lines gets each square in the colour of its visit.
func Tour(w knight.Walk) *Scene {
	const minSideForLines = 3

	side, numbered := squareSide(w.Board)
	d := newTourDrawing(w, side)
	switch {
	case numbered:
		d.chequer(d.grid)
		d.numberedPath()
	case side >= minSideForLines:
		d.plainPath()
	default:
		d.picture(d.grid.corner, d.grid.size(), visitMap(w))
		d.Steps = maxFrames
	}
	return d.Scene
}

// squareSide returns how large a square is drawn, and whether it gets its number.
func squareSide(b knight.Board) (side float64, numbered bool) {
	const (
		maxNumberedArea, maxNumberedLength = 1024, 48
		smallTourSide                      = 640
		minSide, maxSide                   = 30, 56
	)
	length := float64(max(b.Width, b.Height))
	if b.Area() <= maxNumberedArea && length <= maxNumberedLength {
		return min(max(math.Floor(smallTourSide/length), minSide), maxSide), true
	}
	side = largeTourSide / length
	if side > 1 {
		side = math.Floor(side)
	}
	return side, false
}

// A tourDrawing is the scene of a tour while it is drawn.
type tourDrawing struct {
	*Scene
	walk knight.Walk
	grid grid
	side float64 // of a square
}

// newTourDrawing draws all that surrounds the board.
func newTourDrawing(w knight.Walk, side float64) tourDrawing {
	const (
		sideMargin, topMargin, bottomMargin = 52, 84, 56
		minWidth                            = 320 // for the heading
		minBoardSide                        = 24  // A thinner board is stretched.
		aboveLegend                         = 22
	)
	b := w.Board
	g := grid{
		cell:    pt(max(side, minBoardSide/float64(b.Width)), max(side, minBoardSide/float64(b.Height))),
		columns: b.Width,
		rows:    b.Height,
	}
	size := g.size()
	width := math.Ceil(max(size.X+sideMargin+sideMargin, minWidth))
	height := math.Ceil(size.Y + topMargin + bottomMargin)
	g.corner = pt(math.Floor((width-size.X)/2), topMargin)

	title := "Open knight's tour"
	if w.Closed() {
		title = "Closed knight's tour"
	}
	first := b.Square(w.Squares[0])
	last := b.Square(w.Squares[len(w.Squares)-1])

	d := tourDrawing{Scene: newScene(width, height, title), walk: w, grid: g, side: side}
	d.heading(22, 20, title, fmt.Sprintf("%v board, from %v to %v", b, first, last))
	d.axes(g, fileName, rankName)
	d.legend(topMargin + size.Y + aboveLegend)
	return d
}

func fileName(x int) string { return strings.TrimSuffix(knight.Square{X: x}.String(), rankName(0)) }

func rankName(y int) string { return strconv.Itoa(y + 1) }

// centre returns where the knight stands after a number of moves.
func (d tourDrawing) centre(moves int) Point {
	square := d.walk.Board.Square(d.walk.Squares[moves])
	return d.grid.centre(square.X, square.Y)
}

// legend draws the gradient as a bar from the first move to the last.
func (d tourDrawing) legend(top float64) {
	const (
		width, height = 160, 10
		swatches      = 32
		textSize, gap = 13, 8
	)
	left := (d.Width - width) / 2
	for i := range swatches {
		// Each swatch runs on under the later ones, so that no seam shows.
		offset := float64(i) * width / swatches
		d.rect(pt(left+offset, top), width-offset, height, gradient(float64(i)/(swatches-1)))
	}
	middle := top + height/2
	d.label(pt(left-gap, middle), textSize, alignRight, muted, "move 1")
	d.label(pt(left+width+gap, middle), textSize, alignLeft, muted, strconv.Itoa(len(d.walk.Squares)))
}

// numberedPath draws one square a step: the line to it, and a disc with its number.
func (d tourDrawing) numberedPath() {
	const ringWidth = 3
	n := len(d.walk.Squares)
	progress := func(i int) float64 { return float64(i) / float64(max(n-1, 1)) }

	if d.walk.Closed() {
		d.during(n-1, always)
		d.line(d.side/30, muted, d.centre(n-1), d.centre(0))
	}
	for i := 1; i < n; i++ {
		d.during(i, always)
		d.line(d.side/20, gradient(progress(i)), d.centre(i-1), d.centre(i))
	}

	// The discs grow and the text shrinks until the longest number fits.
	digits := float64(len(strconv.Itoa(n)))
	radius := max(0.25*d.side, 9.5+1.5*(digits-2))
	textSize := min(radius, 2.9*radius/digits)
	for i := range n {
		// A green ring stays on the start, and a yellow one follows the knight.
		if i == 0 {
			d.during(i, always)
			d.disc(d.centre(i), radius+ringWidth, green)
		} else {
			d.during(i, i)
			d.disc(d.centre(i), radius+ringWidth, yellow)
		}
		d.during(i, always)
		d.disc(d.centre(i), radius, gradient(progress(i)))
		d.label(d.centre(i), textSize, alignCentre, white, strconv.Itoa(i+1))
	}
}

// plainPath draws the tour as a line, with an equal share of its moves at each step.
func (d tourDrawing) plainPath() {
	moves := len(d.walk.Squares) - 1
	steps := min(maxFrames, moves)
	width := max(1.1, d.side/6)
	for step := range steps {
		first := moves * step / steps
		last := moves * (step + 1) / steps
		var points []Point
		for i := first; i <= last; i++ {
			points = append(points, d.centre(i))
		}
		d.during(step, always)
		d.line(width, gradient(float64(step)/float64(steps)), points...)
	}
}

// visitMap returns, for each step, a picture of the squares visited so far. A
// pixel that stands for several squares has the colour of the last.
func visitMap(w knight.Walk) func(step int) image.Image {
	b := w.Board
	size := fit(image.Pt(b.Width, b.Height), largeTourSide)
	visitedAt := make([]int, size.X*size.Y) // the step counted from 1, or 0 for never
	for i, index := range w.Squares {
		square := b.Square(index)
		x := rescale(square.X, b.Width, size.X)
		y := rescale(square.Y, b.Height, size.Y)
		visitedAt[y*size.X+x] = 1 + rescale(i, len(w.Squares), maxFrames)
	}
	return func(step int) image.Image {
		m := image.NewNRGBA(image.Rectangle{Max: size})
		for i, visit := range visitedAt {
			colour := lightSquare
			if 1 <= visit && visit <= step+1 {
				colour = gradient(float64(visit) / maxFrames)
			}
			m.SetNRGBA(i%size.X, i/size.X, colour)
		}
		return m
	}
}
