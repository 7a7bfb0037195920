package report

// These sections say what it takes to break the cipher.

import (
	"context"
	"fmt"
	"math"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
)

const (
	directedTours8x8 = 19_591_828_170_979_904
	knownPairs       = 3
)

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
		Reading: "Only the row for your kind of seed applies, " +
			"and each guess costs a few hashes against the file's header.",
		Verdict: fmt.Sprintf("Whatever the seed, %s of this size reveal the whole permutation.",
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

func attacksSection(ctx context.Context, st *study) (*section, error) {
	s := &section{
		name:    "attacks",
		Title:   "The attacks, carried out",
		Columns: 4,
		Intro: "None of these is given the seed. " +
			"The chosen-plaintext attack has images of pixel indexes scrambled. " +
			"The known-plaintext attack has three pairs, here made from shifted copies of the image. " +
			"The jigsaw attack has only a scramble by the grid stage, and matches edges.",
		Formula: "probe k holds ⌊i / 256ᵏ⌋ mod 256 at pixel i;  " +
			"a pixel is certain if no other has its values in all known images",
		Reading: "Each picture is what an attacker gets. " +
			"The first two work on any cipher that only moves pixels, however its permutation is made.",
	}
	s.addRow("attack", "scheme", "given", "result")
	show := func(name string, m *imgio.Image) {
		s.Figures = append(s.Figures, figure{Caption: name, name: name, image: m})
	}

	chosen, err := st.standard.ChosenPlaintext(ctx)
	if err != nil {
		return nil, err
	}
	result := fmt.Sprintf("%.2f%% of pixels right", chosen.PixelsRight)
	s.addRow("chosen plaintext", st.standard.name, english.Count(st.probes(), "probe"), result)
	show("chosen plaintext", chosen.Image)

	known, certain, err := st.standard.KnownPlaintext(ctx, knownPairs)
	if err != nil {
		return nil, err
	}
	result = fmt.Sprintf("%.2f%% certain, %.2f%% right", certain, known.PixelsRight)
	s.addRow("known plaintext", st.standard.name, english.Count(knownPairs, "pair"), result)
	show("known plaintext", known.Image)

	block := pieceSide(st.plain)
	grid, err := permute.ParseScheme(fmt.Sprint("grid,block=", block))
	if err != nil {
		return nil, err
	}
	puzzle, err := st.try(ctx, grid.String(), lab.Scheme(grid))
	if err != nil {
		return nil, err
	}
	solved, score, err := puzzle.Jigsaw(ctx, block)
	if err != nil {
		return nil, err
	}
	result = fmt.Sprintf("%.1f%% of neighbours right", score)
	s.addRow("jigsaw", puzzle.name, "the scrambled image", result)
	s.Figures = append(s.Figures, figure{Caption: "jigsaw, as given", name: "jigsaw given", image: puzzle.Encrypted()})
	show("jigsaw", solved)

	s.Verdict = fmt.Sprintf("Without the seed, chosen images restore %.2f%% of the picture and known pairs %.2f%%. "+
		"For secrecy use a real cipher, as scramble encrypt --seal does.", chosen.PixelsRight, known.PixelsRight)
	return s, nil
}

// pieceSide cuts an image into about 16 pieces along its longer side. A piece
// has at least 8 pixels a side, and the shorter side has at least two pieces.
func pieceSide(m *imgio.Image) int {
	longer := max(m.Width, m.Height)
	shorter := min(m.Width, m.Height)
	return min(max(longer/16, 8), shorter/2)
}
