package report

// This section changes the key a little, and compares the cipher images.

import (
	"cmp"
	"context"
	"fmt"

	"example.com/scramble/permute/analysis"
)

// nearSeed flips the lowest bit of a seed's last character.
func nearSeed(seed string) string {
	characters := []rune(seed)
	if len(characters) == 0 {
		characters = []rune{0}
	}
	characters[len(characters)-1] ^= 1
	return string(characters)
}

const sensitivityTest = "key sensitivity"

func sensitivitySection(ctx context.Context, st *study, s *section) error {
	s.Columns = 5
	s.Intro = "The image is encrypted again with another key, and the first result is decrypted with that wrong key."
	s.Formula = "NPCR = 100 · #{a ≠ b} / N;  UACI = 100 · mean |a − b| / 255"
	s.Reading = "NPCR and UACI compare the two cipher images, and are near 99.61 and 33.46 for independent noise. " +
		"Any shape in what the wrong key restores was never hidden."
	s.Source = chenMao

	if withhold(st, s, sensitivityTest) {
		return nil
	}
	switch others := st.focus.otherKeys; len(others) {
	case 0:
		s.leftOut = append(s.leftOut, "key sensitivity, which needs a --key to change")
		s.check(sensitivityTest, notMeasured, "no key was given")
		s.say("The key of %s cannot be changed from outside.", st.focus.name)
		return nil
	case 1:
		s.Intro += fmt.Sprintf(" For %s, the other key differs %s.", st.focus.name, others[0].difference)
	default:
		s.Intro += fmt.Sprintf(" Each of the key's %d parts is changed in turn.", len(others))
	}

	s.addRow("scheme", "NPCR %", "UACI %", "PSNR dB with the wrong key", "MSE with the wrong key", "the key differs")
	for _, c := range st.schemes {
		changes, err := tryOtherKeys(ctx, st, s, c)
		if err != nil {
			return err
		}
		if c == st.focus {
			checkSensitivity(st, s, changes)
		}
	}
	return nil
}

// tryOtherKeys returns what each changes. That is nil for one that the cipher refuses, as Hill's must
// refuse a matrix with no inverse.
func tryOtherKeys(ctx context.Context, st *study, s *section, c *entry) (changes [][]analysis.Difference, err error) {
	var refusal error
	isAnyTried := false
	for i := range c.otherKeys {
		other := &c.otherKeys[i]
		name, fileName := c.name, c.fileName
		if len(c.otherKeys) > 1 {
			name, fileName = fmt.Sprint(name, ", part ", i+1), fmt.Sprint(fileName, " part ", i+1)
		}
		channels, err := c.Sensitivity(ctx, other.key)
		changes = append(changes, channels)
		if isStopped(err) {
			return nil, err
		}
		if err != nil {
			refusal = cmp.Or(refusal, err)
			s.addRow(name, refused, "", "", "", other.difference)
			continue
		}
		npcr, uaci := meanChange(channels)
		isAnyTried = true
		other.isIgnored = npcr == 0

		var psnr, mse any = string(notMeasured), ""
		if c != st.focus || st.roundTrip != nil {
			switch wrong, err := c.Restore(ctx, other.key); {
			case isStopped(err):
				return nil, err
			case err != nil:
				psnr = refused
			default:
				psnr, mse = rounded(wrong.PSNR, 2), rounded(wrong.MSE, 1)
				other.decrypts = wrong.MSE == 0
				s.show(name+", with the wrong key", fileName, wrong.Image)
			}
		}
		s.addRow(name, rounded(npcr, 4), rounded(uaci, 4), psnr, mse, other.difference)
		if c == st.focus && len(c.otherKeys) == 1 && len(channels) > 1 {
			for _, d := range channels {
				s.addRow(name+", "+d.Name, rounded(d.NPCR, 4), rounded(d.UACI, 4), "", "", "")
			}
		}
	}
	if !isAnyTried {
		return nil, refusal
	}
	return changes, nil
}

// checkSensitivity passes a key only if every part of it does.
func checkSensitivity(st *study, s *section, changes [][]analysis.Difference) {
	test := st.changeTest(len(changes))
	var all, failing []analysis.Difference
	var failedParts []string
	for i, channels := range changes {
		all = append(all, channels...)
		if !test.passes(channels) {
			failing = append(failing, channels...)
			failedParts = append(failedParts, fmt.Sprint("part ", i+1))
		}
		if st.focus.otherKeys[i].isIgnored && len(changes) > 1 {
			s.say("The change to part %d of the key changes nothing.", i+1)
		}
	}

	npcr, _ := meanChange(all)
	switch {
	case len(changes) == 1:
		s.say("With %s, the other key changes %s%% of the samples.", st.focus.name, npcr.Text(2))
		s.check(sensitivityTest, passedIf(failing == nil), "%s", changeText(all))
	case failing == nil:
		s.say("With %s, a change to one part of the key changes %s%% of the samples.", st.focus.name, npcr.Text(2))
		s.check(sensitivityTest, passed, "%s, over the key's %d parts", changeText(all), len(changes))
	default:
		s.say("The test fails for %s.", list(failedParts))
		s.check(sensitivityTest, failed, "%s, for %s of %d", changeText(failing), list(failedParts), len(changes))
	}
}
