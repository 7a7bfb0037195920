package report

// This section says what it takes to guess a key.

import (
	"context"
	"fmt"
	"math"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/permute/attack"
)

const directedTours8x8 = 19_591_828_170_979_904

// probes returns how many images the chosen-plaintext attack needs.
func (st *study) probes() int {
	return len(attack.Probes(st.plain.Width, st.plain.Height))
}

func keySpaceSection(_ context.Context, st *study) (*section, error) {
	s := &section{
		name:  "key-space",
		Title: "An honest key space",
		Intro: "Papers often quote the number of permutations or of tours. " +
			"A key can be no harder to guess than the seed that it comes from.",
		Formula: "work to guess = min(entropy of the seed, 256 bits);  " +
			"images to reveal the permutation = ⌈log₂₅₆ N⌉",
		Reading: "Only the row for your kind of key applies. " +
			"With scramble, each guess costs a few hashes against the file's header.",
		Verdict: fmt.Sprintf("Whatever the key, %s of this size reveal any fixed permutation of pixels.",
			english.Count(st.probes(), "chosen grey image")),
	}
	s.addRow("what is counted", "bits")
	count := func(what string, bits float64) { s.addRow(what, fmt.Sprintf("%.0f", bits)) }

	// N pixels have N! permutations, and ln N! = ln Γ(N + 1).
	lnPermutations, _ := math.Lgamma(float64(st.pixels()) + 1)
	count("all permutations of this image's pixels", lnPermutations/math.Ln2)
	count("keys that SHA-256 can derive", 256)
	count("a seed that scramble makes up", 130)
	count("a seed of five random words from 7,776", 5*math.Log2(7776))
	count("all directed tours of one 8×8 block", math.Log2(directedTours8x8))
	count("a seed of six digits", math.Log2(1e6))
	return s, nil
}
