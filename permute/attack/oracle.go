package attack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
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
	if a.base, err = a.ask(ctx, a.noise()); err != nil {
		return false, err
	}
	again, err := a.ask(ctx, a.base.plain)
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
		return nil, err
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

// ask has an image encrypted.
func (a *attacker) ask(ctx context.Context, plain []byte) (exchange, error) {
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
		if _, err := a.ask(ctx, plain); err != nil {
			return false, err
		}
	}
	return bytes.Equal(a.last.encrypted, a.victim.Pix()), nil
}
