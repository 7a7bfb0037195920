// Package draw is the one drawing layer: tours, queens and charts are described
// once, as a [Scene], which is then written as SVG, PNG or an animated GIF.
package draw

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"unicode/utf8"

	"example.com/scramble/internal/english"
)

// A kind says what a shape is, and so what its points and its size mean.
type kind int

const (
	polygon kind = iota // The points are its corners.
	disc                // The point is its centre, and the size its radius.
	line                // It runs through the points, and the size is its width.
	text                // The point is on its baseline, and the size is its height.
	picture             // The points are its upper left and lower right corners.
)

// Where a text lies from its point, as a share of its width.
const (
	alignLeft   = 0.0
	alignCentre = 0.5
	alignRight  = 1.0
)

type shape struct {
	isFlag bool // It names a place, and would hide it from close up.
	kind   kind
	points []Point
	size   float64
	colour color.NRGBA
	steps  stepRange // when it shows

	// A text has these.
	text  string
	align float64
	bold  bool

	// A picture has this.
	picture func(step int) image.Image
}

// A stepRange includes both its ends.
type stepRange struct{ from, to int }

// always is the end of a stepRange that has none.
const always = math.MaxInt32

var everyStep = stepRange{from: 0, to: always}

func (r stepRange) holds(step int) bool { return r.from <= step && step <= r.to }

// A Scene is a drawing on a white ground. It may have steps, each showing some
// of its shapes; a still picture shows the last.
type Scene struct {
	Width, Height float64
	Title         string
	Steps         int

	// Counters says in words where each step is, for a tour or a search that is drawn with lines.
	Counters []string

	// Places has where the knight is at each of those steps, on squares with sides of Square.
	Places []Point
	Square float64
	Board  *BoardPlace // of a tour

	shapes    []shape   // from back to front
	current   stepRange // of the shapes that are added next
	drawsFlag bool      // and whether those belong to a flag
}

func newScene(width, height float64, title string) *Scene {
	return &Scene{Width: width, Height: height, Title: title, Steps: 1, current: everyStep}
}

func (s *Scene) lastStep() int { return s.Steps - 1 }

// count adds the next step's counter. It shows so many of all moves, and the last one showed before.
func (s *Scene) count(before, moves, all int, remark string) {
	counter := fmt.Sprintf("Move %d of %d: %s", moves, all, remark)
	if skipped := moves - before - 1; skipped > 0 {
		counter += fmt.Sprintf(" (%s skipped)", english.Count(skipped, "move"))
	}
	s.Counters = append(s.Counters, counter)
}

// during limits the shapes added after it to a range of steps.
func (s *Scene) during(from, to int) {
	s.current = stepRange{from: from, to: to}
	s.Steps = max(s.Steps, from+1)
}

func (s *Scene) add(sh shape) {
	sh.steps = s.current
	sh.isFlag = s.drawsFlag
	s.shapes = append(s.shapes, sh)
}

// rect fills a rectangle whose upper left corner is at.
func (s *Scene) rect(at Point, width, height float64, c color.NRGBA) {
	right := at.X + width
	bottom := at.Y + height
	corners := []Point{at, pt(right, at.Y), pt(right, bottom), pt(at.X, bottom)}
	s.add(shape{kind: polygon, points: corners, colour: c})
}

func (s *Scene) disc(centre Point, radius float64, c color.NRGBA) {
	s.add(shape{kind: disc, points: []Point{centre}, size: radius, colour: c})
}

func (s *Scene) line(width float64, c color.NRGBA, points ...Point) {
	s.add(shape{kind: line, points: points, size: width, colour: c})
}

// ring draws a circle that hides nothing within it.
func (s *Scene) ring(centre Point, radius, width float64, c color.NRGBA) {
	const pieces = 32
	corners := regularPolygon(centre, radius, pieces)
	s.line(width, c, append(corners, corners[0])...)
}

// cross draws an ×, whose ends lie reach to the side of its centre.
func (s *Scene) cross(centre Point, reach float64, c color.NRGBA) {
	for _, arm := range []Point{pt(reach, reach), pt(reach, -reach)} {
		s.line(reach/2.5, c, centre.minus(arm), centre.plus(arm))
	}
}

// textShape returns a text whose height is centred on at.
func textShape(at Point, size, align float64, c color.NRGBA, words string) shape {
	const halfCapital = 0.35 // as a share of the size
	baseline := pt(at.X, at.Y+halfCapital*size)
	return shape{kind: text, points: []Point{baseline}, size: size, colour: c, text: words, align: align}
}

// label writes a text whose height is centred on at.
func (s *Scene) label(at Point, size, align float64, c color.NRGBA, words string) {
	s.add(textShape(at, size, align, c, words))
}

// heading centres a bold title, and a plain line below it, shrunk to fit.
func (s *Scene) heading(y, size float64, title, subtitle string) {
	const subtitleSize, lineSpacing = 0.72, 1.25 // as shares of the size

	top := textShape(pt(s.Width/2, y), s.sizeToFit(title, size), alignCentre, ink, title)
	top.bold = true
	s.add(top)
	if subtitle != "" {
		at := pt(s.Width/2, y+lineSpacing*size)
		s.label(at, s.sizeToFit(subtitle, subtitleSize*size), alignCentre, muted, subtitle)
	}
}

// sizeToFit lowers the size of a text until it fits the scene's width. It can only
// estimate, since the viewer of an SVG chooses the font.
func (s *Scene) sizeToFit(words string, size float64) float64 {
	const (
		margins     = 16
		letterWidth = 0.56 // on average, as a share of the size
	)
	letters := float64(utf8.RuneCountInString(words))
	return min(size, (s.Width-margins)/(letterWidth*letters))
}

// picture stretches an image, which may differ from step to step, over a rectangle.
func (s *Scene) picture(at, size Point, paint func(step int) image.Image) {
	s.add(shape{kind: picture, points: []Point{at, at.plus(size)}, picture: paint})
}

// arrowhead points at tip, coming from tail.
func (s *Scene) arrowhead(tail, tip Point, size float64, c color.NRGBA) {
	const halfWidth = 0.45 // as a share of the size
	along := tip.minus(tail).unit().times(size)
	base := tip.minus(along)
	side := along.normal().times(halfWidth)
	s.add(shape{kind: polygon, points: []Point{tip, base.plus(side), base.minus(side)}, colour: c})
}

// place copies a still scene into this one.
func (s *Scene) place(other *Scene, at Point, scale float64) {
	for _, sh := range other.shapes {
		moved := make([]Point, len(sh.points))
		for i, p := range sh.points {
			moved[i] = p.times(scale).plus(at)
		}
		sh.points = moved
		sh.size *= scale
		s.add(sh)
	}
}
