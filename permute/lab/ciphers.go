package lab

import (
	"context"
	"math/rand/v2"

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

// CatMap returns so many rounds of Arnold's cat map, which moves the pixel at
// (x, y) to (x + y, x + 2y), modulo the image's size. It ignores the key.
func CatMap(rounds int) Cipher {
	return permutation(func(width, height int, _ string) []int {
		sources := make([]int, width*height)
		for source := range sources {
			x, y := source%width, source/width

			// The map is a shear along the rows and then one along the columns.
			// Each is a permutation, even of an image that is not square.
			for range rounds {
				x = (x + y) % width
				y = (x + y) % height
			}
			sources[y*width+x] = source
		}
		return sources
	})
}

// Shuffle returns a uniform shuffle of the pixels, chosen by the key. It is the
// best that a cipher can do by moving pixels alone.
func Shuffle() Cipher {
	return permutation(func(width, height int, key string) []int {
		generator := rand.NewChaCha8(permute.NewKey(key).Subkey("report shuffle"))
		return rand.New(generator).Perm(width * height)
	})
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
