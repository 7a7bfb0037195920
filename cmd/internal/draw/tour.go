package draw

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
)

// largeTourSide is the length at which a board without numbers is drawn.
const largeTourSide = 1024

// Tour draws a walk, with a1 at the top left. A small board gets numbered squares and
// a step for each; a larger one gets the path in a colour gradient, and one too large
// for lines gets each square in the colour of its visit. The squares that the walk
// leaves out are marked.
func Tour(w knight.Walk) *Scene {
	title := "Open knight's tour"
	switch {
	case w.Closed():
		title = "Closed knight's tour"
	case !w.Complete():
		title = "Knight's walk that leaves out " + english.Count(w.Board.Area()-len(w.Squares), "square")
	}
	first, last := w.Board.Square(w.Squares[0]), w.Board.Square(w.Squares[len(w.Squares)-1])
	d := newTourDrawing(w, title, fmt.Sprintf("%v board, from %v to %v", w.Board, first, last))
	d.path(!w.Complete())
	return d.Scene
}

// WrongMove draws a walk of at least one square, and a move from its end that the knight
// cannot make.
func WrongMove(w knight.Walk, to knight.Square) *Scene {
	last := w.Board.Square(w.Squares[len(w.Squares)-1])
	title := fmt.Sprintf("Move %d is wrong", len(w.Squares)+1)
	d := newTourDrawing(w, title, fmt.Sprintf("%v board: the knight cannot go from %v to %v", w.Board, last, to))
	d.path(false)

	// A square off the board is shown on its nearest edge.
	x := min(max(float64(to.X)+0.5, 0), float64(w.Board.Width))
	y := min(max(float64(to.Y)+0.5, 0), float64(w.Board.Height))
	target := d.grid.at(x, y)
	from := d.centre(len(w.Squares) - 1)
	radius := d.markRadius()
	width := max(d.side/14, 2.5)

	d.during(d.Steps, always)
	d.Counters = append(d.Counters, fmt.Sprintf("Move %d, to %v, is wrong", len(w.Squares)+1, to))
	d.ring(target, radius+3, width, red)
	if tip := target.towards(from, radius+4); target.minus(from).length() > 2*radius+8 {
		d.line(width, red, from.towards(target, radius), tip.towards(from, 2*width))
		d.arrowhead(from, tip, 4*width, red)
	}
	return d.Scene
}

func (d tourDrawing) path(markUnvisited bool) {
	const (
		minSideForLines         = 3
		mostSquaresWithoutFlags = 256 // Among these, the discs' own rings are found at a glance.
	)
	switch {
	case d.numbered:
		d.chequer(d.grid)
		if markUnvisited {
			d.markUnvisited()
		}
		d.numberedPath()
		if d.walk.Board.Area() <= mostSquaresWithoutFlags {
			return
		}
	case d.side >= minSideForLines:
		d.frame(d.grid, white)
		if markUnvisited {
			d.markUnvisited()
		}
		d.plainPath()
	default:
		d.picture(d.grid.corner, d.grid.size(), visitMap(d.walk))
		d.Steps = maxFrames
	}

	// The start and the end may be neighbours, so their names point away from each other.
	start, end := d.centre(0), d.centre(len(d.walk.Squares)-1)
	startSide := math.Copysign(1, start.Y-end.Y)
	d.during(0, always)
	d.flag(start, green, "start", startSide)
	d.during(d.lastStep(), always)
	d.flag(end, yellow, "end", -startSide)
}

// discRadius returns the least radius of a disc that holds the numbers up to n.
func discRadius(n int) float64 { return 9.5 + 1.5*float64(len(strconv.Itoa(n))-2) }

// squareSide returns how large a square is drawn, and whether it gets its number.
func squareSide(b knight.Board) (side float64, numbered bool) {
	const (
		maxNumberedArea, maxNumberedLength = 1024, 48
		smallTourSide                      = 640
		maxSide                            = 56

		// A move passes 0.45 of a side from the centres of two other squares. Discs of
		// this share leave it in the clear.
		discShare = 0.28
	)
	length := float64(max(b.Width, b.Height))
	if b.Area() <= maxNumberedArea && length <= maxNumberedLength {
		minSide := math.Ceil(discRadius(b.Area()) / discShare)
		return min(max(math.Floor(smallTourSide/length), minSide), maxSide), true
	}
	side = largeTourSide / length
	if side > 1 {
		side = math.Floor(side)
	}
	return side, false
}

