package lab

import (
	"context"

	"example.com/scramble/permute/analysis"
)

// Differential flips the lowest bit of each sample of the centre pixel, encrypts
// that image too, and compares the two cipher images by channel. A good cipher
// makes them differ as independent noise does: see [analysis.Critical].
func (t *Trial) Differential(ctx context.Context) ([]analysis.Difference, error) {
	if t.Random() {
		return nil, ErrRandom
	}
	changed := t.plain.Clone()
	x, y := changed.Width/2, changed.Height/2
	centre := pixel(changed, y*changed.Width+x)

	// A sample's lowest bit is in its last byte.
	sampleSize := changed.Depth / 8
	for last := sampleSize - 1; last < len(centre); last += sampleSize {
		centre[last] ^= 1
	}

	encrypted, err := t.encrypt(ctx, changed)
	if err != nil {
		return nil, err
	}
	return analysis.Compare(t.encrypted, encrypted)
}

// Sensitivity encrypts the image under another key, usually one that differs in
// a single bit, and compares the two cipher images by channel.
func (t *Trial) Sensitivity(ctx context.Context, otherKey string) ([]analysis.Difference, error) {
	if t.Random() {
		return nil, ErrRandom
	}
	encrypted, err := t.alone(ctx, t.cipher.Encrypt, t.plain, otherKey)
	if err != nil {
		return nil, err
	}
	return analysis.Compare(t.encrypted, encrypted)
}
