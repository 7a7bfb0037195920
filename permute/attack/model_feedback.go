package attack

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"
)

// This model is a fixed permutation, and then any fixed substitution T at each place, into which
// the cipher sample p before it is fed back:
//
//	c = T(x link p)
//
// The attacker cannot choose what goes into T, and so cannot list it. But two images that have
// the same c at some place had the same x link p there. Such collisions show all that is needed.

func init() { register(model{rank: 5, probe: probeFeedback}) }

type feedback struct {
	link  operation
	chain chain
}

// fedBack returns a function that reads the p of sample i from a cipher image.
func (f feedback) fedBack(i int) func(encrypted []byte) byte {
	before, ok := f.chain.before(i)
	return func(encrypted []byte) byte {
		if !ok {
			return 0 // The value that begins a chain is fixed, and so counts as part of T.
		}
		return encrypted[before]
	}
}

// explains reports whether images of one value, which no permutation changes, collide at each
// place exactly where their x link p are equal.
func (f feedback) explains(constants []exchange) bool {
	collisions := 0
	for i := range constants[0].encrypted {
		p := f.fedBack(i)

		// These hold 1 more than the number of the last image that had each input and output.
		var withInput, withOutput [256]uint8
		for k, constant := range constants {
			input := f.link.join(constant.plain[0], p(constant.encrypted))
			output := constant.encrypted[i]
			if withInput[input] != withOutput[output] {
				return false
			}
			if withInput[input] != 0 {
				collisions++
			}
			withInput[input], withOutput[output] = uint8(k+1), uint8(k+1)
		}
	}
	return collisions > 0
}

// imagesForADigit give 32 collisions at a place, on average. About three single out a digit.
const imagesForADigit = 128

func probeFeedback(ctx context.Context, a *attacker) (*plan, error) {
	const mostSamples = 1 << 22 // The images for a digit then take 512 MiB.
	if a.samples() > mostSamples {
		return nil, nil
	}
	// Every bit varies among these values.
	var values []byte
	for i := range 16 {
		values = append(values, byte(i*167))
	}
	constants, err := a.askConstants(ctx, values...)
	if err != nil {
		return nil, err
	}
	var candidates []feedback
	for _, c := range chainsOf(a.victim) {
		candidates = append(candidates, feedback{link: byXOR, chain: c}, feedback{link: byAddition, chain: c})
	}
	candidates = slices.DeleteFunc(candidates, func(f feedback) bool { return !f.explains(constants) })
	if len(candidates) == 0 {
		return nil, nil
	}

	// An image of noise collides with the victim at one place in 256, so it takes about
	// 256 ln N of them to do so at all N places.
	const workForASample = 20 * time.Microsecond
	p := &plan{
		kind: candidates[0].String(),
		runs: imagesForADigit*a.indexDigits() + int(256*(math.Log(float64(a.samples()))+1)),
		work: workForASample * time.Duration(a.samples()),
	}
	p.restore = func(ctx context.Context) ([]byte, error) {
		f, sources, err := findSources(ctx, a, candidates)
		if sources == nil {
			return nil, err
		}
		p.kind = f.String()
		return f.restore(ctx, a, sources)
	}
	return p, nil
}

func (f feedback) String() string {
	return fmt.Sprintf("a permutation, then chaining by %s %v, then a fixed substitution at each place", f.link, f.chain)
}

// findSources returns the candidate that is right, and where it takes each sample from. Images
// of one value are too regular to tell all chains apart.
func findSources(ctx context.Context, a *attacker, candidates []feedback) (feedback, []int32, error) {
	sources := make([]int32, a.samples())
	for digit := range a.indexDigits() {
		probes, err := askDigitProbes(ctx, a, digit)
		if err != nil {
			return feedback{}, nil, err
		}
		var digits []byte
		for len(candidates) > 0 {
			if digits = candidates[0].readDigits(probes); digits != nil {
				break
			}
			candidates = candidates[1:]
		}
		if digits == nil {
			return feedback{}, nil, nil
		}
		for i := range sources {
			sources[i] |= int32(digits[i]) << (8 * digit)
		}
	}
	return candidates[0], sources, nil
}

func (f feedback) restore(ctx context.Context, a *attacker, sources []int32) ([]byte, error) {
	moved := make([]byte, a.samples())
	if putBack(moved, sources) == nil {
		return nil, nil
	}

	open := make([]int32, len(sources)) // the places at which no image has collided with the victim
	for i := range open {
		open[i] = int32(i)
	}
	const mostImages = 256 * 32 // After these, a place that is open shows that the model is wrong.
	victim := a.victim.Pix()
	for images := 0; len(open) > 0; images++ {
		noise, err := a.askAny(ctx, a.noise)
		if err != nil || images == mostImages {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(i int32) bool {
			if noise.encrypted[i] != victim[i] {
				return false
			}
			p := f.fedBack(int(i))
			input := f.link.join(noise.plain[sources[i]], p(noise.encrypted))
			moved[i] = f.link.undo(input, p(victim))
			return true
		})
	}
	return putBack(moved, sources), nil
}

// A digitProbe is an image in which each sample is a random function of one digit of its index.
type digitProbe struct {
	sampleFor [256]byte
	encrypted []byte
}

func askDigitProbes(ctx context.Context, a *attacker, digit int) ([]digitProbe, error) {
	probes := make([]digitProbe, imagesForADigit)
	for k := range probes {
		probe := &probes[k]
		_, _ = a.source.Read(probe.sampleFor[:]) // It never fails.
		answer, err := a.ask(ctx, a.fill(func(i int) byte { return probe.sampleFor[byte(i>>(8*digit))] }))
		if err != nil {
			return nil, err
		}
		probe.encrypted = answer.encrypted
	}
	return probes, nil
}

// readDigits returns the digit of each place's source, or nil unless each has exactly one.
func (f feedback) readDigits(probes []digitProbe) []byte {
	digits := make([]byte, len(probes[0].encrypted))
	var possible []byte
	for i := range digits {
		possible = f.digitsThatFit(possible[:0], probes, i)
		if len(possible) != 1 {
			return nil
		}
		digits[i] = possible[0]
	}
	return digits
}

// digitsThatFit appends those that explain the collisions at place i.
func (f feedback) digitsThatFit(possible []byte, probes []digitProbe, i int) []byte {
	for value := range 256 {
		possible = append(possible, byte(value))
	}
	p := f.fedBack(i)
	var withOutput [256]*digitProbe
	for k := range probes {
		probe := &probes[k]
		if other := withOutput[probe.encrypted[i]]; other != nil {
			ours, theirs := p(probe.encrypted), p(other.encrypted)
			possible = slices.DeleteFunc(possible, func(value byte) bool {
				return f.link.join(probe.sampleFor[value], ours) != f.link.join(other.sampleFor[value], theirs)
			})
		}
		withOutput[probe.encrypted[i]] = probe
	}

	// Under a simple T, the digit of the place before explains them too. But it also predicts
	// collisions that there are not.
	return slices.DeleteFunc(possible, func(value byte) bool {
		var withInput [256]*digitProbe
		for k := range probes {
			probe := &probes[k]
			input := f.link.join(probe.sampleFor[value], p(probe.encrypted))
			if other := withInput[input]; other != nil && other.encrypted[i] != probe.encrypted[i] {
				return true
			}
			withInput[input] = probe
		}
		return false
	})
}