// A BoardPlace says where the squares of a drawing lie, for a viewer that enlarges it.
type BoardPlace struct {
	Corner  Point    `json:"corner"`
	Cell    Point    `json:"cell"`
	Columns []string `json:"columns"` // their names, as far as any viewer needs them
	Rows    int      `json:"rows"`
}

const mostNamedColumns = 1024

// A tourDrawing is the scene of a tour while it is drawn.
type tourDrawing struct {
	*Scene
	walk     knight.Walk
	grid     grid
	side     float64 // of a square
	numbered bool
}

// newTourDrawing draws all that surrounds the board.
func newTourDrawing(w knight.Walk, title, subtitle string) tourDrawing {
	const (
		sideMargin, topMargin, bottomMargin = 52, 84, 56
		minWidth                            = 320 // for the heading
		minBoardSide                        = 24  // A thinner board is stretched.
		aboveLegend                         = 22
	)
	b := w.Board
	side, numbered := squareSide(b)
	g := grid{
		cell:    pt(max(side, minBoardSide/float64(b.Width)), max(side, minBoardSide/float64(b.Height))),
		columns: b.Width,
		rows:    b.Height,
	}
	size := g.size()
	width := math.Ceil(max(size.X+sideMargin+sideMargin, minWidth))
	height := math.Ceil(size.Y + topMargin + bottomMargin)
	g.corner = pt(math.Floor((width-size.X)/2), topMargin)

	d := tourDrawing{Scene: newScene(width, height, title), walk: w, grid: g, side: side, numbered: numbered}
	d.Board = &BoardPlace{Corner: g.corner, Cell: g.cell, Rows: b.Height}
	for x := range min(b.Width, mostNamedColumns) {
		d.Board.Columns = append(d.Board.Columns, fileName(x))
	}
	d.heading(22, 20, title, subtitle)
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

// markRadius is that of a numbered disc, or of a mark on a larger board.
func (d tourDrawing) markRadius() float64 {
	if d.numbered {
		return max(0.25*d.side, discRadius(len(d.walk.Squares)))
	}
	return max(0.3*d.side, 5)
}

// markUnvisited tints the squares that the walk leaves out, and crosses large ones.
func (d tourDrawing) markUnvisited() {
	visited := make([]bool, d.walk.Board.Area())
	for _, index := range d.walk.Squares {
		visited[index] = true
	}
	for index, isVisited := range visited {
		if isVisited {
			continue
		}
		square := d.walk.Board.Square(int32(index))
		d.rect(d.grid.at(float64(square.X), float64(square.Y)), d.grid.cell.X, d.grid.cell.Y, paleRed)
		if d.numbered {
			d.cross(d.grid.centre(square.X, square.Y), d.side/8, red)
		}
	}
}

// flag rings a place and names it, above for the side -1 and below for +1.
func (d tourDrawing) flag(at Point, colour color.NRGBA, name string, side float64) {
	const width, height, textSize, ringWidth = 44, 20, 14, 3
	d.drawsFlag = true
	defer func() { d.drawsFlag = false }()
	radius := d.markRadius() + ringWidth
	d.ring(at, radius, ringWidth+3, ink)
	d.ring(at, radius, ringWidth, colour)
	if d.numbered {
		return // The name would hide a neighbour's number.
	}

	middle := at.plus(pt(0, side*(radius+ringWidth+height/2)))
	d.rect(middle.minus(pt(width/2, height/2)), width, height, ink)
	d.label(middle, textSize, alignCentre, white, name)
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

	// The text shrinks until the longest number fits.
	digits := float64(len(strconv.Itoa(n)))
	radius := d.markRadius()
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
		d.countSquares(i, i+1)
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
		d.countSquares(first+min(step, 1), last+1)
	}
}

// countSquares counts as the log does, for which the first square is move 1.
func (d tourDrawing) countSquares(before, visited int) {
	square := d.walk.Board.Square(d.walk.Squares[visited-1])
	d.count(before, visited, len(d.walk.Squares), square.String())
	d.Places, d.Square = append(d.Places, d.centre(visited-1)), d.side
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
			if visit == 0 {
				colour = paleRed
			}
			if 1 <= visit && visit <= step+1 {
				colour = gradient(float64(visit) / maxFrames)
			}
			m.SetNRGBA(i%size.X, i/size.X, colour)
		}
		return m
	}
}
