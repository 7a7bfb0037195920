package report

// This section carries out the attacks.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
)

const (
	attacksTest     = "attacks"
	knownPairs      = 3
	runsAfterAttack = 12 // about, for the other attacks and for speed
)

func attacksSection(ctx context.Context, st *study, s *section) error {
	s.Columns = 6
	s.Intro = "None of these is given the key. " +
		"The first runs the cipher on images of its choice, to find out what kind it is. " +
		"The chosen-plaintext attack has images of pixel indexes encrypted. " +
		"The known-plaintext attack has three pairs, here made from shifted copies of the image."
	s.Formula = "probe k holds ⌊i / 256ᵏ⌋ mod 256 at pixel i;  " +
		"a pixel is certain if no other has its values in all known images"
	s.Reading = "Each picture is what an attacker gets, and each result is measured against the original. " +
		"The chosen and known images work on any cipher that only moves pixels, however its permutation is made."
	s.Source = liPermutations + "; " + chenCiphertexts
	s.addRow("attack", "scheme", "given", "result")

	a := attacker{section: s, study: st}
	attacks := []func(context.Context) error{a.findKind, a.choose, a.know, a.findTour}
	if st.focusIsOurs() {
		s.Intro += " The jigsaw attack has only a scramble by the grid stage, and matches edges."
		attacks = append(attacks, a.solveJigsaw)
	}
	var failure error // One attack's does not stop the others.
	for _, try := range attacks {
		failure = cmp.Or(failure, try(ctx))
	}
	s.say("For secrecy use a real cipher, as scramble encrypt --seal does.")
	return failure
}

// An attacker adds a row, and perhaps a picture, for each attack on the study's focus.
type attacker struct {
	*section
	study *study
}

// record takes nil for an attack that had nothing to show.
func (a attacker) record(name, given string, r *lab.Restoration, otherwise string) {
	if r == nil {
		a.addRow(name, a.study.focus.name, given, otherwise)
		return
	}
	a.addRow(name, a.study.focus.name, given, number{value: r.PixelsRight, decimals: 2, unit: "% of pixels right"})
	a.show(name, name, r.Image)
}

func (a attacker) findKind(ctx context.Context) error {
	const name, test = "finding the kind", attacksTest
	focus := a.study.focus
	target := focus.Target()
	if st := a.study; st.own != nil {
		share := st.cipher.left() * 9 / 10 // The rest is for what follows.
		target.Budget = max(share.Round(100*time.Millisecond), time.Millisecond)
		target.DrawsKey = st.own.Seeded
		target.Expect = func(runs int) { st.expect(runs + runsAfterAttack) }
	}
	found, err := attack.Cipher(ctx, focus.Encrypted(), target)
	runs := english.Count(found.Queries, "run")
	if errors.Is(err, attack.ErrNotBroken) {
		a.record(name, runs, nil, "not broken")
		a.check(test, notBroken, "%s", strings.TrimPrefix(err.Error(), attack.ErrNotBroken.Error()+": "))
		a.say("After %s, %s is %v. Another attack may well break it.", runs, focus.name, err)
		if found.Traits != nil && found.Traits.Crashes > 0 {
			return err // An attack may have been left out for that.
		}
		return nil
	}
	if err != nil {
		a.record(name, runs, nil, string(notMeasured))
		if found.Traits != nil {
			a.say("The other runs show this of %s: %v.", focus.name, found.Traits)
		}
		return err
	}
	score, err := lab.Score(a.study.plain, found.Restored)
	if err != nil {
		return err
	}
	score.PixelsRight = analysis.Value(math.Floor(float64(score.PixelsRight)*100) / 100) // Only all are 100.00%.
	a.record(name, runs, score, "")

	condition := ""
	if a.study.isSeeded() {
		condition = ", if one key is used for them all"
	}
	kind := found.Kind
	if found.LosesInformation {
		const format = "; it loses information, and the nearest picture has %.2f%% of its pixels right and an MSE of %.2f"
		kind += fmt.Sprintf(format, score.PixelsRight, score.MSE)
	}
	a.check(test, failed, "broken in %s%s: it is %s", runs, condition, kind)
	a.say("In %s, %s is found to be %s.", runs, focus.name, kind)
	a.say("Without the key, chosen images restore %.2f%% of the picture%s.", score.PixelsRight, condition)
	return nil
}

const noPermutation = "fails: it is no fixed permutation of pixels"

func (a attacker) choose(ctx context.Context) error {
	chosen, err := a.study.focus.ChosenPlaintext(ctx)
	if err != nil && !errors.Is(err, attack.ErrNoPermutation) {
		return err
	}
	a.record("chosen plaintext", english.Count(a.study.probes(), "probe"), chosen, noPermutation)
	return nil
}

func (a attacker) know(ctx context.Context) error {
	known, _, err := a.study.focus.KnownPlaintext(ctx, knownPairs)
	if err != nil && !errors.Is(err, attack.ErrNoPermutation) {
		return err
	}
	a.record("known plaintext", english.Count(knownPairs, "pair"), known, noPermutation)
	return nil
}

// findTour is shown only where it succeeds, since few ciphers give every block one tour.
func (a attacker) findTour(ctx context.Context) error {
	st := a.study
	if !st.hasSubject {
		return nil
	}
	var scheme permute.Scheme // Any other cipher is tried with the usual blocks.
	if st.focusIsOurs() {
		scheme = st.recipe.scheme
	}
	found, err := attack.Tour(ctx, st.focus.Encrypted(), scheme.Block())
	if err != nil || found.Doubt != "" {
		return ctx.Err() // Any other error says that the attack does not suit the blocks.
	}
	score, err := lab.Score(st.plain, found.Restored)
	a.record("finding the tour", "the cipher image", score, "")
	a.say("One tour scrambles every block, and the cipher image alone gives it away.")
	return err
}

func (a attacker) solveJigsaw(ctx context.Context) error {
	block := pieceSide(a.study.plain)
	name := "grid"
	if block != 8 {
		name = fmt.Sprint("grid,block=", block)
	}
	puzzle, err := a.study.tryScheme(ctx, name, name)
	if err != nil {
		return err
	}
	solved, score, err := puzzle.Jigsaw(ctx, block)
	if err != nil {
		return err
	}
	result := number{value: score, decimals: 1, unit: "% of neighbours right"}
	a.addRow("jigsaw", puzzle.name, "the scrambled image", result)
	a.show("jigsaw, as given", "jigsaw given", puzzle.Encrypted())
	a.show("jigsaw", "jigsaw", solved)
	return nil
}

// pieceSide cuts an image into about 16 pieces along its longer side. A piece
// has at least 8 pixels a side, and the shorter side has at least two pieces.
func pieceSide(m *imgio.Image) int {
	longer := max(m.Width, m.Height)
	shorter := min(m.Width, m.Height)
	return min(max(longer/16, 8), shorter/2)
}
