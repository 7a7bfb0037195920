// Package draw is the one drawing layer: tours, queens and charts are described
// once, as a [Scene], which is then written as SVG, PNG or an animated GIF.
package draw

import (
	"image"
	"image/color"
	"math"
)

// A Point is a place in a scene, in pixels from the top left.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) normal() Point         { return Point{-p.Y, p.X} }
func (p Point) length() float64       { return math.Hypot(p.X, p.Y) }
func (p Point) unit() Point           { return p.times(1 / max(p.length(), 1e-9)) }

type kind int

const (
	polygon kind = iota
	disc
	line
	text
	picture
)

// Where a text lies from its point, as a share of its width.
const (
	alignLeft   = 0.0
	alignCentre = 0.5
	alignRight  = 1.0
)

type shape struct {
	kind     kind
	points   []Point
	size     float64 // a disc's radius, a line's width or a text's height
	colour   color.NRGBA
	text     string
	align    float64
	bold     bool
	picture  func(step int) image.Image
	from, to int // the steps at which it shows
}

// A Scene is a drawing on a white ground. It may have steps, each showing some
// of its shapes; a still picture shows the last.
type Scene struct {
	Width, Height float64
	Title         string
	Steps         int
	shapes        []shape
	from, to      int
}

const always = math.MaxInt32

func newScene(width, height float64, title string) *Scene {
	return &Scene{Width: width, Height: height, Title: title, Steps: 1, to: always}
}

// during limits the shapes added after it to a range of steps.
func (s *Scene) during(from, to int) {
	s.from, s.to, s.Steps = from, to, max(s.Steps, from+1)
}

func (s *Scene) add(sh shape) {
	sh.from, sh.to = s.from, s.to
	s.shapes = append(s.shapes, sh)
}

func (sh shape) shows(step int) bool { return sh.from <= step && step <= sh.to }

func (s *Scene) rect(at Point, width, height float64, c color.NRGBA) {
	s.add(shape{kind: polygon, colour: c, points: []Point{at, {at.X + width, at.Y}, {at.X + width, at.Y + height}, {at.X, at.Y + height}}})
}

func (s *Scene) disc(centre Point, radius float64, c color.NRGBA) {
	s.add(shape{kind: disc, points: []Point{centre}, size: radius, colour: c})
}

func (s *Scene) line(width float64, c color.NRGBA, points ...Point) {
	s.add(shape{kind: line, points: points, size: width, colour: c})
}

// label writes a text whose height is centred on at.
func (s *Scene) label(at Point, size, align float64, c color.NRGBA, words string) {
	s.add(shape{kind: text, points: []Point{{at.X, at.Y + 0.35*size}}, size: size, align: align, colour: c, text: words})
}

// heading centres a bold title, and a plain line below it, shrunk to fit.
func (s *Scene) heading(y, size float64, title, subtitle string) {
	fit := func(words string, size float64) float64 {
		return min(size, (s.Width-16)/(0.56*float64(len([]rune(words)))))
	}
	s.label(Point{s.Width / 2, y}, fit(title, size), alignCentre, ink, title)
	s.shapes[len(s.shapes)-1].bold = true
	if subtitle != "" {
		s.label(Point{s.Width / 2, y + 1.25*size}, fit(subtitle, 0.72*size), alignCentre, muted, subtitle)
	}
}

func (s *Scene) picture(at Point, width, height float64, paint func(step int) image.Image) {
	s.add(shape{kind: picture, points: []Point{at, {at.X + width, at.Y + height}}, picture: paint})
}

// arrowhead points at tip, coming from tail.
func (s *Scene) arrowhead(tail, tip Point, size float64, c color.NRGBA) {
	along := tip.minus(tail).unit().times(size)
	base, side := tip.minus(along), along.normal().times(0.45)
	s.add(shape{kind: polygon, colour: c, points: []Point{tip, base.plus(side), base.minus(side)}})
}

// place copies a still scene into this one.
func (s *Scene) place(other *Scene, at Point, scale float64) {
	for _, sh := range other.shapes {
		moved := make([]Point, len(sh.points))
		for i, p := range sh.points {
			moved[i] = p.times(scale).plus(at)
		}
		sh.points, sh.size = moved, sh.size*scale
		s.add(sh)
	}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	white, black            = rgb(0xffffff), rgb(0x000000)
	ink, muted, rule        = rgb(0x1c2230), rgb(0x5b6475), rgb(0xc5cad3)
	lightSquare, darkSquare = rgb(0xf6f3ec), rgb(0xdad3c3)
	red, green, blue        = rgb(0xd62828), rgb(0x1a9850), rgb(0x2563c9)
	yellow                  = rgb(0xffd000)
)

// gradient runs from violet through blue and green to orange as t goes from 0
// to 1. Every stop is dark enough to carry white text.
func gradient(t float64) color.NRGBA {
	stops := []color.NRGBA{rgb(0x46237a), rgb(0x2563c9), rgb(0x0b8f87), rgb(0x6b9312), rgb(0xe0700d), rgb(0xc9203c)}
	at := t * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*(at-float64(i)) + 0.5) }
	return color.NRGBA{R: mix(stops[i].R, stops[i+1].R), G: mix(stops[i].G, stops[i+1].G), B: mix(stops[i].B, stops[i+1].B), A: 0xff}
}

// chequer draws a board, light at the top left.
func (s *Scene) chequer(at Point, columns, rows int, cell float64) {
	width, height := float64(columns)*cell, float64(rows)*cell
	s.rect(at.minus(Point{1, 1}), width+2, height+2, muted)
	s.rect(at, width, height, lightSquare)
	for y := range rows {
		for x := 1 - y%2; x < columns; x += 2 {
			s.rect(at.plus(Point{float64(x), float64(y)}.times(cell)), cell, cell, darkSquare)
		}
	}
}

// axes names the columns above a board and the rows to its left, as many as fit.
func (s *Scene) axes(at Point, columns, rows int, cell Point, column, row func(int) string) {
	const size = 13
	for x, every := 0, int(math.Ceil((8*float64(len(column(columns-1)))+6)/cell.X)); x < columns; x += roundUp(every) {
		s.label(Point{at.X + (float64(x)+0.5)*cell.X, at.Y - 12}, size, alignCentre, muted, column(x))
	}
	for y, every := 0, int(math.Ceil(16/cell.Y)); y < rows; y += roundUp(every) {
		s.label(Point{at.X - 7, at.Y + (float64(y)+0.5)*cell.Y}, size, alignRight, muted, row(y))
	}
}

// roundUp spaces labels at a power of two, and generously if they must be thinned.
func roundUp(every int) int {
	if every <= 2 {
		return every
	}
	return 2 << int(math.Ceil(math.Log2(float64(every))))
}
