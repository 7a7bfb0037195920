package analysis

import (
	"math"

	"example.com/scramble/imgio"
)

// SSIM returns the mean structural similarity of each channel that [Compare]
// lists, over every place where an 11×11 Gaussian window with σ = 1.5 fits, with
// K1 = 0.01 and K2 = 0.03. It is undefined for an image smaller than the window.
func SSIM(a, b *imgio.Image) (channels []Value, err error) {
	first, second, err := pair(a, b)
	for c := range first {
		channels = append(channels, ssim(first[c], second[c]))
	}
	return channels, err
}

const window = 11

// moments are weighted means of a, b, a² + b² and ab.
type moments struct{ a, b, squares, product float64 }

func (m *moments) add(weight float64, o moments) {
	m.a, m.b, m.squares, m.product = m.a+weight*o.a, m.b+weight*o.b, m.squares+weight*o.squares, m.product+weight*o.product
}

func ssim(p, q plane) Value {
	width, height := p.width-window+1, p.height-window+1
	if width < 1 || height < 1 {
		return Value(math.NaN())
	}
	var weights [window]float64
	var total float64
	for i := range weights {
		weights[i] = math.Exp(-math.Pow(float64(i-window/2)/1.5, 2) / 2)
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	c1, c2 := math.Pow(0.01*float64(p.top), 2), math.Pow(0.03*float64(p.top), 2)

	// The window is separable: blur each row, and keep the last 11 to blur down.
	rows, sum := make([]moments, window*width), 0.0
	for y := range p.height {
		for x := range width {
			var m moments
			for i, w := range &weights {
				a, b := float64(p.samples[y*p.width+x+i]), float64(q.samples[y*p.width+x+i])
				m.add(w, moments{a, b, a*a + b*b, a * b})
			}
			if rows[x*window+y%window] = m; y < window-1 {
				continue
			}
			m = moments{}
			for i, w := range &weights {
				m.add(w, rows[x*window+(y+1+i)%window])
			}
			means := m.a*m.a + m.b*m.b
			sum += (2*m.a*m.b + c1) * (2*(m.product-m.a*m.b) + c2) / ((means + c1) * (m.squares - means + c2))
		}
	}
	return Value(sum / float64(width) / float64(height))
}
