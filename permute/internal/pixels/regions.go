// Frozen: this file defines how a list of stages scrambles the "Regions" of docs/format.md.

package pixels

import (
	"context"
	"fmt"
	"image"
	"iter"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// scramble scrambles each region in turn as an image of its own, or with no regions
// the whole of m. Like run, it overwrites m's pixels.
func (p *permuter) scramble(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions rects.List,
) (*imgio.Image, error) {
	if len(regions) == 0 {
		return p.run(ctx, forward, m, scheme)
	}
	return p.runRegions(ctx, forward, m, scheme, slices.All(regions))
}

// unscramble undoes scramble. Regions may overlap, so it takes the last one first.
func (p *permuter) unscramble(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions rects.List,
) (*imgio.Image, error) {
	if len(regions) == 0 {
		return p.run(ctx, inverse, m, scheme)
	}
	return p.runRegions(ctx, inverse, m, scheme, slices.Backward(regions))
}

func (p *permuter) runRegions(
	ctx context.Context, way direction, m *imgio.Image, scheme permute.Scheme,
	regions iter.Seq2[int, image.Rectangle],
) (*imgio.Image, error) {
	if scheme.ChangesValues() {
		m = m.Expand()
	}
	for place, region := range regions {
		own := permuter{key: rects.Key(p.key, place), jobs: p.jobs, plans: p.plans}
		part, err := own.run(ctx, way, rects.CutOut(m, region), scheme)
		if err != nil {
			return nil, err
		}
		rects.Paste(m, part, region)
	}
	return m, nil
}

// fit is [permute.Key.Fit] for each region, or with none for a picture of the given
// size. A header has one scheme, so the regions must agree on it.
func fit(list rects.List, key permute.Key, scheme permute.Scheme, size image.Point) (permute.Scheme, error) {
	if len(list) == 0 {
		return key.Fit(scheme, size.X, size.Y)
	}
	var agreed permute.Scheme
	for place, r := range list {
		fitted, err := key.Fit(scheme, r.Dx(), r.Dy())
		if err != nil {
			return permute.Scheme{}, fmt.Errorf("%w %s as an image of its own: %w", rects.ErrUnusable, rects.Format(r), err)
		}
		if place > 0 && fitted != agreed {
			return permute.Scheme{}, fmt.Errorf("%w %s: the tours fit it by the scheme %v, and the first region "+
				"by %v; name one scheme for all", rects.ErrUnusable, rects.Format(r), fitted, agreed)
		}
		agreed = fitted
	}
	return agreed, nil
}

// checkOnJPEGGrid refuses a region whose tiles would straddle JPEG's blocks, where
// each would be stained by its neighbours. The region is not grown in silence,
// because a file without its header could not tell whether it had been.
func checkOnJPEGGrid(list rects.List, size image.Point) error {
	down := func(n int) int { return n - n%permute.TileSide }
	up := func(n int) int { return down(n + permute.TileSide - 1) }
	for _, r := range list {
		grown := image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
		grown = grown.Intersect(image.Rectangle{Max: size})
		if grown != r {
			return fmt.Errorf("%w %s: in a JPEG, tiles must keep to its 16×16 grid, or they come back stained; "+
				"use %s, or write a PNG", rects.ErrUnusable, rects.Format(r), rects.Format(grown))
		}
	}
	return nil
}
