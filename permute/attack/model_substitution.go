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

	dark, light exchange // two images of one value, which every T tells apart
}

// substituted returns T(x) for sample i of a cipher image.
func (s substitution) substituted(encrypted []byte, i int) byte {
	if before, ok := s.chain.before(i); ok {
		return s.link.undo(encrypted[i], encrypted[before])
	}
	return encrypted[i]
}

// explains reports whether each place of an image of mixed dark and light shows what it
// does in one of the two plain images.
func (s substitution) explains(mixed []byte) bool {
	for i := range mixed {
		ofDark, ofLight := s.substituted(s.dark.encrypted, i), s.substituted(s.light.encrypted, i)
		if got := s.substituted(mixed, i); ofDark == ofLight || (got != ofDark && got != ofLight) {
			return false
		}
	}
	return true
}

// askMixed has the image encrypted in which sample i is light if isLight says so.
func (s substitution) askMixed(ctx context.Context, a *attacker, isLight func(i int) bool) (exchange, error) {
	return a.ask(ctx, a.fill(func(i int) byte {
		if isLight(i) {
			return s.light.plain[0]
		}
		return s.dark.plain[0]
	}))
}

// probeSubstitution tries greys too, since a cipher modulo 255 takes white for black.
func probeSubstitution(ctx context.Context, a *attacker) (*plan, error) {
	p, err := probeSubstitutionBy(ctx, a, 0, 0xff)
	if p != nil || err != nil && !isCrash(err) {
		return p, err
	}
	return probeSubstitutionBy(ctx, a, 0x35, 0xca)
}

func probeSubstitutionBy(ctx context.Context, a *attacker, dark, light byte) (*plan, error) {
	constants, err := a.askConstants(ctx, dark, light)
	if err != nil {
		return nil, err
	}
	unchained := substitution{dark: constants[0], light: constants[1]}
	candidates := []substitution{unchained}
	for _, c := range chainsOf(a.victim) {
		for _, link := range []operation{byXOR, byAddition} {
			chained := unchained
			chained.link, chained.chain = link, c
			candidates = append(candidates, chained)
		}
	}

	// Two chains may differ at a single place, where an image has an even chance to tell them apart.
	const mostImages = 20
	for images := 0; images < mostImages && len(candidates) > 1; images++ {
		noise := a.noise()
		mixed, err := unchained.askMixed(ctx, a, func(i int) bool { return noise[i]&1 == 1 })
		if err != nil {
			return nil, err
		}
		candidates = slices.DeleteFunc(candidates, func(s substitution) bool { return !s.explains(mixed.encrypted) })
	}
	if len(candidates) == 0 {
		return nil, nil
	}

	s := candidates[0]
	kind := "a permutation, then a fixed substitution at each place"
	if s.link != 0 {
		kind += fmt.Sprintf(", then chaining by %s %v", s.link, s.chain)
	}
	p := &plan{kind: kind, runs: 256 + a.indexBits()}
	p.restore = func(ctx context.Context) ([]byte, error) {
		sources, err := s.findSources(ctx, a)
		if err != nil {
			return nil, err
		}
		values, err := s.invert(ctx, a)
		if values == nil {
			return nil, err
		}
		p.losesInformation = a.losesInformation
		var plain []byte
		plain, p.inDoubt = putBack(values, sources).nearest(a.victim)
		return plain, nil
	}
	return p, nil
}

// findSources reads the index of each place's source, a bit at a time. That needs no T to be one to one.
func (s substitution) findSources(ctx context.Context, a *attacker) ([]int32, error) {
	sources := make([]int32, a.samples())
	for bit := range a.indexBits() {
		indexes, err := s.askMixed(ctx, a, func(i int) bool { return i>>bit&1 == 1 })
		if err != nil {
			return nil, err
		}
		for i := range sources {
			if s.substituted(indexes.encrypted, i) == s.substituted(s.light.encrypted, i) {
				sources[i] |= 1 << bit
			}
		}
	}
	return sources, nil
}

// invert returns each x that gives a sample of the victim, or nil if some sample has none. The
// tables would take 256 bytes a sample, so each row of them is used as it comes.
func (s substitution) invert(ctx context.Context, a *attacker) (preimages, error) {
	const mostWatched = 256 // places, whose whole T is checked for being one to one
	seen := make([][256]bool, min(a.samples(), mostWatched))
	wanted := a.fill(func(i int) byte { return s.substituted(a.victim.Pix(), i) })
	values := make(preimages, a.samples())
	for value := range 256 {
		constant, err := a.ask(ctx, bytes.Repeat([]byte{byte(value)}, a.samples()))
		if isCrash(err) {
			continue // The victim may not need that value.
		}
		if err != nil {
			return nil, err
		}
		for i := range constant.encrypted {
			ofValue := s.substituted(constant.encrypted, i)
			if ofValue == wanted[i] {
				values[i].add(byte(value))
				a.losesInformation = a.losesInformation || values[i].count > 1
			}
			if i < len(seen) {
				a.losesInformation = a.losesInformation || seen[i][ofValue]
				seen[i][ofValue] = true
			}
		}
	}
	if slices.Contains(values, preimage{}) {
		return nil, nil
	}
	return values, nil
}

// putBack returns each moved sample to its source. It returns nil if those are no permutation.
func putBack[S ~[]E, E any](moved S, sources []int32) S {
	plain := make(S, len(moved))
	taken := make([]bool, len(moved))
	for i, source := range sources {
		if source < 0 || int(source) >= len(plain) || taken[source] {
			return nil
		}
		plain[source], taken[source] = moved[i], true
	}
	return plain
}
