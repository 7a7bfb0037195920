package attack

import (
	"fmt"
	"slices"

	"example.com/scramble/imgio"
)

// This file holds the ways in which a cipher may change values after it has moved them.

// An operation joins two bytes.
type operation string

const (
	byXOR      operation = "XOR"
	byAddition operation = "addition" // modulo 256
)

// undo returns the a that, joined with b, gives the result.
func (o operation) undo(result, b byte) byte {
	if o == byXOR {
		return result ^ b
	}
	return result - b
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

// A masking turns a moved sample x into the cipher sample
//
//	c = (x mask k) link p,  or with linkFirst  c = (x link p) mask k,
//
// where k is the mask at that place and p is the cipher sample before it in the chain.
type masking struct {
	mask, link operation
	linkFirst  bool
	chain      chain

	zeros []byte // the cipher image of zeros, from which k follows
}

// maskAt returns k for sample i. start is the p of a sample that begins a chain.
func (m masking) maskAt(i int, start byte) byte {
	p := m.previous(m.zeros, i, start)
	if m.linkFirst {
		return m.mask.undo(m.zeros[i], p)
	}
	return m.link.undo(m.zeros[i], p)
}

func (m masking) previous(encrypted []byte, i int, start byte) byte {
	if before, ok := m.chain.before(i); ok {
		return encrypted[before]
	}
	return start
}

// strip returns x for sample i of a cipher image.
func (m masking) strip(encrypted []byte, i int, start byte) byte {
	k := m.maskAt(i, start)
	p := m.previous(encrypted, i, start)
	if m.linkFirst {
		return m.link.undo(m.mask.undo(encrypted[i], k), p)
	}
	return m.mask.undo(m.link.undo(encrypted[i], p), k)
}

// needsStart reports whether the value that begins a chain at sample i matters. If the two
// operations are the same, it merges with the mask.
func (m masking) needsStart(i int) bool {
	_, hasBefore := m.chain.before(i)
	return !hasBefore && m.mask != m.link
}

// describe returns a phrase for the mask and one for the chain, if there are such.
func (m masking) describe() (steps []string) {
	isChained := len(m.chain.axes) > 0
	for i := range m.zeros {
		_, hasBefore := m.chain.before(i)
		if (hasBefore || !isChained) && m.maskAt(i, 0) != 0 {
			steps = append(steps, fmt.Sprintf("a mask by %s", m.mask))
			break
		}
	}
	if isChained {
		steps = append(steps, fmt.Sprintf("chaining by %s %v", m.link, m.chain))
	}
	if m.linkFirst {
		slices.Reverse(steps)
	}
	return steps
}

// maskingsThatFit returns those that explain the cipher images of all zeros and all ones,
// the simplest first.
func maskingsThatFit(victim *imgio.Image, zeros, ones exchange) []masking {
	all := []masking{{mask: byXOR, link: byXOR}, {mask: byAddition, link: byAddition}}
	for _, c := range chainsOf(victim) {
		all = append(all,
			masking{chain: c, mask: byXOR, link: byXOR},
			masking{chain: c, mask: byAddition, link: byAddition},
			masking{chain: c, mask: byXOR, link: byAddition},
			masking{chain: c, mask: byAddition, link: byXOR},
			masking{chain: c, mask: byXOR, link: byAddition, linkFirst: true},
			masking{chain: c, mask: byAddition, link: byXOR, linkFirst: true},
		)
	}
	for i := range all {
		all[i].zeros = zeros.encrypted
	}
	return slices.DeleteFunc(all, func(m masking) bool {
		for i, want := range ones.plain {
			if m.strip(ones.encrypted, i, 0) != want && !m.needsStart(i) {
				return true
			}
		}
		return false
	})
}
