package lab

import (
	"context"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/picture"
)

// Scheme returns the cipher that scrambles by a scheme. Its key is the seed.
func Scheme(s permute.Scheme) Cipher { return schemeCipher{scheme: s} }

type schemeCipher struct{ scheme permute.Scheme }

func (c schemeCipher) Encrypt(ctx context.Context, m *imgio.Image, seed string) (*imgio.Image, error) {
	return envelope.Apply(ctx, m, permute.NewKey(seed), c.scheme)
}

func (c schemeCipher) Decrypt(ctx context.Context, m *imgio.Image, seed string) (*imgio.Image, error) {
	return envelope.Invert(ctx, m, permute.NewKey(seed), c.scheme)
}

// A permutation is a cipher that only moves the pixels of an image's first
// frame. The function says where each comes from: out[i] = in[sources[i]].
type permutation func(width, height int, key string) (sources []int)

func (p permutation) Encrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return gather(m, p(m.Width, m.Height, key)), nil
}

func (p permutation) Decrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	sources := p(m.Width, m.Height, key)
	inverse := make([]int, len(sources))
	for i, source := range sources {
		inverse[source] = i
	}
	return gather(m, inverse), nil
}

// gather returns the image whose pixel i is pixel sources[i] of m.
func gather(m *imgio.Image, sources []int) *imgio.Image {
	m = picture.First(m)
	out := m.Clone()
	for i, source := range sources {
		copy(pixel(out, i), pixel(m, source))
	}
	return out
}
