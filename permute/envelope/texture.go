package envelope

import (
	"math"
	"math/rand/v2"

	"example.com/scramble/imgio"
)

// A texture compares the difference between neighbouring pixels with that
// between any two. In noise the ratio is 1; in a picture it is far from 1.
type texture struct {
	inner float64 // inside 16×16 tiles
	seams float64 // across their edges
	slack float64 // how far from 1 noise may stray, which is more in a small image
}

// measure samples the first frame. An image too plain or too small to judge
// gets the texture of a picture.
func measure(m *imgio.Image) texture {
	const tile, samples = tileSide, 20_000
	first := *m
	first.Frames = m.Frames[:1]
	m = first.Expand()
	pix, size := m.Pix(), m.PixelSize()
	difference := func(a, b int) (sum float64) {
		for i := 0; i < size; i += m.Depth / 8 {
			sum += math.Abs(float64(pix[a*size+i]) - float64(pix[b*size+i]))
		}
		return sum
	}
	var far float64
	var near, count [2]float64 // inner, seams
	rng := rand.New(rand.NewPCG(0, 0))
	for i := range samples {
		at, side, step := [2]int{rng.IntN(m.Width), rng.IntN(m.Height)}, [2]int{m.Width, m.Height}, [2]int{1, m.Width}
		far += difference(at[1]*m.Width+at[0], rng.IntN(m.Width*m.Height)) / samples
		axis := i % 2
		if i%4 < 2 {
			at[axis] |= tile - 1
		}
		if pixel, kind := at[1]*m.Width+at[0], at[axis]%tile/(tile-1); at[axis]+1 < side[axis] {
			near[kind] += difference(pixel, pixel+step[axis])
			count[kind]++
		}
	}
	if far == 0 || m.Width*m.Height < 64 {
		return texture{}
	}
	t := texture{inner: near[0] / count[0] / far, slack: max(0.15, 4/math.Sqrt(float64(m.Width*m.Height)))}
	if t.seams = t.inner; count[1] > 0 {
		t.seams = near[1] / count[1] / far
	}
	return t
}

func (t texture) noise() bool { return math.Abs(1-t.inner) < t.slack }

func (t texture) mosaic() bool { return t.seams > 0.6 && t.seams > 1.5*t.inner }

// order is near 0 for noise and for a mosaic, and higher for a picture.
func (t texture) order() float64 {
	return min(math.Abs(1-t.inner), math.Abs(1-t.seams)) + math.Abs(1-t.inner)/10
}
