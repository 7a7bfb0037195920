package report

// These sections change the key or the plain image a little, and compare the cipher images.

import (
	"context"
	"fmt"
	"math"

	"example.com/scramble/permute/analysis"
)

// refused stands for a failed decryption with a wrong key, or of a damaged image. The study has
// seen the right key work, so a program that fails there has noticed the fault.
const refused = "refused"

// nearSeed flips the lowest bit of a seed's last character.
func nearSeed(seed string) string {
	characters := []rune(seed)
	if len(characters) == 0 {
		characters = []rune{0}
	}
	characters[len(characters)-1] ^= 1
	return string(characters)
}

// withhold reports whether the focus is random, and then says why that spoils a test.
func withhold(st *study, s *section, test string) bool {
	if !st.focus.Random() {
		return false
	}
	s.check(test, withheld, "it encrypts one image differently each time")
	s.say("Withheld: %s encrypts the same image differently each time, with nothing changed. "+
		"Any two of its cipher images differ, so this test would say nothing of it.", st.focus.name)
	return true
}

// checkChange adds the summary's verdict on whether two cipher images differ as noise does. The
// two tests of all the channels share alpha, so that an ideal cipher fails no more often than that.
func checkChange(st *study, s *section, test string, channels []analysis.Difference) {
	tests := 2 * len(channels)
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, alpha/float64(tests))
	npcrPasses, uaciPasses := countPasses(critical, channels)
	npcr, uaci := meanChange(channels)
	s.check(test, passedIf(npcrPasses+uaciPasses == tests), "NPCR %s%%, UACI %s%%", npcr.Text(4), uaci.Text(4))
}

func sensitivitySection(ctx context.Context, st *study, s *section) error {
	s.Columns = 5
	s.Intro = "The image is encrypted again with another key, and the first result is decrypted with that wrong key."
	s.Formula = "NPCR = 100 · #{a ≠ b} / N;  UACI = 100 · mean |a − b| / 255"
	s.Reading = "NPCR and UACI compare the two cipher images, and are near 99.61 and 33.46 for independent noise. " +
		"Any shape in what the wrong key restores was never hidden."
	s.Source = chenMao

	const test = "key sensitivity"
	if withhold(st, s, test) {
		return nil
	}
	if st.focus.otherKey == "" {
		s.leftOut = append(s.leftOut, "key sensitivity, which needs a --key to change")
		s.check(test, notMeasured, "no key was given")
		s.say("The key of %s cannot be changed from outside.", st.focus.name)
		return nil
	}
	s.Intro += fmt.Sprintf(" For %s, the other key differs %s.", st.focus.name, st.focus.keyDifference)

	s.addRow("scheme", "NPCR %", "UACI %", "PSNR dB with the wrong key")
	for _, c := range st.schemes {
		channels, err := c.Sensitivity(ctx, c.otherKey)
		if err != nil {
			return err
		}
		npcr, uaci := meanChange(channels)
		s.addRow(c.name, rounded(npcr, 4), rounded(uaci, 4), tryWrongKey(ctx, st, s, c))
		if c != st.focus {
			continue
		}
		for _, d := range apart(channels) {
			s.addRow(c.name+", "+d.Name, rounded(d.NPCR, 4), rounded(d.UACI, 4), "")
		}
		s.say("With %s, the other key changes %s%% of the samples.", c.name, npcr.Text(2))
		checkChange(st, s, test, channels)
	}
	return ctx.Err()
}

// apart returns the channels that need a row beside that of their mean.
func apart(channels []analysis.Difference) []analysis.Difference {
	if len(channels) == 1 {
		return nil
	}
	return channels
}

// tryWrongKey shows what the other key restores, and returns its PSNR as a cell.
func tryWrongKey(ctx context.Context, st *study, s *section, c entry) any {
	if c == st.focus && st.roundTrip == nil {
		return string(notMeasured)
	}
	wrong, err := c.Restore(ctx, c.otherKey)
	if err != nil {
		return refused
	}
	s.show(c.name+", with the wrong key", c.fileName, wrong.Image)
	return rounded(wrong.PSNR, 2)
}

func differentialSection(ctx context.Context, st *study, s *section) error {
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, alpha)
	s.Intro = "The lowest bit of each sample of the centre pixel is flipped, and the two cipher images are compared."
	s.Formula = fmt.Sprintf("at α = %g and this size: NPCR ≥ %s%%;  UACI from %s%% to %s%%",
		alpha, critical.NPCRMin.Text(4), critical.UACIMin.Text(4), critical.UACIMax.Text(4))
	s.Reading = "To pass, the two must differ as independent noise does. " +
		"Even an ideal cipher fails each test in one channel out of twenty, which the summary allows for."
	s.Source = wuNPCR

	const test = "one-pixel differential"
	if withhold(st, s, test) {
		return nil
	}
	s.addRow("scheme", "NPCR %", "UACI %", "channels passing NPCR", "channels passing UACI")
	addRow := func(name string, channels ...analysis.Difference) (npcr analysis.Value, passes int) {
		npcr, uaci := meanChange(channels)
		npcrPasses, uaciPasses := countPasses(critical, channels)
		outOf := func(passes int) number {
			return number{value: analysis.Value(passes), unit: fmt.Sprint(" of ", len(channels))}
		}
		s.addRow(name, rounded(npcr, 6), rounded(uaci, 6), outOf(npcrPasses), outOf(uaciPasses))
		return npcr, npcrPasses + uaciPasses
	}

	var undiffused []string
	for _, c := range st.schemesAndBaselines() {
		channels, err := c.Differential(ctx)
		if err != nil {
			return err
		}
		npcr, passes := addRow(c.name, channels...)
		if changedPixels := math.Round(float64(npcr) * float64(st.pixels()) / 100); changedPixels == 1 {
			undiffused = append(undiffused, c.name)
		} else {
			s.say("%s passes %d of %d tests.", c.name, passes, 2*len(channels))
		}
		if c == st.focus {
			checkChange(st, s, test, channels)
			for _, d := range apart(channels) {
				addRow(c.name+", "+d.Name, d)
			}
		}
	}
	s.say("These fail, because one changed pixel stays one changed pixel, so that NPCR is 1/N: %s.", list(undiffused))
	return nil
}

// countPasses returns how many channels pass each of the two tests.
func countPasses(critical analysis.Critical, channels []analysis.Difference) (npcr, uaci int) {
	for _, d := range channels {
		npcrPassed, uaciPassed := critical.Passes(d)
		if npcrPassed {
			npcr++
		}
		if uaciPassed {
			uaci++
		}
	}
	return npcr, uaci
}
