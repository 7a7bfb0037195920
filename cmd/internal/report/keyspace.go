package report

// This section says what it takes to guess a key.

import (
	"context"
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
	s.Intro = "Papers often quote the number of permutations. " +
		"A key can be no harder to guess than the seed that it comes from."
	s.Formula = "work to guess = 2 ^ bits of the seed;  images to reveal a permutation = ⌈log₂₅₆ N⌉"
	s.Reading = "Only the row for your kind of key applies. Under 100 bits is usually thought too few."
	s.Source = alvarezLi
	s.say("Whatever the key, %s of this size reveal any fixed permutation of pixels.",
		english.Count(st.probes(), "chosen image"))

	s.addRow("what is counted", "bits")
	count := func(what string, bits float64) { s.addRow(what, rounded(analysis.Value(bits), 0)) }

	// N pixels have N! permutations, and ln N! = ln Γ(N + 1).
	lnPermutations, _ := math.Lgamma(float64(st.pixels()) + 1)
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
