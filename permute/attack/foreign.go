package attack

import (
	"context"
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// This file judges the result for a victim that was made elsewhere. Whatever that decrypts to also
// encrypts back to it, so only its looks can tell whether it is the picture.

// requirePicture tries OpenCV's order of channels too, unless the first result is plainly right.
func (a *attacker) requirePicture(ctx context.Context, found Finding) (Finding, error) {
	// In the wrong order a third of the samples may still be right, which gives a correlation of 1/9.
	const plainlyRight = 0.5
	if a.victim.Color&imgio.RGB != 0 && smoothness(found.Restored) < plainlyRight {
		other, err := a.inOpenCVOrder(ctx)
		if ctx.Err() != nil {
			return Finding{}, err
		}
		isPicture := other.Restored != nil && !LooksLikeNoise(other.Restored)
		if isPicture && smoothness(other.Restored) > smoothness(found.Restored) {
			found = other
		}
	}

	isPicture := !LooksLikeNoise(found.Restored)
	if isPicture && a.drawsKey() {
		// The key is likely to be another. Under a weak cipher the result may then pass for a picture,
		// but it is as rough as the victim.
		const halfAsRough = -1.0 / 3 // as GDD
		_, change, err := analysis.CompareAll(a.victim, found.Restored)
		if err != nil {
			return Finding{}, err
		}
		isPicture = change.GDD < halfAsRough && LooksPlain(found.Restored)
	}
	if !isPicture {
		return Finding{Kind: found.Kind}, fmt.Errorf("%w: it is %s, but %w", ErrNotBroken, found.Kind, ErrOtherKey)
	}
	return found, nil
}

// inOpenCVOrder attacks the victim as the cipher saw it, if it was read and written as blue, green and red.
func (a *attacker) inOpenCVOrder(ctx context.Context) (Finding, error) {
	victim := a.victim
	defer func() { a.victim = victim }()
	a.victim = withRedAndBlueSwapped(victim)
	found, err := a.tryModels(ctx)
	if found.Restored == nil {
		return found, err
	}
	if a.ReadsFile == nil || !a.ReadsFile() {
		found.Restored = withRedAndBlueSwapped(found.Restored)
	}
	found.Kind += ", with the channels in OpenCV's order"
	return found, nil
}

func withRedAndBlueSwapped(m *imgio.Image) *imgio.Image {
	swapped := m.Clone()
	size := m.Depth / 8
	for i := range int32(m.Width * m.Height) {
		from, to := pixel(m, i), pixel(swapped, i)
		copy(to[:size], from[2*size:])
		copy(to[2*size:3*size], from)
	}
	return swapped
}

// smoothness is the correlation of neighbours in the roughest channel, from 0 in noise up to 1.
func smoothness(m *imgio.Image) analysis.Value {
	least := analysis.Value(1)
	for _, channel := range analysis.Describe(m) {
		if r := (channel.Correlation.Horizontal + channel.Correlation.Vertical) / 2; r.Defined() {
			least = min(least, r)
		}
	}
	return least
}
