package report

// This section says what it takes to guess a key.

import (
	"context"
	"fmt"
	"math"

	"example.com/scramble/internal/english"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/attack"
)

const directedTours8x8 = 19_591_828_170_979_904

// probes returns how many images the chosen-plaintext attack needs.
func (st *study) probes() int {
	return len(attack.Probes(st.plain.Width, st.plain.Height))
}

func keySpaceSection(_ context.Context, st *study, s *section) error {
	if st.own != nil {
		ownKeySpace(st, s)
		return nil
	}
	s.Intro = "Papers often quote the number of permutations. " +
		"A key can be no harder to guess than the seed that it comes from."
	s.Formula = "work to guess = 2 ^ bits of the seed;  images to reveal a permutation = ⌈log₂₅₆ N⌉"
	s.Reading = "Only the row for your kind of key applies. Under 100 bits is usually thought too few."
	s.Source = alvarezLi
	s.say("Whatever the key, %s of this size reveal any fixed permutation of pixels.",
		english.Count(st.probes(), "chosen image"))

	s.addRow("what is counted", "bits")
	count := func(what string, bits float64) { s.addRow(what, rounded(analysis.Value(bits), 0)) }

	lnPermutations := lnFactorial(st.pixels()) // N pixels have N! permutations.
	count("all permutations of this image's pixels", lnPermutations/math.Ln2)
	count("keys that SHA-256 can derive", 256)
	if st.focusIsOurs() {
		count("a seed that scramble makes up", 130)
		count("all directed tours of one 8×8 block", math.Log2(directedTours8x8))
	}
	count("a seed of five random words from 7,776", 5*math.Log2(7776))
	count("a random number from 0 to 1, in double precision", 53)
	count("a seed of six digits", math.Log2(1e6))
	return nil
}

// ownKeySpace counts the keys that are written like the user's. It follows the test of sensitivity.
func ownKeySpace(st *study, s *section) {
	s.Intro = "This counts the keys that are written like the one given: " +
		"as many parts, each of the same kind and length."
	s.Formula = "bits = Σ log₂ (values that a part can have);  work to guess = 2 ^ bits"
	s.Reading = "It is an upper limit, since different keys may encrypt alike. " +
		"Under 100 bits is usually thought too few."
	s.Source = alvarezLi
	if st.own.KeyParts == nil {
		s.leftOut = append(s.leftOut, "the key space, which needs a --key to count")
		s.say("No key was given to %s, so none can be counted.", st.focus.name)
		return
	}

	s.addRow("what is counted", "bits")
	total := 0.0
	for i, part := range st.own.KeyParts {
		what := fmt.Sprintf("part %d: %s", i+1, part.Kind)
		if st.own.OtherKey == "" && st.focus.otherKeys[i].isIgnored {
			what += ", of which the least change does nothing"
		}
		s.addRow(what, rounded(analysis.Value(part.Bits), 1))
		total += part.Bits
	}
	s.addRow("the whole key", rounded(analysis.Value(total), 1))
	s.say("A key like this one for %s has at most %.1f bits.", st.focus.name, total)
	s.check("key space", measured, "at most %.1f bits, for a key written like the one given", total)
}
