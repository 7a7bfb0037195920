package lab

import (
	"bytes"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

func TestOnlyECBKeepsEqualBlocksEqual(t *testing.T) {
	black := imgio.New(7, 5, imgio.Layout{Color: imgio.Gray, Depth: 8}) // two blocks, and three samples
	for name, c := range map[string]Cipher{"ECB": AESECB(), "CTR": AESCTR()} {
		trial, err := NewTrial(t.Context(), c, black, "key")
		fixture.Check(t, err)
		samples := trial.Encrypted().Pix()
		if bytes.Equal(samples[:16], samples[16:32]) != (name == "ECB") || bytes.Equal(samples[32:], black.Pix()[32:]) {
			t.Errorf("%s gives %x", name, samples)
		}
		for key, isRight := range map[string]bool{"key": true, "other": false} {
			back, err := trial.Restore(t.Context(), key)
			if err != nil || (back.MSE == 0) != isRight {
				t.Errorf("%s under %q: %+v, %v", name, key, back, err)
			}
		}
	}
}
