package attack

import (
	"context"
	"slices"
)

// This file changes the base image a little, and sees how far that spreads.

// spreadOf counts the samples of the cipher image that a change reaches. If the cipher crashes, the
// change is made again with the next number for its try.
func (a *attacker) spreadOf(ctx context.Context, change func(plain []byte, try int)) (int, error) {
	try := 0
	changed, err := a.askAny(ctx, func() []byte {
		plain := slices.Clone(a.base.plain)
		change(plain, try)
		try++
		return plain
	})
	if err != nil {
		return 0, err
	}
	return countDifferences(changed.encrypted, a.base.encrypted), nil
}

// spreads flips a bit in the first, the middle and the last pixel, in turn.
func (a *attacker) spreads(ctx context.Context) (counts []int, err error) {
	middle := (a.victim.Height/2*a.victim.Width + a.victim.Width/2) * a.victim.PixelSize()
	for _, place := range []int{0, middle, a.samples() - 1} {
		count, err := a.spreadOf(ctx, func(plain []byte, try int) { plain[place] ^= 1 << try })
		if err != nil {
			return nil, err
		}
		counts = append(counts, count)
	}
	return counts, nil
}

func (a *attacker) isNearlyAll(samples int) bool { return samples >= a.samples()-a.samples()/10 }

const wholePicture = "whole picture"

// keyedBy makes changes that leave the sum as it is, and then the histogram too. Under a key that
// hangs on one of those, they spread only as far as the cipher's chain carries them, if it has one.
func (a *attacker) keyedBy(ctx context.Context) (string, error) {
	for _, kept := range []struct {
		name   string
		change func(first, second *byte)
	}{
		{name: "sum", change: moveOne},
		{name: "histogram", change: func(first, second *byte) { *first, *second = *second, *first }},
	} {
		// Under full diffusion two changes cancel one time in 256, so one short spread proves nothing.
		const changes, enough = 8, 3
		short := 0
		for k := range changes {
			count, err := a.spreadOf(ctx, func(plain []byte, try int) {
				i := (k*len(plain)/changes + try) % len(plain)
				kept.change(&plain[i], &plain[(i+a.victim.PixelSize())%len(plain)])
			})
			if err != nil {
				return "", err
			}
			if count > 0 && !a.isNearlyAll(count) {
				short++
			}
			if short == enough {
				return kept.name, nil
			}
		}
	}
	return wholePicture, nil
}

// moveOne takes 1 from the larger of two samples, and adds it to the other.
func moveOne(first, second *byte) {
	if *first < *second {
		first, second = second, first
	}
	if *first > *second {
		*first--
		*second++
	}
}
