package attack

import (
	"fmt"
	"slices"

	"example.com/scramble/imgio"
)

// This file holds the ways in which a cipher may change values after it has moved them.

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
