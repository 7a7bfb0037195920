package draw

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"example.com/scramble/knight"
)

// Tour draws a complete walk, with a1 at the top left. A small board gets numbered
// squares and a step for each; a larger one gets the path in a colour gradient,
// and one too large for lines gets each square in the colour of its visit.
func Tour(w knight.Walk) *Scene {
	const left, top, right, bottom = 52, 84, 52, 56
	b, long := w.Board, float64(max(w.Board.Width, w.Board.Height))
	side := min(56, max(math.Floor(640/long), 30))
	numbered := b.Area() <= 1024 && long <= 48
	if !numbered {
		if side = 1024 / long; side > 1 {
			side = math.Floor(side)
		}
	}
	cell := Point{max(side, 24/float64(b.Width)), max(side, 24/float64(b.Height))}
	size := Point{cell.X * float64(b.Width), cell.Y * float64(b.Height)}

	title := map[bool]string{false: "Open", true: "Closed"}[w.Closed()] + " knight's tour"
	s := newScene(math.Ceil(max(size.X+left+right, 320)), math.Ceil(size.Y+top+bottom), title)
	first, last := b.Square(w.Squares[0]), b.Square(w.Squares[len(w.Squares)-1])
	s.heading(22, 20, title, fmt.Sprintf("%v board, from %v to %v", b, first, last))
	at := Point{math.Floor((s.Width - size.X) / 2), top}
	s.axes(at, b.Width, b.Height, cell,
		func(x int) string { name := knight.Square{X: x}.String(); return name[:len(name)-1] },
		func(y int) string { return strconv.Itoa(y + 1) })
	s.legend(top+size.Y+22, len(w.Squares))

	centre := func(i int) Point {
		sq := b.Square(w.Squares[i])
		return at.plus(Point{(float64(sq.X) + 0.5) * cell.X, (float64(sq.Y) + 0.5) * cell.Y})
	}
	switch {
	case numbered:
		s.chequer(at, b.Width, b.Height, side)
		s.numberedPath(w, centre, side)
	case side >= 3:
		steps := min(maxFrames, len(w.Squares)-1)
		for step := range steps {
			var points []Point
			for i := (len(w.Squares) - 1) * step / steps; i <= (len(w.Squares)-1)*(step+1)/steps; i++ {
				points = append(points, centre(i))
			}
			s.during(step, always)
			s.line(max(1.1, side/6), gradient(float64(step)/float64(steps)), points...)
		}
	default:
		s.picture(at, size.X, size.Y, visitMap(w))
		s.Steps = maxFrames
	}
	return s
}

func (s *Scene) legend(y float64, squares int) {
	const width, swatches = 160, 32
	left := (s.Width - width) / 2
	for i := range swatches {
		s.rect(Point{left + float64(i)*width/swatches, y}, width-float64(i)*width/swatches, 10, gradient(float64(i)/(swatches-1)))
	}
	s.label(Point{left - 8, y + 5}, 13, alignRight, muted, "move 1")
	s.label(Point{left + width + 8, y + 5}, 13, alignLeft, muted, strconv.Itoa(squares))
}

func (s *Scene) numberedPath(w knight.Walk, centre func(int) Point, side float64) {
	n := len(w.Squares)
	share := func(i int) float64 { return float64(i) / float64(max(n-1, 1)) }
	if w.Closed() {
		s.during(n-1, always)
		s.line(side/30, muted, centre(n-1), centre(0))
	}
	for i := 1; i < n; i++ {
		s.during(i, always)
		s.line(side/20, gradient(share(i)), centre(i-1), centre(i))
	}
	radius := max(0.25*side, 9.5+1.5*float64(len(strconv.Itoa(n))-2))
	for i := range n {
		// A ring marks the start, and the square that the knight is on.
		ring, until := yellow, i
		if i == 0 {
			ring, until = green, always
		}
		s.during(i, until)
		s.disc(centre(i), radius+3, ring)
		s.during(i, always)
		s.disc(centre(i), radius, gradient(share(i)))
		s.label(centre(i), min(radius, 2.9*radius/float64(len(strconv.Itoa(n)))), alignCentre, white, strconv.Itoa(i+1))
	}
}

func visitMap(w knight.Walk) func(step int) image.Image {
	size := fit(image.Pt(w.Board.Width, w.Board.Height), 1024)
	visits := make([]int, size.X*size.Y) // the step, from 1
	for i, index := range w.Squares {
		sq := w.Board.Square(index)
		x, y := int64(sq.X)*int64(size.X)/int64(w.Board.Width), int64(sq.Y)*int64(size.Y)/int64(w.Board.Height)
		visits[y*int64(size.X)+x] = 1 + int(int64(i)*maxFrames/int64(len(w.Squares)))
	}
	return func(step int) image.Image {
		m := image.NewNRGBA(image.Rectangle{Max: size})
		for i, visit := range visits {
			c := lightSquare
			if visit > 0 && visit-1 <= step {
				c = gradient(float64(visit) / maxFrames)
			}
			m.SetNRGBA(i%size.X, i/size.X, c)
		}
		return m
	}
}
