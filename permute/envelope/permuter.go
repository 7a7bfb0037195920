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
	plans *Plans    // shared with other calls; may be nil
	early *lazyPlan // begun by prepare; may be nil
}

func (o Options) permuter(key permute.Key) *permuter {
	return &permuter{key: key, jobs: o.Jobs, plans: o.Plans}
}

// prepare begins to derive the first frame's plan on another core. Finding tours
// and queens then overlaps with decoding the file, which one core does alone.
func (p *permuter) prepare(scheme permute.Scheme, size image.Point) {
	if p.jobs == 1 {
		return
	}
	early := p.plans.find(p.key, scheme, size)
	p.early = early
	go func() { _, _ = early.get() }() // plan fetches the result, and any error
}

func (p *permuter) plan(frame int, scheme permute.Scheme, size image.Point) (*permute.Plan, error) {
	key := p.key.Frame(frame)
	if p.early != nil && p.early.id == idOf(key, scheme, size) {
		return p.early.get()
	}
	return p.plans.find(key, scheme, size).get()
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
		plan, err := p.plan(i, scheme, sizeOf(m))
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
