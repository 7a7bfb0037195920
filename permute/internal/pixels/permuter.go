package pixels

import (
	"context"
	"errors"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/plans"
)

// A permuter runs one key's plans over the frames of an image.
type permuter struct {
	key   permute.Key
	jobs  int
	plans *plans.Cache
}

func newPermuter(c *mode.Call, key permute.Key) *permuter {
	return &permuter{key: key, jobs: c.Jobs, plans: c.Plans}
}

// prepare derives the first frame's plan. On a core of its own, finding tours and
// queens overlaps with decoding the file, which one core does alone.
func (p *permuter) prepare(ctx context.Context, scheme permute.Scheme, size image.Point) {
	if plan, err := p.plans.Find(p.key, scheme, size); err == nil {
		_ = plan.Prepare(ctx) // whoever uses the plan meets any error again
	}
}

// Apply scrambles every frame of m by a scheme, which it fits to the key. It overwrites m's pixels.
func Apply(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, forward, m, key, scheme)
}

// Invert undoes [Apply].
func Invert(ctx context.Context, m *imgio.Image, key permute.Key, scheme permute.Scheme) (*imgio.Image, error) {
	return transform(ctx, inverse, m, key, scheme)
}

func transform(
	ctx context.Context, way direction, m *imgio.Image, key permute.Key, scheme permute.Scheme,
) (*imgio.Image, error) {
	scheme, err := key.Fit(scheme, m.Width, m.Height)
	if err != nil {
		return nil, err
	}
	p := permuter{key: key, plans: new(plans.Cache)}
	return p.run(ctx, way, m, scheme)
}

// A direction is [permute.Plan.Apply] or [permute.Plan.Invert].
type direction func(*permute.Plan, context.Context, *permute.Raster, int) error

var (
	forward direction = (*permute.Plan).Apply
	inverse direction = (*permute.Plan).Invert
)

// run scrambles or restores every frame of m. It overwrites m's pixels, so only
// the image that it returns may be used afterwards.
func (p *permuter) run(
	ctx context.Context, way direction, m *imgio.Image, scheme permute.Scheme,
) (*imgio.Image, error) {
	if m.Width < 1 || m.Height < 1 {
		return nil, errors.New("the image is empty")
	}
	if scheme.ChangesValues() {
		m = m.Expand()
	}
	raster := permute.Raster{
		PixelSize: m.PixelSize(),
		Spare:     imgio.New(m.Width, m.Height, m.Layout).Pix(),
	}
	if m.Color.HasAlpha() {
		raster.AlphaSize = m.Depth / 8
	}

	for i := range m.Frames {
		plan, err := p.plans.Find(p.key.Frame(i), scheme, m.Size())
		if err != nil {
			return nil, err
		}
		raster.Pix = m.Frames[i].Pix
		if err := way(plan, ctx, &raster, p.jobs); err != nil {
			return nil, err
		}
		m.Frames[i].Pix = raster.Pix // it may have traded places with Spare
	}
	return m, nil
}
