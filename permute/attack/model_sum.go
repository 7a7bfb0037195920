package attack

import (
	"bytes"
	"context"
	"slices"

	"example.com/scramble/permute/analysis"
)

// This model is a mask that hangs on the sum of the samples, modulo 256. That passes the
// differential test, but makes only 256 masks, and one image of each sum shows them all.

func init() { register(model{rank: 6, probe: probeSum}) }

func sumOf(samples []byte) (sum byte) {
	for _, sample := range samples {
		sum += sample
	}
	return sum
}

func (a *attacker) askWithSum(ctx context.Context, sum byte) (exchange, error) {
	return a.askAny(ctx, func() []byte {
		samples := a.noise()
		samples[0] += sum - sumOf(samples)
		return samples
	})
}

func probeSum(ctx context.Context, a *attacker) (*plan, error) {
	alike, err := a.askWithSum(ctx, sumOf(a.base.plain))
	if err != nil {
		return nil, err
	}
	operations := []operation{byXOR, byAddition}
	i := slices.IndexFunc(operations, func(op operation) bool {
		return bytes.Equal(op.combine(alike.encrypted, a.base.plain, alike.plain), a.base.encrypted)
	})
	if i < 0 {
		return nil, nil
	}
	op := operations[i]
	restore := func(ctx context.Context) ([]byte, error) { return tryEachSum(ctx, a, op) }
	return &plan{kind: "a mask by " + op.String() + ", keyed by the picture's sum", runs: 256, restore: restore}, nil
}

// tryEachSum takes each mask off the victim. One wrong result, on average, has the sum of its mask
// too, so the smoothest is taken.
func tryEachSum(ctx context.Context, a *attacker, op operation) (best []byte, err error) {
	var bestSmoothness analysis.Value
	for sum := range 256 {
		known, err := a.askWithSum(ctx, byte(sum))
		if err != nil {
			return nil, err
		}
		plain := op.combine(a.victim.Pix(), known.plain, known.encrypted)
		if sumOf(plain) != byte(sum) {
			continue
		}
		if s := smoothness(a.image(plain)); best == nil || s > bestSmoothness {
			best, bestSmoothness = plain, s
		}
	}
	return best, nil
}
