package attack

import (
	"slices"

	"example.com/scramble/imgio"
)

// This file holds the ways in which the models join samples, and the orders in which they do.

// An operation joins two bytes. The zero value is none.
type operation int

const (
	byXOR      operation = iota + 1
	byAddition           // modulo 256
)

func (o operation) String() string { return [...]string{byXOR: "XOR", byAddition: "addition"}[o] }

func (o operation) join(a, b byte) byte {
	if o == byXOR {
		return a ^ b
	}
	return a + b
}

// undo returns the a that, joined with b, gives the result.
func (o operation) undo(result, b byte) byte {
	if o == byXOR {
		return result ^ b
	}
	return result - b
}

// combine returns a + b − c, sample by sample. An affine map commutes with that.
func (o operation) combine(a, b, c []byte) []byte {
	combined := make([]byte, len(a))
	for i := range combined {
		combined[i] = o.undo(o.join(a[i], b[i]), c[i])
	}
	return combined
}

// An axis is one of the three along which the samples of an image lie.
type axis struct {
	name           string
	length, stride int
}

// A chain leads through the samples like an odometer, with its first axis the fastest. If
// it lacks an axis, there is a chain for each place on that axis. With none, there is no chain.
type chain struct {
	axes      []axis
	backwards bool
}

// before returns the sample that precedes sample i, and false if i begins a chain.
func (c chain) before(i int) (int, bool) {
	for _, a := range c.axes {
		first, step := 0, a.stride
		if c.backwards {
			first, step = a.length-1, -a.stride
		}
		if i/a.stride%a.length != first {
			return i - step, true
		}
		i += (a.length - 1) * step // to the far end, before the next axis steps back
	}
	return 0, false
}

func (c chain) String() string {
	text := "across the channels"
	if i := slices.IndexFunc(c.axes, func(a axis) bool { return a.name != "" }); i >= 0 {
		text = "in " + c.axes[i].name + " order"
	}
	if c.backwards {
		text += ", backwards"
	}
	return text
}

// chainsOf lists the chains through an image, the longest first. NumPy's row order is
// channel, x, y; MATLAB's column order is y, x, channel.
func chainsOf(m *imgio.Image) []chain {
	size := m.PixelSize()
	all := []axis{
		{length: size, stride: 1},
		{name: "row", length: m.Width, stride: size},
		{name: "column", length: m.Height, stride: size * m.Width},
	}
	all = slices.DeleteFunc(all, func(a axis) bool { return a.length == 1 })

	var chains []chain
	shorter := [][]axis{nil}
	for range all {
		var longer [][]axis
		var ofThisLength []chain
		for _, axes := range shorter {
			for _, next := range all {
				if slices.Contains(axes, next) {
					continue
				}
				axes := append(slices.Clone(axes), next)
				longer = append(longer, axes)
				ofThisLength = append(ofThisLength, chain{axes: axes}, chain{axes: axes, backwards: true})
			}
		}
		chains = append(ofThisLength, chains...)
		shorter = longer
	}
	return chains
}
