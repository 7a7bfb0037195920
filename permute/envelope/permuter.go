package envelope

import (
	"context"
	"errors"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// A permuter runs one key's plans over the frames of an image.
type permuter struct {
	key   permute.Key
	jobs  int
	plans *Plans      // shared with other calls; may be nil
	early *futurePlan // begun by prepare; may be nil
}

func (o Options) permuter(key permute.Key) *permuter {
	return &permuter{key: key, jobs: o.Jobs, plans: o.Plans}
}

// prepare begins to derive the first frame's plan on another core. Finding tours
// and queens then overlaps with decoding the file, which one core does alone.
func (p *permuter) prepare(ctx context.Context, scheme permute.Scheme, size image.Point) {
	if p.jobs != 1 {
		p.early = p.plans.find(ctx, p.key, scheme, size)
	}
}

func (p *permuter) plan(
	ctx context.Context, frame int, scheme permute.Scheme, size image.Point,
) (*permute.Plan, error) {
	key := p.key.Frame(frame)
	future := p.early
	for ctx.Err() == nil {
		// A shared plan is abandoned if the call that began it is cancelled.
		if future == nil || future.id != idOf(key, scheme, size) || future.isAbandoned() {
			future = p.plans.find(ctx, key, scheme, size)
		}
		select {
		case <-future.done:
			if !future.abandoned {
				return future.plan, future.err
			}
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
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
		plan, err := p.plan(ctx, i, scheme, sizeOf(m))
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
