package report

// These sections change the seed, the plain image or the cipher image, and show what follows.

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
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

func sensitivitySection(ctx context.Context, st *study) (*section, error) {
	s := &section{
		name:    "sensitivity",
		Title:   "Key sensitivity",
		Columns: 5,
		Intro: "The image is encrypted again with another key, and the first result is decrypted with that " +
			"wrong key. Unless another was given, it differs in one bit; for a tour, it is the tour walked backwards.",
		Formula: "NPCR = 100 · #{a ≠ b} / N;  UACI = 100 · mean |a − b| / 255",
		Reading: "NPCR and UACI compare the two cipher images. " +
			"The pictures are what the wrong key restores: any shape in them was never hidden.",
	}
	s.addRow("scheme", "NPCR %", "UACI %", "PSNR dB with the wrong key")
	for _, c := range st.schemes {
		if c.otherKey == "" {
			s.leaveOut("the key sensitivity of " + c.name + ", which needs {key} in its command")
			s.Verdict = "The key of " + c.name + " cannot be changed from outside."
			continue
		}
		channels, err := c.Sensitivity(ctx, c.otherKey)
		if err != nil {
			return nil, err
		}
		wrong, err := c.Restore(ctx, c.otherKey)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		psnr := describeRefusal(err)
		if err == nil {
			psnr = wrong.PSNR.Text(2)
			s.Figures = append(s.Figures, figure{Caption: c.name, name: c.name, image: wrong.Image})
		}
		npcr, uaci := meanChange(channels)
		s.addRow(c.name, npcr.Text(4), uaci.Text(4), psnr)
		if c == st.focus {
			s.Verdict = fmt.Sprintf("With %s, the other key changes %s%% of the samples.", c.name, npcr.Text(2))
		}
	}
	return s, nil
}

// describeRefusal words the error of a decryption with a wrong key or of a damaged image. The
// study has seen the right key work, so a program that fails here has noticed the fault.
func describeRefusal(err error) string {
	if errors.Is(err, errors.ErrUnsupported) {
		return "not measured"
	}
	return "refused"
}

func differentialSection(ctx context.Context, st *study) (*section, error) {
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, alpha)
	s := &section{
		name:  "differential",
		Title: "The one-pixel differential test",
		Intro: "The lowest bit of each sample of the centre pixel is flipped, " +
			"and the two cipher images are compared.",
		Formula: fmt.Sprintf("at α = %g and this size: NPCR ≥ %s%%;  UACI from %s%% to %s%% (Wu, Noonan and Agaian)",
			alpha, critical.NPCRMin.Text(4), critical.UACIMin.Text(4), critical.UACIMax.Text(4)),
		Reading: "To pass, the two must differ as independent noise does. " +
			"Even an ideal cipher fails each test in one channel out of twenty.",
	}
	s.addRow("scheme", "NPCR %", "UACI %", "channels passing NPCR", "channels passing UACI")
	var undiffused []string
	for _, c := range st.schemesAndBaselines() {
		channels, err := c.Differential(ctx)
		if err != nil {
			return nil, err
		}
		npcr, uaci := meanChange(channels)
		npcrPasses, uaciPasses := countPasses(critical, channels)
		outOf := func(passes int) string { return fmt.Sprintf("%d of %d", passes, len(channels)) }
		s.addRow(c.name, npcr.Text(6), uaci.Text(6), outOf(npcrPasses), outOf(uaciPasses))

		changedPixels := math.Round(float64(npcr) * float64(st.pixels()) / 100)
		if changedPixels == 1 {
			undiffused = append(undiffused, c.name)
		} else {
			s.Verdict += fmt.Sprintf("%s passes %d of %d tests. ", c.name, npcrPasses+uaciPasses, 2*len(channels))
		}
	}
	s.Verdict += fmt.Sprintf(
		"These fail, because one changed pixel stays one changed pixel, so that NPCR is 1/N: %s.",
		list(undiffused))
	return s, nil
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

func recoverySection(ctx context.Context, st *study) (*section, error) {
	s := &section{
		name:    "recovery",
		Title:   "Recovery after cropping and noise",
		Columns: 6,
		Intro: "The cipher image loses its top left quarter, or has 5% of its pixels set to black or white, " +
			"and is then decrypted with the right key.",
		Formula: "pixels right = 100 · #{restored = original} / N",
		Reading: "A permutation scatters damage but does not add to it. " +
			"Diffusion, which passes the differential test, spreads any damage to every pixel.",
	}
	s.addRow("scheme", "damage", "pixels right %", "PSNR dB")
	if st.roundTrip == nil {
		s.leaveOut("all that decrypts with " + st.focus.name + ", which needs --decipher")
	} else if st.hasSubject {
		s.addRow(st.focus.name, "none", st.roundTrip.PixelsRight.Text(2), st.roundTrip.PSNR.Text(2))
		s.Verdict = fmt.Sprintf("With no damage, %s gets every pixel back. ", st.focus.name)
		if st.roundTrip.PixelsRight < 100 {
			s.Verdict = fmt.Sprintf("Even with no damage, %s does not get every pixel back. ", st.focus.name)
		}
	}

	for _, c := range st.damaged {
		for _, damage := range []struct {
			name    string
			restore func(context.Context) (*lab.Restoration, error)
		}{
			{name: "cropped", restore: c.RestoreCropped},
			{name: "noisy", restore: c.RestoreNoisy},
		} {
			r, err := damage.restore(ctx)
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if err != nil {
				s.addRow(c.name, damage.name, describeRefusal(err), "")
				continue
			}
			s.addRow(c.name, damage.name, r.PixelsRight.Text(2), r.PSNR.Text(2))
			caption := c.name + ", " + damage.name
			s.Figures = append(s.Figures, figure{Caption: caption, name: c.name + " " + damage.name, image: r.Image})
			if damage.name == "cropped" {
				s.Verdict += fmt.Sprintf("After cropping, %s has %.1f%% of its pixels right. ", c.name, r.PixelsRight)
			}
		}
	}
	return s, nil
}
