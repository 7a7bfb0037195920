package draw

import "math"

// A Point is a place in a scene, in pixels from the top left.
type Point struct{ X, Y float64 }

// pt is shorthand for a Point, as image.Pt is for an image.Point.
func pt(x, y float64) Point { return Point{X: x, Y: y} }

func (p Point) plus(q Point) Point    { return pt(p.X+q.X, p.Y+q.Y) }
func (p Point) minus(q Point) Point   { return pt(p.X-q.X, p.Y-q.Y) }
func (p Point) times(k float64) Point { return pt(p.X*k, p.Y*k) }
func (p Point) length() float64       { return math.Hypot(p.X, p.Y) }

// normal returns p turned by a right angle.
func (p Point) normal() Point { return pt(-p.Y, p.X) }

// unit returns the direction of p with length 1. The zero Point stays zero.
func (p Point) unit() Point {
	const tiny = 1e-9
	return p.times(1 / max(p.length(), tiny))
}

// towards returns the place at a distance from p, in the direction of q.
func (p Point) towards(q Point, distance float64) Point {
	return p.plus(q.minus(p).unit().times(distance))
}

func regularPolygon(centre Point, radius float64, sides int) []Point {
	corners := make([]Point, sides)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		corners[i] = centre.plus(pt(cos, sin).times(radius))
	}
	return corners
}
