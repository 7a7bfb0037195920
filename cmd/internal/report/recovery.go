package report

// This section damages the cipher image, and decrypts it.

import (
	"context"
	"fmt"

	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

// damages has each kind at three levels.
var damages = []struct {
	name    string
	restore func(*lab.Trial, context.Context, float64) (*lab.Restoration, error)
	shares  [3]float64
}{
	{name: "cropped", restore: (*lab.Trial).RestoreCroppedBy, shares: [3]float64{0.0625, 0.25, 0.5}},
	{name: "noisy", restore: (*lab.Trial).RestoreNoisyBy, shares: [3]float64{0.01, 0.05, 0.1}},
}

func recoverySection(ctx context.Context, st *study, s *section) error {
	s.Columns = 6
	s.Intro = "The cipher image loses a share of its area at the top left, or has a share of its pixels " +
		"set to black or white. It is then decrypted with the right key."
	s.Formula = "pixels right = 100 · #{restored = original} / N"
	s.Reading = "A permutation scatters damage but does not add to it. " +
		"Diffusion, which passes the differential test, spreads any damage to every pixel."
	if st.own != nil {
		s.Intro += " The decryption runs in another process than the encryption, and so has none of its variables."
	}

	switch {
	case isStopped(st.roundTripErr):
		return st.roundTripErr
	case st.roundTripErr != nil:
		s.check(decryptionTest, failed, "%v", st.roundTripErr)
		return st.roundTripErr
	case st.roundTrip == nil:
		s.leftOut = append(s.leftOut, "all that decrypts, which needs --decipher, --decipher-function or a function decrypt")
		s.check(decryptionTest, notMeasured, "none was given")
		s.say("There is no decryption to measure.")
		return nil
	}

	s.addRow("scheme", "damage", "share %", "pixels right %", "PSNR dB", "MSE")
	addRecoveryRow(s, st.focus.name, "none", 0, st.roundTrip)
	fault, err := st.faultOfDecryption(ctx)
	switch {
	case err != nil:
		return err
	case fault == "":
		s.check(decryptionTest, passed, "every pixel comes back")
		s.say("With no damage, %s gets every pixel back.", st.focus.name)
	default:
		s.check(decryptionTest, failed, "%s", fault)
		s.say("Even with no damage, the decryption of %s fails: %s.", st.focus.name, fault)
	}
	for _, c := range st.damaged {
		if err := addDamages(ctx, s, c); err != nil {
			return err
		}
	}
	return nil
}

func addDamages(ctx context.Context, s *section, c *entry) error {
	for _, damage := range damages {
		for level, share := range damage.shares {
			r, err := damage.restore(c.Trial, ctx, share)
			if isStopped(err) {
				return err
			}
			if err != nil {
				s.addRow(c.name, damage.name, rounded(analysis.Value(100*share), 2), refused, "", "")
				continue
			}
			addRecoveryRow(s, c.name, damage.name, share, r)

			fileName := fmt.Sprintf("%s %s %d", c.fileName, damage.name, level+1)
			s.show(fmt.Sprintf("%s, %g%% %s", c.name, 100*share, damage.name), fileName, r.Image)
			if level == 1 {
				s.say("When %g%% %s, %s has %.1f%% of its pixels right.", 100*share, damage.name, c.name, r.PixelsRight)
			}
		}
	}
	return nil
}

func addRecoveryRow(s *section, name, damage string, share float64, r *lab.Restoration) {
	percent := rounded(analysis.Value(100*share), 2)
	s.addRow(name, damage, percent, rounded(r.PixelsRight, 2), rounded(r.PSNR, 2), rounded(r.MSE, 1))
}
