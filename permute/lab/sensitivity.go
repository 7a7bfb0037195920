package lab

import (
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// Differential flips the lowest bit of each sample of the centre pixel, encrypts
// that image too, and compares the two cipher images by channel. A good cipher
// makes them differ as independent noise does: see [analysis.Critical].
func (t *Trial) Differential(ctx context.Context) ([]analysis.Difference, error) {
	encrypted, err := t.EncryptChanged(ctx, t.plain.Size().Div(2))
	if err != nil {
		return nil, err
	}
	return analysis.Compare(t.encrypted, encrypted)
}

// EncryptChanged encrypts the image with the lowest bit of each sample of one pixel flipped.
func (t *Trial) EncryptChanged(ctx context.Context, at image.Point) (*imgio.Image, error) {
	if t.Random() {
		return nil, ErrRandom
	}
	if !at.In(image.Rectangle{Max: t.plain.Size()}) {
		return nil, fmt.Errorf("an image of %d×%d has no pixel %v", t.plain.Width, t.plain.Height, at)
	}
	changed := t.plain.Clone()
	samples := pixel(changed, at.Y*changed.Width+at.X)

	// A sample's lowest bit is in its last byte.
	sampleSize := changed.Depth / 8
	for last := sampleSize - 1; last < len(samples); last += sampleSize {
		samples[last] ^= 1
	}
	return t.encrypt(ctx, changed)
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
