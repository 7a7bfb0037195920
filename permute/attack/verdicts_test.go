package attack

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

// slopes returns a smooth picture in which red runs from black to white.
func slopes() *imgio.Image {
	const side = 32
	m := imgio.New(side, side, rgb8)
	for i := range int32(side * side) {
		x, y := i%side, i/side
		copy(pixel(m, i), []byte{byte(x * 255 / (side - 1)), byte(4 * y), byte(200 - 3*x - 2*y)})
	}
	return m
}

func maskBy(samples []byte, seed uint64, op operation) {
	rng := rand.New(rand.NewPCG(seed, 2))
	for i := range samples {
		samples[i] = op.join(samples[i], byte(rng.Uint32()))
	}
}

func TestAVictimInOpenCVsOrderIsRestored(t *testing.T) {
	for _, c := range []studentCipher{
		{moves: "samples"}, {moves: "samples", mask: "XOR"}, {moves: "pixels", mask: "XOR"},
	} {
		victim, err := c.encrypt(t.Context(), withRedAndBlueSwapped(slopes()))
		fixture.Check(t, err)
		found, err := Cipher(t.Context(), withRedAndBlueSwapped(victim), Target{Encrypt: c.encrypt, Foreign: true})
		if err != nil || !bytes.Equal(found.Restored.Pix(), slopes().Pix()) || !strings.Contains(found.Kind, "OpenCV") {
			t.Errorf("%+v is called %q: %v", c, found.Kind, err)
		}
	}
}

func TestNoiseIsNoResult(t *testing.T) {
	victim, err := studentCipher{moves: "pixels", mask: "XOR", seed: 1}.encrypt(t.Context(), slopes())
	fixture.Check(t, err)
	other := studentCipher{moves: "pixels", mask: "XOR", seed: 2}
	found, err := Cipher(t.Context(), victim, Target{Encrypt: other.encrypt, Foreign: true})
	if !errors.Is(err, ErrOtherKey) || found.Restored != nil {
		t.Errorf("it is called %q: %v", found.Kind, err)
	}
}

func TestAMaskKeyedByTheSumIsBroken(t *testing.T) {
	plain := slopes()
	plain.Pix()[0] += 255 - sumOf(plain.Pix()) // Under most keys, a wrong picture with a lower sum also fits.
	for key := range uint64(6) {
		op := []operation{byXOR, byAddition}[key%2]
		cipher := inPlace(func(s []byte) { maskBy(s, key<<8+uint64(sumOf(s)), op) })
		found, err := attackOn(t.Context(), plain, Target{Encrypt: cipher})
		if err != nil || !strings.Contains(found.Kind, "keyed by the picture's sum") || found.Queries > 310 {
			t.Errorf("key %d is called %q after %d runs: %v", key, found.Kind, found.Queries, err)
		}
	}
}

func TestWhatKeysACipherIsTold(t *testing.T) {
	chain := func(s []byte) {
		for i := 1; i < len(s); i++ {
			s[i] = s[i]*5 ^ s[i-1]
		}
	}
	for want, seedOf := range map[string]func([]byte) uint64{
		"sum":        func(s []byte) uint64 { return uint64(sumOf(s)) },
		"histogram":  func(s []byte) uint64 { return hashOf(slices.Sorted(slices.Values(s))) },
		wholePicture: hashOf,
	} {
		cipher := inPlace(func(s []byte) {
			seed := seedOf(s)
			shuffle(s, seed)
			maskBy(s, seed, byXOR)
			chain(s)
		})
		found, err := attackOn(t.Context(), slopes(), Target{Encrypt: cipher})
		if !errors.Is(err, ErrNotBroken) || found.Traits.KeyedBy != want {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func hashOf(samples []byte) uint64 { return rand.NewChaCha8(sha256.Sum256(samples)).Uint64() }

func TestACipherThatLosesInformationGivesTheNearestPicture(t *testing.T) {
	for name, c := range map[string]struct {
		lose               func(byte) byte
		inDoubt, mostError int
	}{
		"the lowest bit":    {lose: func(x byte) byte { return x | 1 }, inDoubt: 32 * 32 * 3, mostError: 1},
		"four bits":         {lose: func(x byte) byte { return x &^ 15 }, inDoubt: 32 * 32 * 3, mostError: 8},
		"white, modulo 255": {lose: func(x byte) byte { return x % 255 }, inDoubt: 3 * 32},
		"an unused value":   {lose: func(x byte) byte { return cmp.Or(x^254, 253^254) ^ 254 }}, // 254 becomes 253.
	} {
		cipher := inPlace(func(s []byte) {
			for i := range s {
				s[i] = c.lose(s[i])
			}
			shuffle(s, 1)
			maskBy(s, 1, byAddition)
		})
		victim, err := cipher(t.Context(), slopes())
		fixture.Check(t, err)
		found, err := Cipher(t.Context(), victim, Target{Encrypt: cipher})
		if err != nil || !found.LosesInformation || found.InDoubt != c.inDoubt {
			t.Fatalf("%s: %+v, %v", name, found, err)
		}
		wrong := 0
		for i, want := range slopes().Pix() {
			if got := found.Restored.Pix()[i]; int(max(got, want)-min(got, want)) > c.mostError {
				wrong++
			}
		}
		if wrong > 0 {
			t.Errorf("%s: %d samples are far off", name, wrong)
		}
	}
}

// crashing makes a cipher fail on one image in four.
func crashing(cipher Oracle) Oracle {
	return func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		if hashOf(m.Pix())%4 == 0 && !bytes.Equal(m.Pix(), slopes().Pix()) {
			return nil, errors.New("index out of range")
		}
		return cipher(ctx, m)
	}
}

func TestAnAttackGoesOnPastCrashes(t *testing.T) {
	weak := studentCipher{moves: "pixels", mask: "XOR"}.encrypt
	if found, err := attackOn(t.Context(), slopes(), Target{Encrypt: crashing(weak)}); err != nil || found.Queries > 100 {
		t.Errorf("after %d runs: %v", found.Queries, err)
	}

	hashed := inPlace(func(s []byte) { maskBy(s, hashOf(s), byXOR) })
	found, err := attackOn(t.Context(), slopes(), Target{Encrypt: crashing(hashed)})
	isTold := errors.Is(err, ErrNotBroken) && strings.Contains(err.Error(), "index out of range")
	if !isTold || found.Traits.KeyedBy != wholePicture || found.Traits.Crashes == 0 {
		t.Error(err)
	}
}

func TestARunThatTakesTooLongIsNotTriedAgain(t *testing.T) {
	endless := func(context.Context, *imgio.Image) (*imgio.Image, error) { return nil, context.DeadlineExceeded }
	if found, err := Cipher(t.Context(), slopes(), Target{Encrypt: endless}); err == nil || found.Queries != 1 {
		t.Errorf("after %d runs: %v", found.Queries, err)
	}
}

func TestACipherThatDrawsItsKeyIsNotCalledFixed(t *testing.T) {
	hashed := inPlace(func(s []byte) { maskBy(s, hashOf(s), byXOR) })
	_, err := attackOn(t.Context(), slopes(), Target{Encrypt: hashed, DrawsKey: func() bool { return true }})
	if said := fmt.Sprint(err); strings.Contains(said, "not random") || !strings.Contains(said, "draws a new key") {
		t.Error(err)
	}
}
