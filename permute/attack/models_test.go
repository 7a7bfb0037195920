package attack

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

// inPlace makes an oracle of a function that changes samples.
func inPlace(change func(samples []byte)) Oracle {
	return func(_ context.Context, m *imgio.Image) (*imgio.Image, error) {
		change(m.Pix())
		return m, nil
	}
}

func attackOn(ctx context.Context, plain *imgio.Image, target Target) (Finding, error) {
	victim, err := target.Encrypt(ctx, plain.Clone())
	if err != nil {
		return Finding{}, err
	}
	found, err := Cipher(ctx, victim, target)
	if err == nil && !bytes.Equal(found.Restored.Pix(), plain.Pix()) {
		err = errors.New("the result is wrong")
	}
	return found, err
}

func shuffle(samples []byte, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
}

// substituting is a permutation, a table for each place, and a chain before or after the table.
func (c studentCipher) substituting(like *imgio.Image, byTurns bool) Oracle {
	rng := rand.New(rand.NewPCG(c.seed, 1))
	tables := make([][256]byte, len(like.Pix()))
	for i := range tables {
		k := byte(rng.Uint32())
		for x, y := range rng.Perm(256) {
			tables[i][x] = byte(y)
			if byTurns {
				tables[i][x] = []byte{^byte(x), byte(x) ^ k, byte(x) + k}[i%3]
			}
		}
	}
	chains := c.chains(like)
	return inPlace(func(samples []byte) {
		shuffle(samples, c.seed)
		for _, chain := range chains {
			previous := byte(c.seed)
			for _, i := range chain {
				if c.linkFirst {
					samples[i] = tables[i][join(c.link, samples[i], previous)]
				} else {
					samples[i] = join(c.link, tables[i][samples[i]], previous)
				}
				previous = samples[i]
			}
		}
	})
}

func TestSubstitutionsAreBroken(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := studentCipher{
			link:      rapid.SampledFrom([]string{"", "XOR", "addition"}).Draw(t, "link"),
			order:     rapid.SampledFrom([]string{"row", "column", "row, each channel"}).Draw(t, "order"),
			linkFirst: rapid.Bool().Draw(t, "link first"),
			seed:      rapid.Uint64().Draw(t, "seed"),
		}
		layout := rapid.SampledFrom([]imgio.Layout{grey8, rgb8}).Draw(t, "layout")
		side := rapid.IntRange(6, 14)
		plain := noiseOf(side.Draw(t, "width"), side.Draw(t, "height"), layout, 1)
		found, err := attackOn(t.Context(), plain, Target{Encrypt: c.substituting(plain, rapid.Bool().Draw(t, "by turns"))})
		if err != nil || !strings.Contains(found.Kind, "substitution") || !strings.Contains(found.Kind, c.link) {
			t.Fatalf("%+v is called %q: %v", c, found.Kind, err)
		}
		if isFedBack := c.linkFirst && c.link != ""; !isFedBack && found.Queries > 320 {
			t.Fatalf("%+v took %d runs", c, found.Queries)
		}
	})
}

// rounds returns three of a permutation and a chain, and their inverse.
func rounds(op operation) (encrypt, decrypt Oracle) {
	encrypt = inPlace(func(samples []byte) {
		for round := range uint64(3) {
			shuffle(samples, round)
			for i := 1; i < len(samples); i++ {
				samples[i] = op.join(op.join(samples[i], byte(i)), samples[i-1])
			}
		}
	})
	decrypt = inPlace(func(samples []byte) {
		for _, round := range []uint64{2, 1, 0} {
			for i := len(samples) - 1; i > 0; i-- {
				samples[i] = op.undo(op.undo(samples[i], samples[i-1]), byte(i))
			}
			moved := slices.Clone(samples)
			for i, source := range rand.New(rand.NewPCG(round, 0)).Perm(len(samples)) {
				samples[source] = moved[i]
			}
		}
	})
	return encrypt, decrypt
}

func hill(a, b, c, d byte) Oracle {
	return inPlace(func(samples []byte) {
		for pair := range slices.Chunk(samples, 2) {
			pair[0], pair[1] = a*pair[0]+b*pair[1], c*pair[0]+d*pair[1]
		}
	})
}

func TestAffineCiphersAreBroken(t *testing.T) {
	byXORs, _ := rounds(byXOR)
	bySums, _ := rounds(byAddition)
	movingBits := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		m, _ = byXORs(ctx, m)
		return studentCipher{moves: "bits"}.encrypt(ctx, m)
	}
	const samples, probing = 10 * 9 * 3, 90
	for _, c := range []struct {
		cipher Oracle
		kind   string
		runs   int
	}{
		{byXORs, "affine under XOR", samples / 8},
		{movingBits, "affine under XOR", samples * 8},
		{bySums, "affine under addition", samples},
		{hill(3, 3, 2, 5), "affine under addition", samples},
	} {
		found, err := attackOn(t.Context(), noiseOf(10, 9, rgb8, 1), Target{Encrypt: c.cipher})
		if err != nil || found.Kind != c.kind || found.Queries < c.runs || found.Queries > c.runs+probing {
			t.Errorf("want %s in %d runs, got %s in %d: %v", c.kind, c.runs, found.Kind, found.Queries, err)
		}
	}

	// The determinant is even, so another picture would also encrypt to the victim.
	_, err := attackOn(t.Context(), noiseOf(8, 8, grey8, 1), Target{Encrypt: hill(1, 2, 3, 4)})
	if !errors.Is(err, ErrNotBroken) || !strings.Contains(err.Error(), "different pictures encrypt alike") {
		t.Error(err)
	}
}

