package lab

import (
	"bytes"
	"context"
	"fmt"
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
	MSE         analysis.Value // over all channels
	PSNR        analysis.Value // in dB, over all channels; infinite if every pixel is right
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
		MSE:         analysis.Value(mse),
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
	return t.restore(ctx, key, func(*imgio.Image) {})
}

// RestoreCropped is [Trial.RestoreCroppedBy] for a quarter.
func (t *Trial) RestoreCropped(ctx context.Context) (*Restoration, error) {
	return t.RestoreCroppedBy(ctx, 0.25)
}

// RestoreCroppedBy sets a share of the cipher image to 0, and then decrypts it with the right key.
// The lost part has the image's shape, and lies at its top left.
func (t *Trial) RestoreCroppedBy(ctx context.Context, share float64) (*Restoration, error) {
	return t.restoreDamaged(ctx, share, func(m *imgio.Image) {
		ofASide := math.Sqrt(share)
		width, height := int(ofASide*float64(m.Width)), int(ofASide*float64(m.Height))
		for y := range height {
			row := m.Pix()[y*m.Width*m.PixelSize():]
			clear(row[:width*m.PixelSize()])
		}
	})
}

// RestoreNoisy is [Trial.RestoreNoisyBy] for one pixel in twenty.
func (t *Trial) RestoreNoisy(ctx context.Context) (*Restoration, error) {
	return t.RestoreNoisyBy(ctx, 0.05)
}

// RestoreNoisyBy sets a share of the cipher image's pixels to black or white, and then decrypts
// it with the right key. The noise is the same in every run.
func (t *Trial) RestoreNoisyBy(ctx context.Context, share float64) (*Restoration, error) {
	return t.restoreDamaged(ctx, share, func(m *imgio.Image) {
		pixels := m.Width * m.Height
		rng := rand.New(rand.NewPCG(1, 1))
		for _, i := range rng.Perm(pixels)[:int(share*float64(pixels))] {
			blackOrWhite := byte(255 * rng.IntN(2))
			samples := pixel(m, i)
			for k := range samples {
				samples[k] = blackOrWhite
			}
		}
	})
}

func (t *Trial) restoreDamaged(ctx context.Context, share float64, damage func(*imgio.Image)) (*Restoration, error) {
	inRange := 0 <= share && share <= 1 // false for NaN too
	if !inRange {
		return nil, fmt.Errorf("a share lies between 0 and 1, not at %g", share)
	}
	return t.restore(ctx, t.key, damage)
}

// restore encrypts the image afresh. A cipher may leave its key in a file for the decryption,
// and any run since the first would have overwritten that.
func (t *Trial) restore(ctx context.Context, key string, damage func(*imgio.Image)) (*Restoration, error) {
	t.running.Lock()
	defer t.running.Unlock()
	encrypted, err := run(ctx, t.cipher.Encrypt, t.plain, t.key)
	if err != nil {
		return nil, err
	}
	encrypted = encrypted.Clone()
	damage(encrypted)
	restored, err := run(ctx, t.cipher.Decrypt, encrypted, key)
	if err != nil {
		return nil, err
	}
	return Score(t.plain, restored)
}
