package report

import (
	"context"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

func verdictOn(checks []Check, test string) outcome {
	for _, c := range checks {
		if c.Test == test {
			return c.Verdict
		}
	}
	return ""
}

// colourStudy is enough of a study for the limits that depend on the picture's size.
var colourStudy = &study{plain: imgio.New(256, 256, imgio.Layout{Color: imgio.RGB, Depth: 8})}

func TestEachStatisticHasItsLimits(t *testing.T) {
	const localEntropyOfNoise = 7.9025
	for _, c := range []struct {
		test    string
		channel analysis.Channel
		want    outcome
	}{
		{test: "flat histogram", channel: analysis.Channel{P: 0.03}, want: passed}, // Three channels share alpha.
		{test: "flat histogram", channel: analysis.Channel{P: 0.01}, want: failed},
		{test: "local entropy", channel: analysis.Channel{LocalEntropy: localEntropyOfNoise}, want: passed},
		{test: "local entropy", channel: analysis.Channel{LocalEntropy: localEntropyOfNoise - 0.01}, want: failed},
		{test: "local entropy", channel: analysis.Channel{LocalEntropy: localEntropyOfNoise + 0.01}, want: failed},
		{test: "neighbour correlation", channel: correlated(0.01), want: passed},
		{test: "neighbour correlation", channel: correlated(-0.02), want: failed},
	} {
		var s section
		checkStatistics(colourStudy, &s, slices.Repeat([]analysis.Channel{c.channel}, 3))
		if got := verdictOn(s.checks, c.test); got != c.want {
			t.Errorf("%s of %+v: %q, want %q", c.test, c.channel, got, c.want)
		}
	}
}

func correlated(r analysis.Value) analysis.Channel {
	return analysis.Channel{Correlation: analysis.Correlation{Vertical: r}}
}

func TestAChangeMustPassBothTestsInEveryChannel(t *testing.T) {
	ideal := analysis.Difference{NPCR: 99.61, UACI: 33.46}
	for difference, want := range map[analysis.Difference]outcome{
		ideal:                      passed,
		{NPCR: 99.56, UACI: 33.46}: passed, // It would fail at an alpha that the tests did not share.
		{NPCR: 99.5, UACI: 33.46}:  failed,
		{NPCR: 99.61, UACI: 33}:    failed,
	} {
		var s section
		checkChange(colourStudy, &s, "change", []analysis.Difference{ideal, ideal, difference})
		if got := verdictOn(s.checks, "change"); got != want {
			t.Errorf("%+v: %q, want %q", difference, got, want)
		}
	}
}

// A cipherOf is made of two functions, which change the samples in place.
type cipherOf struct{ encrypt, decrypt func(samples []byte) error }

func (c cipherOf) Encrypt(_ context.Context, m *imgio.Image, _ string) (*imgio.Image, error) {
	return m, c.encrypt(m.Pix())
}

func (c cipherOf) Decrypt(_ context.Context, m *imgio.Image, _ string) (*imgio.Image, error) {
	return m, c.decrypt(m.Pix())
}

func TestTheSummaryOfAFaultyCipher(t *testing.T) {
	reverse := func(samples []byte) error {
		slices.Reverse(samples)
		return nil
	}
	spoilOne := func(samples []byte) error {
		samples[0]++
		return reverse(samples)
	}
	hash := func(samples []byte) error {
		_, err := rand.NewChaCha8(sha256.Sum256(samples)).Read(samples)
		return err
	}
	nonces := rand.NewChaCha8([32]byte{})
	draw := func(samples []byte) error {
		_, err := nonces.Read(samples)
		return err
	}
	refuse := func([]byte) error { return errors.New("refused") }

	for name, c := range map[string]struct {
		cipher lab.Cipher
		want   map[string]outcome
	}{
		"weak": {
			cipher: cipherOf{encrypt: reverse, decrypt: reverse},
			want:   map[string]outcome{"decryption": passed, "attacks": failed, "key sensitivity": notMeasured},
		},
		"lossy": {
			cipher: cipherOf{encrypt: reverse, decrypt: spoilOne},
			want:   map[string]outcome{"decryption": failed},
		},
		"one way": {
			cipher: cipherOf{encrypt: hash, decrypt: refuse},
			want:   map[string]outcome{"decryption": failed, "one-pixel differential": passed},
		},
		"random": {
			cipher: cipherOf{encrypt: draw, decrypt: reverse},
			want:   map[string]outcome{"attacks": notBroken, "one-pixel differential": withheld},
		},
	} {
		request := about(ramp())
		request.Subject = OfCipher(&OwnCipher{Cipher: c.cipher, Seeded: func() bool { return false }})
		r, err := New(t.Context(), request)
		check(t, err)
		for test, want := range c.want {
			if got := verdictOn(r.Summary, test); got != want {
				t.Errorf("%s cipher, %s: %q, want %q", name, test, got, want)
			}
		}
		for _, s := range r.Sections {
			if strings.Contains(s.Verdict, "One tour scrambles every block") {
				t.Errorf("a tour is found in the %s cipher", name)
			}
		}
	}
}
