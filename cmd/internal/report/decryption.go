package report

// This file tells a decryption from a program that only seems to be one.

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/lab"
)

const decryptionTest = "decryption"

// faultOfDecryption returns a clause, or "" if there is no fault. It follows the test of sensitivity.
func (st *study) faultOfDecryption(ctx context.Context) (string, error) {
	switch {
	case st.roundTrip.PixelsRight < 100:
		return fmt.Sprintf("not every pixel comes back, and PSNR is %s dB", st.roundTrip.PSNR.Text(2)), nil
	case st.own == nil:
		return "", nil
	}

	fault, err := st.tryEveryValue(ctx)
	if isStopped(err) || fault != "" {
		return fault, err
	}
	// Any other error is the cipher's way of refusing a picture, which other tests show.
	ignoresKey := func(k otherKey) bool { return k.decrypts && !k.isIgnored }
	if slices.ContainsFunc(st.focus.otherKeys, ignoresKey) {
		return "it ignores the key on which the encryption depends", nil
	}
	return "", nil
}

// tryEveryValue is for a cipher that loses a value which the study's image happens to lack, as one
// modulo 255 loses white, and for a decryption that has merely kept the picture.
func (st *study) tryEveryValue(ctx context.Context) (fault string, err error) {
	m := imgio.New(st.plain.Width, st.plain.Height, st.plain.Layout)
	for i, value := range rand.New(rand.NewPCG(1, 1)).Perm(len(m.Pix())) {
		m.Pix()[i] = byte(value)
	}
	trial, err := lab.NewTrial(ctx, st.cipher, m, st.own.Key)
	if err != nil {
		return "", err
	}
	back, err := trial.Restore(ctx, st.own.Key)
	switch {
	case isStopped(err):
		return "", err
	case err != nil:
		return "it fails on a picture that has every value", nil
	case back.MSE > 0:
		return fmt.Sprintf("of a picture that has every value, only %s%% comes back", back.PixelsRight.Text(2)), nil
	}
	ofNothing, err := trial.RestoreCroppedBy(ctx, 1)
	if err == nil && ofNothing.MSE == 0 {
		return "it ignores its input, and gives the picture back even for a black one", nil
	}
	return "", err
}
