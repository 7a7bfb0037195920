// Package permuter runs a list of stages over the frames of an image, or over its regions.
package permuter

import (
	"context"
	"errors"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// A Permuter runs one scheme under one key.
type Permuter struct {
	Key     permute.Key
	Scheme  permute.Scheme
	Regions rects.List // none for the whole picture
	Jobs    int
	Plans   *Plans
}

// Prepare derives the first frame's plan. On a core of its own, finding tours and
// queens overlaps with decoding the file, which one core does alone.
func (p Permuter) Prepare(ctx context.Context, size image.Point) {
	if plan, err := p.Plans.find(p.Key, p.Scheme, size); err == nil {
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
	p := Permuter{Key: key, Scheme: scheme, Plans: new(Plans)}
	return p.run(ctx, way, m)
}

// A direction is [permute.Plan.Apply] or [permute.Plan.Invert].
type direction func(*permute.Plan, context.Context, *permute.Raster, int) error

var (
	forward direction = (*permute.Plan).Apply
	inverse direction = (*permute.Plan).Invert
)

// run scrambles or restores every frame of m. It overwrites m's pixels, so only
// the image that it returns may be used afterwards.
func (p Permuter) run(ctx context.Context, way direction, m *imgio.Image) (*imgio.Image, error) {
	if m.Width < 1 || m.Height < 1 {
		return nil, errors.New("the image is empty")
	}
	if p.Scheme.ChangesValues() {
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
		plan, err := p.Plans.find(p.Key.Frame(i), p.Scheme, m.Size())
		if err != nil {
			return nil, err
		}
		raster.Pix = m.Frames[i].Pix
		if err := way(plan, ctx, &raster, p.Jobs); err != nil {
			return nil, err
		}
		m.Frames[i].Pix = raster.Pix // it may have traded places with Spare
	}
	return m, nil
}
