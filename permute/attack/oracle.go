package attack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// This file puts images to the oracles. Each has the victim's size and channels, and is handled
// as its bytes, which are called samples.

// An exchange is the samples of a chosen image, and those of its cipher image.
type exchange struct{ plain, encrypted []byte }

// An attacker keeps the answers that several models need.
type attacker struct {
	Target
	victim    *imgio.Image
	began     time.Time
	durations []time.Duration // of each run
	source    *rand.ChaCha8

	base      exchange          // of noise, which no cipher treats as a special case
	constants map[byte]exchange // of images that have one value throughout
	last      exchange
	affinity  *operation // nil until it has been tested

	losesInformation bool // Two images have been seen to encrypt alike.
	crashes          int
	firstCrash       error
}

func newAttacker(victim *imgio.Image, target Target) *attacker {
	target.Budget = cmp.Or(target.Budget, DefaultBudget)
	return &attacker{
		Target:    target,
		victim:    victim,
		began:     time.Now(),
		source:    rand.NewChaCha8([32]byte([]byte("the same probes in every attack."))),
		constants: map[byte]exchange{},
	}
}

// begin encrypts the base twice, and reports whether the results are the same.
func (a *attacker) begin(ctx context.Context) (repeats bool, err error) {
	a.base, err = a.askAny(ctx, a.noise)
	if err != nil {
		return false, cmp.Or(a.firstCrash, err)
	}
	again, err := a.askAny(ctx, func() []byte { return a.base.plain })
	return bytes.Equal(again.encrypted, a.base.encrypted), err
}

func (a *attacker) samples() int { return len(a.victim.Pix()) }

func (a *attacker) image(samples []byte) *imgio.Image {
	m := imgio.New(a.victim.Width, a.victim.Height, a.victim.Layout)
	copy(m.Pix(), samples)
	return m
}

// fill returns the samples of which number i is sampleAt(i).
func (a *attacker) fill(sampleAt func(i int) byte) []byte {
	samples := make([]byte, a.samples())
	for i := range samples {
		samples[i] = sampleAt(i)
	}
	return samples
}

func (a *attacker) noise() []byte {
	samples := make([]byte, a.samples())
	_, _ = a.source.Read(samples) // It never fails.
	return samples
}

// indexDigits returns how many digits, to base 256, the index of a sample has.
func (a *attacker) indexDigits() int {
	digits := 1
	for rest := (a.samples() - 1) >> 8; rest > 0; rest >>= 8 {
		digits++
	}
	return digits
}

func (a *attacker) indexBits() int { return bits.Len(uint(a.samples() - 1)) }

// call runs an oracle, and checks what comes back.
func (a *attacker) call(ctx context.Context, oracle Oracle, samples []byte) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	start := time.Now()
	answer, err := oracle(ctx, a.image(samples))
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, err // That was no run.
	}
	a.durations = append(a.durations, time.Since(start))
	if err != nil {
		return nil, a.noteFailure(ctx, err)
	}
	if answer == nil || answer.Width != a.victim.Width || answer.Height != a.victim.Height {
		return nil, fmt.Errorf("the cipher does not keep the size of %d×%d", a.victim.Width, a.victim.Height)
	}
	converted, exact := picture.First(answer).Convert(a.victim.Layout)
	if !exact {
		const format = "%w: the cipher writes %s, so it cannot have made a victim of %s"
		return nil, fmt.Errorf(format, ErrNotBroken, answer.Type(), a.victim.Type())
	}
	return converted.Pix(), nil
}

// A crash is a run that failed on its image. The cipher may well take others.
type crash struct{ error }

func (c crash) Unwrap() error { return c.error }

func isCrash(err error) bool { return errors.As(err, new(crash)) }

// noteFailure takes no run for a crash that failed for want of time, since another would cost as much.
func (a *attacker) noteFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrOverBudget) {
		return err
	}
	a.crashes++
	a.firstCrash = cmp.Or(a.firstCrash, err)
	return crash{err}
}

// mostTries is how many images the cipher may crash on, where any of a kind would do.
const mostTries = 4

// askAny has one of the images encrypted that next gives: the first on which the cipher does not crash.
func (a *attacker) askAny(ctx context.Context, next func() []byte) (answer exchange, err error) {
	for range mostTries {
		answer, err = a.encrypt(ctx, next())
		if !isCrash(err) {
			break
		}
	}
	return answer, err
}

// ask has one image encrypted. If an affine cipher crashes on that, as many do on black, two
// others give the answer: E(x) = E(x + base − r) + E(r) − E(base).
func (a *attacker) ask(ctx context.Context, plain []byte) (exchange, error) {
	answer, crashed := a.encrypt(ctx, plain)
	if !isCrash(crashed) {
		return answer, crashed
	}
	op, err := a.affineUnder(ctx)
	if op == 0 || err != nil {
		return exchange{}, cmp.Or(err, crashed)
	}
	for range mostTries {
		r, err := a.askAny(ctx, a.noise)
		if err != nil {
			return exchange{}, err
		}
		shifted, err := a.encrypt(ctx, op.combine(plain, a.base.plain, r.plain))
		if err == nil {
			encrypted := op.combine(shifted.encrypted, r.encrypted, a.base.encrypted)
			return exchange{plain: plain, encrypted: encrypted}, nil
		}
		if !isCrash(err) {
			return exchange{}, err
		}
	}
	return exchange{}, crashed
}

// encrypt is one run.
func (a *attacker) encrypt(ctx context.Context, plain []byte) (exchange, error) {
	encrypted, err := a.call(ctx, a.Encrypt, plain)
	if err != nil {
		return exchange{}, err
	}
	a.last = exchange{plain: plain, encrypted: encrypted}
	return a.last, nil
}

// askConstants has an image of each value encrypted, unless that has been done.
func (a *attacker) askConstants(ctx context.Context, values ...byte) (constants []exchange, err error) {
	for _, value := range values {
		if _, known := a.constants[value]; !known {
			constant, err := a.ask(ctx, bytes.Repeat([]byte{value}, a.samples()))
			if err != nil {
				return nil, err
			}
			a.constants[value] = constant
		}
		constants = append(constants, a.constants[value])
	}
	return constants, nil
}

// encryptsToVictim takes no run if plain was the last image that was encrypted.
func (a *attacker) encryptsToVictim(ctx context.Context, plain []byte) (bool, error) {
	if !bytes.Equal(plain, a.last.plain) {
		if _, err := a.encrypt(ctx, plain); err != nil {
			return false, err
		}
	}
	return bytes.Equal(a.last.encrypted, a.victim.Pix()), nil
}
