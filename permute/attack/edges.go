package attack

import (
	"image"
	"math"

	"example.com/scramble/imgio"
)

// A side is one of the four sides of a piece.
type side int

const (
	right side = iota
	down
	left
	up
	sides // their number
)

// steps holds the step that leaves a piece through each side.
var steps = [sides]image.Point{right: {X: 1}, down: {Y: 1}, left: {X: -1}, up: {Y: -1}}

func (s side) opposite() side { return (s + 2) % sides }

// A colour is a brightness and two colour differences.
type colour struct{ brightness, red, blue float32 }

// chromaWeight makes the colour differences count for more than brightness,
// because they change less within a picture.
const chromaWeight = 1.5

// colourAt reads a pixel of an 8-bit RGB image.
func colourAt(m *imgio.Image, at image.Point) colour {
	rgb := m.Pix()[3*(at.Y*m.Width+at.X):]
	r, g, b := float32(rgb[0]), float32(rgb[1]), float32(rgb[2])
	return colour{
		brightness: (r + 2*g + b) / 4,
		red:        chromaWeight * (r - g),
		blue:       chromaWeight * (b - g),
	}
}

// predict returns the colour to be expected one step past outer, coming from
// inner. It follows only a quarter of the slope, since much of a slope is noise.
func predict(inner, outer colour) colour {
	return colour{
		brightness: outer.brightness + (outer.brightness-inner.brightness)/4,
		red:        outer.red + (outer.red-inner.red)/4,
		blue:       outer.blue + (outer.blue-inner.blue)/4,
	}
}

// An edgePixel is a pixel at the edge of a piece, with the colour that the
// piece predicts just beyond it.
type edgePixel struct{ colour, beyond colour }

// An edge holds the pixels along one side of a piece, from the top or the left.
type edge []edgePixel

// readEdge returns one side of the piece whose top left pixel is corner.
func readEdge(m *imgio.Image, corner image.Point, block int, s side) edge {
	outwards := steps[s]
	along := steps[down]
	if s == down || s == up {
		along = steps[right]
	}
	start := corner
	if s == right || s == down {
		start = corner.Add(outwards.Mul(block - 1))
	}

	pixels := make(edge, block)
	for i := range pixels {
		at := start.Add(along.Mul(i))
		outer := colourAt(m, at)
		inner := colourAt(m, at.Sub(outwards))
		pixels[i] = edgePixel{colour: outer, beyond: predict(inner, outer)}
	}
	return pixels
}

// leastError is added to each squared error, so that no mismatch is 0 and one
// can be divided by another.
const leastError = 0.25

// mismatch says how badly two edges meet. Each predicts the other, and with e
// the length of both predictions' errors at a pixel, the mismatch is Σ √e. The
// root keeps one sharp line across the seam from outweighing a match along the rest.
func mismatch(a, b edge) float32 {
	var sum float32
	for i := range a {
		p, q := &a[i], &b[i]
		squared := sumOfSquares(p.beyond.brightness-q.colour.brightness, q.beyond.brightness-p.colour.brightness)
		squared += sumOfSquares(p.beyond.red-q.colour.red, q.beyond.red-p.colour.red)
		squared += sumOfSquares(p.beyond.blue-q.colour.blue, q.beyond.blue-p.colour.blue)
		length := math.Sqrt(float64(squared + leastError))
		sum += float32(math.Sqrt(length))
	}
	return sum
}

func sumOfSquares(x, y float32) float32 { return x*x + y*y }
