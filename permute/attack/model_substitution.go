package attack

import (
	"bytes"
	"context"
	"fmt"
	"slices"
)

// This model is a fixed permutation, then any fixed substitution T at each place, such as an
// S-box, and perhaps a chain to the cipher sample p before:
//
//	c = T(x) link p
//
// No permutation changes an image of one value, so the 256 of them show every T.

func init() { register(model{rank: 3, probe: probeSubstitution}) }

type substitution struct {
	link  operation
	chain chain
}

// substituted returns T(x) for sample i of a cipher image.
func (s substitution) substituted(encrypted []byte, i int) byte {
	if before, ok := s.chain.before(i); ok {
		return s.link.undo(encrypted[i], encrypted[before])
	}
	return encrypted[i]
}

// explains reports whether each place of an image of mixed black and white shows what it
// does in one of the two plain colours.
func (s substitution) explains(mixed, black, white []byte) bool {
	for i := range mixed {
		ofBlack, ofWhite := s.substituted(black, i), s.substituted(white, i)
		if got := s.substituted(mixed, i); ofBlack == ofWhite || (got != ofBlack && got != ofWhite) {
			return false
		}
	}
	return true
}

func probeSubstitution(ctx context.Context, a *attacker) (*plan, error) {
	constants, err := a.askConstants(ctx, 0, 0xff)
	if err != nil {
		return nil, err
	}
	candidates := []substitution{{}}
	for _, c := range chainsOf(a.victim) {
		candidates = append(candidates, substitution{link: byXOR, chain: c}, substitution{link: byAddition, chain: c})
	}

	// Two chains may differ at a single place, where an image has an even chance to tell them apart.
	const mostImages = 20
	for images := 0; images < mostImages && len(candidates) > 1; images++ {
		noise := a.noise()
		mixed, err := a.ask(ctx, a.fill(func(i int) byte { return 0xff * (noise[i] & 1) }))
		if err != nil {
			return nil, err
		}
		candidates = slices.DeleteFunc(candidates, func(s substitution) bool {
			return !s.explains(mixed.encrypted, constants[0].encrypted, constants[1].encrypted)
		})
	}
	if len(candidates) == 0 {
		return nil, nil
	}

	s := candidates[0]
	kind := "a permutation, then a fixed substitution at each place"
	if s.link != 0 {
		kind += fmt.Sprintf(", then chaining by %s %v", s.link, s.chain)
	}
	restore := func(ctx context.Context) ([]byte, error) { return s.restore(ctx, a) }
	return &plan{kind: kind, runs: 256 + a.indexDigits(), restore: restore}, nil
}

func (s substitution) restore(ctx context.Context, a *attacker) ([]byte, error) {
	encrypted := [][]byte{a.victim.Pix()}
	for digit := range a.indexDigits() {
		indexes, err := a.ask(ctx, a.fill(func(i int) byte { return byte(i >> (8 * digit)) }))
		if err != nil {
			return nil, err
		}
		encrypted = append(encrypted, indexes.encrypted)
	}
	moved, err := s.invert(ctx, a, encrypted)
	if moved == nil {
		return nil, err
	}

	sources := make([]int32, a.samples())
	for digit, digits := range moved[1:] {
		for i := range sources {
			sources[i] |= int32(digits[i]) << (8 * digit)
		}
	}
	return putBack(moved[0], sources), nil
}

// invert returns the x of each sample of some cipher images, or nil if a T is not one to one.
// The tables would take 256 bytes a sample, so each row of them is used as it comes.
func (s substitution) invert(ctx context.Context, a *attacker, encrypted [][]byte) (moved [][]byte, err error) {
	var substituted [][]byte
	for _, image := range encrypted {
		substituted = append(substituted, a.fill(func(i int) byte { return s.substituted(image, i) }))
		moved = append(moved, make([]byte, a.samples()))
	}
	matches := 0
	for value := range 256 {
		constant, err := a.ask(ctx, bytes.Repeat([]byte{byte(value)}, a.samples()))
		if err != nil {
			return nil, err
		}
		for i := range constant.encrypted {
			ofValue := s.substituted(constant.encrypted, i)
			for k := range substituted {
				if substituted[k][i] == ofValue {
					moved[k][i] = byte(value)
					matches++
				}
			}
		}
	}
	if matches != len(encrypted)*a.samples() {
		return nil, nil
	}
	return moved, nil
}

// putBack returns each moved sample to its source. It returns nil if those are no permutation.
func putBack(moved []byte, sources []int32) []byte {
	plain := make([]byte, len(moved))
	taken := make([]bool, len(moved))
	for i, source := range sources {
		if source < 0 || int(source) >= len(plain) || taken[source] {
			return nil
		}
		plain[source], taken[source] = moved[i], true
	}
	return plain
}
