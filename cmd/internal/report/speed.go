package report

// This section times the ciphers.

import (
	"context"
	"slices"
	"time"

	"example.com/scramble/permute/analysis"
)

func speedSection(ctx context.Context, st *study, s *section) error {
	s.Intro = "Each time is the median of three runs, on the computer that made this report."
	s.Formula = "MB/s = bytes of the image / 10⁶ / seconds to encrypt"
	s.Reading = "Times compare only on one computer, and in one language. AES is Go's, and uses the processor's help."
	if st.own != nil {
		s.Reading += " They include handing the image to the cipher, and for a command starting it."
	}

	s.addRow("scheme", "encrypt ms", "decrypt ms", "MB/s")
	for _, c := range slices.Concat(st.schemes, st.standards) {
		encrypting, decrypting, err := c.Speed(ctx)
		if encrypting == 0 && err != nil || ctx.Err() != nil {
			return err
		}
		var back any = milliseconds(decrypting)
		if decrypting == 0 {
			back = string(notMeasured) // The section on recovery says why.
		}
		rate := analysis.Value(float64(len(st.plain.Pix())) / 1e6 / encrypting.Seconds())
		s.addRow(c.name, milliseconds(encrypting), back, rounded(rate, 2))
		if c == st.focus {
			s.note("encrypt ms", milliseconds(encrypting))
			s.say("With %s, this image is encrypted in %v ms.", c.name, milliseconds(encrypting))
			s.check("speed", measured, "%v ms to encrypt, or %s MB/s", milliseconds(encrypting), rate.Text(2))
		}
	}
	return nil
}

func milliseconds(d time.Duration) number { return rounded(analysis.Value(d.Seconds()*1000), 2) }
