package report

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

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
		{test: "flat histogram", channel: analysis.Channel{P: 0.0005}, want: passed}, // Three channels share alpha.
		{test: "flat histogram", channel: analysis.Channel{P: 0.0002}, want: failed},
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
		ideal:                       passed,
		{NPCR: 99.525, UACI: 33.46}: passed, // It would fail at an alpha that the tests did not share.
		{NPCR: 99.5, UACI: 33.46}:   failed,
		{NPCR: 99.61, UACI: 33.1}:   failed,
	} {
		if got := passedIf(colourStudy.changeTest(1).passes([]analysis.Difference{ideal, ideal, difference})); got != want {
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

// A keyed cipher adds a mask that hangs on the key. Its decryption may cheat.
type keyed struct {
	decrypt   func(c *keyed, m *imgio.Image, key string)
	modulus   int
	onRun     func()
	lastKey   string
	lastPlain []byte
}

func (c *keyed) mask(m *imgio.Image, key string, sign int) {
	modulus := cmp.Or(c.modulus, 256)
	rng := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(key))))
	for i, sample := range m.Pix() {
		m.Pix()[i] = byte((int(sample) + modulus + sign*rng.IntN(modulus)) % modulus)
	}
}

func (c *keyed) Encrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if c.onRun != nil {
		c.onRun()
	}
	c.lastKey, c.lastPlain = key, slices.Clone(m.Pix())
	c.mask(m, key, 1)
	return m, nil
}

func (c *keyed) Decrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if c.decrypt != nil {
		c.decrypt(c, m, key)
	} else {
		c.mask(m, key, -1)
	}
	return m, nil
}

func requestFor(c lab.Cipher) Request {
	request := about(ramp())
	parts := []KeyPart{{Kind: "a digit", Bits: 3, NearKey: "2"}}
	request.Subject = OfCipher(&OwnCipher{Cipher: c, Key: "1", KeyParts: parts, Seeded: func() bool { return false }})
	return request
}

func TestOnlyATrueDecryptionPasses(t *testing.T) {
	for want, c := range map[string]*keyed{
		"every pixel comes back": {},
		"ignores its input":      {decrypt: func(c *keyed, m *imgio.Image, _ string) { copy(m.Pix(), c.lastPlain) }},
		"ignores the key":        {decrypt: func(c *keyed, m *imgio.Image, _ string) { c.mask(m, c.lastKey, -1) }},
		"not every pixel comes":  {decrypt: func(*keyed, *imgio.Image, string) {}},
		"has every value":        {modulus: 255}, // The ramp has no white.
	} {
		r, err := New(t.Context(), requestFor(c))
		check(t, err)
		got := r.Gist().checkOf(decryptionTest)
		isTrue := c.decrypt == nil && c.modulus == 0
		if got.Verdict != passedIf(isTrue) || !strings.Contains(got.Result, want) {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
}

func TestAFailureSaysWhereAChangeStops(t *testing.T) {
	chain := func(samples []byte) error {
		state := sha256.Sum256(nil)
		for block := range slices.Chunk(samples, 16) {
			state = sha256.Sum256(append(state[:], block...))
			copy(block, state[:])
		}
		return nil
	}
	for want, encrypt := range map[string]func([]byte) error{
		"only to the pixels after it, as in CBC mode, so that a change at (63, 63) reaches 5 of 4096": chain,
		"only to the pixels before it": func(samples []byte) error {
			slices.Reverse(samples)
			defer slices.Reverse(samples)
			return chain(samples)
		},
	} {
		r, err := New(t.Context(), requestFor(cipherOf{encrypt: encrypt, decrypt: encrypt}))
		check(t, err)
		if got := r.Gist().checkOf(differentialTest); got.Verdict != failed || !strings.Contains(got.Result, want) {
			t.Errorf("want %s, got %+v", want, got)
		}
	}
}

// SciPy gives these as binom.ppf(1 - 1e-5, n, 1/256). The normal distribution gives 5, 33 and 324.
func TestTheLimitOfEqualSamplesIsExact(t *testing.T) {
	for n, want := range map[int]int{256: 7, 4096: 36, 65536: 327} {
		if got := mostEqual(n, 1e-5); got != want {
			t.Errorf("of %d: got %d", n, got)
		}
	}
}

func TestTheBudgetHoldsForTheWholeReport(t *testing.T) {
	runs := 0
	request := requestFor(&keyed{onRun: func() { runs++ }})
	request.Subject.own.Budget = time.Nanosecond
	r, err := New(t.Context(), request)
	check(t, err)
	if runs != 2 || verdictOn(r.Summary, histogramTest) != passed {
		t.Errorf("after %d runs: %+v", runs, r.Summary)
	}
	for _, test := range []string{sensitivityTest, differentialTest, decryptionTest, attacksTest} {
		if got := verdictOn(r.Summary, test); got != notMeasured {
			t.Errorf("%s: %q", test, got)
		}
	}
}

func TestAnInterruptedReportHasTheSectionsThatAreDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	r, err := New(ctx, requestFor(&keyed{onRun: func() {
		if runs++; runs == 10 { // That is in the differential test.
			cancel()
		}
	}}))
	if !errors.Is(err, context.Canceled) || len(r.Sections) != 4 || verdictOn(r.Summary, differentialTest) != "" {
		t.Fatalf("%+v, %v", r, err)
	}
	checkHolds(t, strings.Join(r.LeftOut, "\n"), `"The one-pixel differential test"`, "was interrupted")
}

func TestEveryPartOfAKeyMustCount(t *testing.T) {
	request := requestFor(&keyed{})
	own := request.Subject.own
	own.KeyParts = append(own.KeyParts, KeyPart{Kind: "a digit", Bits: 3, NearKey: own.Key})
	r, err := New(t.Context(), request)
	check(t, err)
	if got := r.Gist().checkOf(sensitivityTest); got.Verdict != failed || !strings.Contains(got.Result, "part 2 of 2") {
		t.Errorf("%+v", got)
	}
	checkHolds(t, r.Gist().checkOf("key space").Result, "at most 6.0 bits")
}

func TestAnErrorDoesNotShowTheKey(t *testing.T) {
	leak := func([]byte) error { return errors.New("bad key swordfish") }
	request := requestFor(cipherOf{encrypt: func([]byte) error { return nil }, decrypt: leak})
	request.Subject.own.Key = "swordfish"
	r, err := New(t.Context(), request)
	check(t, err)
	overview := Overview{Rows: []Row{r.Gist(), FailedRow(request.Subject, leak(nil))}}
	var page strings.Builder
	check(t, overview.WriteWith(&page, []*Report{r}))
	if strings.Contains(page.String(), "swordfish") || !strings.Contains(page.String(), "bad key {key}") {
		t.Error("the page has the key, or lacks the error")
	}
}