func TestChosenCiphertextsBreakAnySize(t *testing.T) {
	plain := noiseOf(120, 100, rgb8, 1)
	for _, op := range []operation{byXOR, byAddition} {
		encrypt, decrypt := rounds(op)
		if _, err := attackOn(t.Context(), plain, Target{Encrypt: encrypt}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%v, with no decryption: %v", op, err)
		}
		guarded := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
			m, _ = decrypt(ctx, m)
			if bytes.Equal(m.Pix(), plain.Pix()) {
				t.Error("the victim was decrypted")
			}
			return m, nil
		}
		found, err := attackOn(t.Context(), plain, Target{Encrypt: encrypt, Decrypt: guarded})
		if err != nil || found.Queries > 40 {
			t.Errorf("%v took %d runs: %v", op, found.Queries, err)
		}
	}
}

func TestAnAttackOverTheBudgetIsNotBegun(t *testing.T) {
	target := Target{Encrypt: hill(3, 3, 2, 5), Budget: time.Nanosecond}
	found, err := attackOn(t.Context(), noiseOf(64, 64, grey8, 1), target)
	if !errors.Is(err, ErrOverBudget) || !strings.Contains(err.Error(), "about 4104 runs") || found.Queries > 100 {
		t.Errorf("after %d runs: %v", found.Queries, err)
	}
	target.Encrypt = studentCipher{moves: "bits", mask: "XOR"}.encrypt
	if _, err := attackOn(t.Context(), noiseOf(16, 16, grey8, 1), target); err != nil {
		t.Errorf("a cheap attack needs no budget: %v", err)
	}
}

func TestWhatIsLearntOfAnUnbrokenCipher(t *testing.T) {
	block, err := aes.NewCipher(make([]byte, 16))
	fixture.Check(t, err)
	for want, cipher := range map[string]func([]byte){
		"addition; one changed pixel changes 1[56].* of 768 samples; equal blocks give equal": func(s []byte) {
			for b := range slices.Chunk(s, 16) {
				block.Encrypt(b, b)
			}
		},
		"keyed by the picture's hash.*changes 7.. to 7.. of 768 samples; equal blocks give different": func(s []byte) {
			_, _ = rand.NewChaCha8(sha256.Sum256(s)).Read(s)
		},
		"addition; it only moves samples; it is keyed by the picture's sum; one changed pixel changes 7": func(s []byte) {
			var parity byte
			for _, sample := range s {
				parity ^= sample & 1
			}
			shuffle(s, uint64(parity))
		},
	} {
		found, err := attackOn(t.Context(), noiseOf(16, 16, rgb8, 1), Target{Encrypt: inPlace(cipher)})
		if !errors.Is(err, ErrNotBroken) || !regexp.MustCompile(want).MatchString(fmt.Sprint(found.Traits)) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestAnotherModelServesWhereBlackIsRefused(t *testing.T) {
	cipher := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		if slices.Max(m.Pix()) == 0 {
			return nil, errors.New("division by zero")
		}
		return studentCipher{moves: "pixels", mask: "XOR"}.encrypt(ctx, m)
	}
	if _, err := attackOn(t.Context(), noiseOf(16, 16, grey8, 1), Target{Encrypt: cipher}); err != nil {
		t.Error(err)
	}
}

// Under another key, a shuffle of rows still leaves neighbours alike.
func TestADrawnKeyMustGiveAPicture(t *testing.T) {
	photo := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	for name, cipher := range map[string]func(seed uint64) Oracle{
		"mask": func(seed uint64) Oracle { return studentCipher{moves: "pixels", mask: "XOR", seed: seed}.encrypt },
		"rows": func(seed uint64) Oracle {
			return inPlace(func(samples []byte) {
				rows := slices.Collect(slices.Chunk(slices.Clone(samples), len(samples)/photo.Height))
				for to, from := range rand.New(rand.NewPCG(seed, 0)).Perm(len(rows)) {
					copy(samples[to*len(rows[0]):], rows[from])
				}
			})
		},
	} {
		victim, err := cipher(1)(t.Context(), photo.Clone())
		fixture.Check(t, err)
		for seed, want := range map[uint64]error{1: nil, 2: ErrOtherKey} {
			always := func() bool { return true }
			found, err := Cipher(t.Context(), victim, Target{Encrypt: cipher(seed), Foreign: true, DrawsKey: always})
			if !errors.Is(err, want) || (found.Restored == nil) != (want != nil) {
				t.Errorf("%s, seed %d: %v", name, seed, err)
			}
		}
	}
}
