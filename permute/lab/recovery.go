package lab

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/internal/picture"
)

// A Restoration is an attempt to get an image back, and how near it came.
type Restoration struct {
	Image       *imgio.Image
	PixelsRight analysis.Value // the percentage of pixels that equal the original's
	PSNR        analysis.Value // in dB, over all channels; undefined if every pixel is right
}

// Score measures how near an image is to the original, which has the same size.
func Score(original, restored *imgio.Image) (*Restoration, error) {
	differences, err := analysis.Compare(original, restored)
	if err != nil {
		return nil, err
	}
	want, got := picture.Alike(original, restored)

	// PSNR = 10 log₁₀(F² / MSE), where F is the largest possible sample.
	var mse float64
	for _, d := range differences {
		mse += float64(d.MSE)
	}
	mse /= float64(len(differences))
	peak := float64(int(1)<<want.Depth - 1)

	return &Restoration{
		Image:       restored,
		PixelsRight: percent(countEqualPixels(want, got), want.Width*want.Height),
		PSNR:        analysis.Value(10 * math.Log10(peak*peak/mse)),
	}, nil
}

func countEqualPixels(a, b *imgio.Image) int {
	pixA, pixB := a.Pix(), b.Pix()
	size := a.PixelSize()
	equal := 0
	for i := 0; i < len(pixA); i += size {
		if bytes.Equal(pixA[i:i+size], pixB[i:i+size]) {
			equal++
		}
	}
	return equal
}

func percent(part, whole int) analysis.Value {
	return 100 * analysis.Value(part) / analysis.Value(whole)
}

// Restore decrypts the cipher image with any key. The trial's own key should
// give every pixel back, and another should show nothing of the picture.
func (t *Trial) Restore(ctx context.Context, key string) (*Restoration, error) {
	return t.restore(ctx, t.encrypted, key)
}

// RestoreCropped sets the top left quarter of the cipher image to 0, and then
// decrypts it with the right key.
func (t *Trial) RestoreCropped(ctx context.Context) (*Restoration, error) {
	damaged := t.encrypted.Clone()
	size := damaged.PixelSize()
	for y := range damaged.Height / 2 {
		row := damaged.Pix()[y*damaged.Width*size:]
		clear(row[:damaged.Width/2*size])
	}
	return t.restore(ctx, damaged, t.key)
}

// RestoreNoisy sets one pixel in twenty of the cipher image to black or white,
// and then decrypts it with the right key. The noise is the same in every run.
func (t *Trial) RestoreNoisy(ctx context.Context) (*Restoration, error) {
	damaged := t.encrypted.Clone()
	pixels := damaged.Width * damaged.Height
	rng := rand.New(rand.NewPCG(1, 1))
	for _, i := range rng.Perm(pixels)[:pixels/20] {
		blackOrWhite := byte(255 * rng.IntN(2))
		samples := pixel(damaged, i)
		for k := range samples {
			samples[k] = blackOrWhite
		}
	}
	return t.restore(ctx, damaged, t.key)
}

func (t *Trial) restore(ctx context.Context, encrypted *imgio.Image, key string) (*Restoration, error) {
	restored, err := run(ctx, t.cipher.Decrypt, encrypted, key)
	if err != nil {
		return nil, err
	}
	return Score(t.plain, restored)
}
