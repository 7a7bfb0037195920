// Frozen: this file defines how a list of stages scrambles the "Regions" of docs/format.md.

package permuter

import (
	"context"
	"image"
	"iter"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/rects"
)

// Scramble scrambles each region in turn as an image of its own, or with no regions
// the whole of m. It overwrites m's pixels.
func (p Permuter) Scramble(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
	return p.runRegions(ctx, forward, m, slices.All(p.Regions))
}

// Unscramble undoes Scramble. Regions may overlap, so it takes the last one first.
func (p Permuter) Unscramble(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
	return p.runRegions(ctx, inverse, m, slices.Backward(p.Regions))
}

func (p Permuter) runRegions(
	ctx context.Context, way direction, m *imgio.Image, regions iter.Seq2[int, image.Rectangle],
) (*imgio.Image, error) {
	if len(p.Regions) == 0 {
		return p.run(ctx, way, m)
	}
	if p.Scheme.ChangesValues() {
		m = m.Expand()
	}
	for place, region := range regions {
		own := p
		own.Key = rects.Key(p.Key, place)
		part, err := own.run(ctx, way, rects.CutOut(m, region))
		if err != nil {
			return nil, err
		}
		rects.Paste(m, part, region)
	}
	return m, nil
}
