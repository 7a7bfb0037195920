package report

// These sections change the seed, the plain image or the cipher image, and show what follows.

import (
	"context"
	"fmt"
	"math"
	"slices"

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
		Intro: "The image is scrambled again with a seed that differs in one bit, " +
			"and the first result is restored with that wrong seed.",
		Formula: "NPCR = 100 · #{a ≠ b} / N;  UACI = 100 · mean |a − b| / 255",
		Reading: "NPCR and UACI compare the two scrambled images. " +
			"The pictures are what the wrong seed restores: any shape in them was never hidden.",
	}
	s.addRow("scheme", "NPCR %", "UACI %", "PSNR dB with the wrong seed")
	wrongSeed := nearSeed(st.seed)
	for _, c := range st.schemes {
		channels, err := c.Sensitivity(ctx, wrongSeed)
		if err != nil {
			return nil, err
		}
		wrong, err := c.Restore(ctx, wrongSeed)
		if err != nil {
			return nil, err
		}
		npcr, uaci := meanChange(channels)
		s.addRow(c.name, npcr.Text(4), uaci.Text(4), wrong.PSNR.Text(2))
		s.Figures = append(s.Figures, figure{Caption: c.name, name: c.name, image: wrong.Image})
		if c == st.standard {
			s.Verdict = fmt.Sprintf("With the default, one bit of the seed changes %s%% of the samples, "+
				"and the wrong seed restores to %s dB.", npcr.Text(2), wrong.PSNR.Text(1))
		}
	}
	return s, nil
}

func differentialSection(ctx context.Context, st *study) (*section, error) {
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, alpha)
	s := &section{
		name:  "differential",
		Title: "The one-pixel differential test",
		Intro: "The lowest bit of each sample of the centre pixel is flipped, " +
			"and the two scrambled images are compared.",
		Formula: fmt.Sprintf("at α = %g and this size: NPCR ≥ %s%%;  UACI from %s%% to %s%% (Wu, Noonan and Agaian)",
			alpha, critical.NPCRMin.Text(4), critical.UACIMin.Text(4), critical.UACIMax.Text(4)),
		Reading: "To pass, the two must differ as independent noise does. " +
			"Even an ideal cipher fails each test in one channel out of twenty.",
	}
	s.addRow("scheme", "NPCR %", "UACI %", "channels passing NPCR", "channels passing UACI")
	var undiffused []string
	for _, c := range slices.Concat(st.schemes, st.baselines) {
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
		Intro: "The scrambled image loses its top left quarter, or has 5% of its pixels set to black or white, " +
			"and is then restored with the right seed.",
		Formula: "pixels right = 100 · #{restored = original} / N",
		Reading: "A permutation scatters damage but does not add to it. " +
			"Diffusion, which passes the differential test, spreads any damage to every pixel.",
	}
	s.addRow("scheme", "damage", "pixels right %", "PSNR dB")
	show := func(scheme, damage string, r *lab.Restoration) {
		s.addRow(scheme, damage, r.PixelsRight.Text(2), r.PSNR.Text(2))
		s.Figures = append(s.Figures, figure{
			Caption: scheme + ", " + damage,
			name:    scheme + " " + damage,
			image:   r.Image,
		})
	}
	for _, c := range []subject{st.blocks, st.standard, st.diffuse} {
		cropped, err := c.RestoreCropped(ctx)
		if err != nil {
			return nil, err
		}
		noisy, err := c.RestoreNoisy(ctx)
		if err != nil {
			return nil, err
		}
		show(c.name, "cropped", cropped)
		show(c.name, "noisy", noisy)
		if c != st.blocks {
			s.Verdict += fmt.Sprintf("After cropping, %s has %.1f%% of its pixels right. ", c.name, cropped.PixelsRight)
		}
	}
	return s, nil
}
