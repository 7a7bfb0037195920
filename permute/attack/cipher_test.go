package attack

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

// A studentCipher is written as a student would, and shares nothing with the attack.
type studentCipher struct {
	moves      string // pixels, samples or bits
	mask, link string // "", XOR or addition
	order      string // of the chain
	linkFirst  bool
	seed       uint64
}

func join(operation string, a, b byte) byte {
	switch operation {
	case "XOR":
		return a ^ b
	case "addition":
		return a + b
	}
	return a
}

// chains lists the samples of each chain.
func (c studentCipher) chains(m *imgio.Image) (chains [][]int) {
	size := m.PixelSize()
	for channel := range size {
		var byRows, byColumns []int
		for i := range m.Width * m.Height {
			byRows = append(byRows, i*size+channel)
			byColumns = append(byColumns, (i%m.Height*m.Width+i/m.Height)*size+channel)
		}
		if c.order == "column" {
			chains = append(chains, byColumns)
		} else {
			chains = append(chains, byRows)
		}
	}
	switch c.order {
	case "row":
		return [][]int{slices.Sorted(slices.Values(slices.Concat(chains...)))}
	case "column":
		return [][]int{slices.Concat(chains...)}
	}
	return chains
}

func (c studentCipher) encrypt(_ context.Context, m *imgio.Image) (*imgio.Image, error) {
	rng := rand.New(rand.NewPCG(c.seed, 0))
	in, out := m.Pix(), make([]byte, len(m.Pix()))
	unitBits := map[string]int{"pixels": 8 * m.PixelSize(), "samples": 8, "bits": 1}[c.moves]
	for to, from := range rng.Perm(8 * len(in) / unitBits) {
		for i := range unitBits {
			source, target := from*unitBits+i, to*unitBits+i
			out[target/8] |= in[source/8] >> (source % 8) & 1 << (target % 8)
		}
	}
	for _, chain := range c.chains(m) {
		previous := byte(rng.Uint32())
		for _, i := range chain {
			k := byte(rng.Uint32())
			if c.linkFirst {
				out[i] = join(c.mask, join(c.link, out[i], previous), k)
			} else {
				out[i] = join(c.link, join(c.mask, out[i], k), previous)
			}
			previous = out[i]
		}
	}
	copy(in, out)
	return m, nil
}

func noiseOf(width, height int, layout imgio.Layout, seed byte) *imgio.Image {
	m := imgio.New(width, height, layout)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(m.Pix()) // It never fails.
	return m
}

func TestEveryKindOfCipherIsBroken(t *testing.T) {
	operations := rapid.SampledFrom([]string{"", "XOR", "addition"})
	rapid.Check(t, func(t *rapid.T) {
		c := studentCipher{
			moves:     rapid.SampledFrom([]string{"pixels", "samples", "bits"}).Draw(t, "moves"),
			mask:      operations.Draw(t, "mask"),
			link:      operations.Draw(t, "link"),
			order:     rapid.SampledFrom([]string{"row", "column", "row, each channel"}).Draw(t, "order"),
			linkFirst: rapid.Bool().Draw(t, "link first"),
			seed:      rapid.Uint64().Draw(t, "seed"),
		}
		layout := rapid.SampledFrom([]imgio.Layout{grey8, rgb8}).Draw(t, "layout")
		side := rapid.IntRange(6, 24)
		plain := noiseOf(side.Draw(t, "width"), side.Draw(t, "height"), layout, rapid.Byte().Draw(t, "image"))
		victim, _ := c.encrypt(t.Context(), plain.Clone())

		found, err := Cipher(t.Context(), victim, Target{Encrypt: c.encrypt})
		if err != nil || !bytes.Equal(found.Restored.Pix(), plain.Pix()) {
			t.Fatalf("%+v is not restored: %s, %v", c, found.Kind, err)
		}
		moves := c.moves
		if moves == "samples" && layout.Color == imgio.Gray {
			moves = "pixels"
		}
		order, _, _ := strings.Cut(c.order, ",")
		isNamed := strings.Contains(found.Kind, "permutation of "+moves) &&
			strings.Contains(found.Kind, "mask by "+c.mask) == (c.mask != "") &&
			strings.Contains(found.Kind, "chaining by "+c.link+" in "+order) == (c.link != "")
		if !isNamed {
			t.Fatalf("%+v is called %s", c, found.Kind)
		}
	})
}

func TestOurOwnSchemesUnderAttack(t *testing.T) {
	plain := noiseOf(40, 30, rgb8, 1)
	for stages, want := range map[string]string{
		"default":         "a permutation of pixels",
		"default,xor":     "a permutation of pixels, then a mask by XOR",
		"per-channel":     "a permutation of samples",
		"default,diffuse": "",
	} {
		oracle := func(_ context.Context, m *imgio.Image) (*imgio.Image, error) { return scrambled(t, m, stages), nil }
		found, err := Cipher(t.Context(), scrambled(t, plain, stages), Target{Encrypt: oracle})
		if found.Kind != want || errors.Is(err, ErrNotBroken) != (want == "") {
			t.Errorf("%s is called %q, %v", stages, found.Kind, err)
		}
		if err == nil && !bytes.Equal(found.Restored.Pix(), plain.Pix()) {
			t.Errorf("%s is not restored", stages)
		}
	}
}

func TestACipherThatOnlySeemsFixedIsNotBroken(t *testing.T) {
	var runs uint64
	for want, cipher := range map[string]func(*imgio.Image) studentCipher{
		"random nonce": func(*imgio.Image) studentCipher {
			runs++
			return studentCipher{moves: "pixels", mask: "XOR", seed: runs}
		},
		"it only moves samples": func(m *imgio.Image) studentCipher { // The image is part of the key.
			return studentCipher{moves: "pixels", seed: uint64(m.Pix()[5])}
		},
	} {
		oracle := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) { return cipher(m).encrypt(ctx, m) }
		victim, err := oracle(t.Context(), noiseOf(16, 16, grey8, 1))
		fixture.Check(t, err)
		found, err := Cipher(t.Context(), victim, Target{Encrypt: oracle})
		if !errors.Is(err, ErrNotBroken) || !strings.Contains(err.Error(), want) || found.Restored != nil {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The cipher has one permutation for the victim's rearrangements, and another for all other
// images. So every probe fits a model, and only encrypting the result shows that it is wrong.
func TestAResultMustEncryptToTheVictim(t *testing.T) {
	plain := noiseOf(16, 16, grey8, 1)
	sorted := func(m *imgio.Image) []byte { return slices.Sorted(slices.Values(m.Pix())) }
	oracle := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		c := studentCipher{moves: "pixels", seed: 1}
		if bytes.Equal(sorted(m), sorted(plain)) {
			c.seed = 2
		}
		return c.encrypt(ctx, m)
	}
	victim, err := oracle(t.Context(), plain.Clone())
	fixture.Check(t, err)
	if found, err := Cipher(t.Context(), victim, Target{Encrypt: oracle}); !errors.Is(err, ErrNotBroken) {
		t.Errorf("it is called %q, %v", found.Kind, err)
	}
}
