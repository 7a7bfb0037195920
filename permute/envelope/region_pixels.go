// Frozen: this file defines how a list of stages scrambles the "Regions" of docs/format.md.

package envelope

import (
	"context"
	"fmt"
	"image"
	"iter"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// scramble scrambles each region in turn as an image of its own, or with no regions
// the whole of m. Like run, it overwrites m's pixels.
func (p *permuter) scramble(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions regionList,
) (*imgio.Image, error) {
	if len(regions) == 0 {
		return p.run(ctx, forward, m, scheme)
	}
	return p.runRegions(ctx, forward, m, scheme, slices.All(regions))
}

// unscramble undoes scramble. Regions may overlap, so it takes the last one first.
func (p *permuter) unscramble(
	ctx context.Context, m *imgio.Image, scheme permute.Scheme, regions regionList,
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
		own := permuter{key: regionKey(p.key, place), jobs: p.jobs, plans: p.plans}
		part, err := own.run(ctx, way, cutOut(m, region), scheme)
		if err != nil {
			return nil, err
		}
		paste(m, part, region)
	}
	return m, nil
}

// cutOut returns a copy of one rectangle of every frame.
func cutOut(m *imgio.Image, r image.Rectangle) *imgio.Image {
	part := &imgio.Image{Width: r.Dx(), Height: r.Dy(), Layout: m.Layout}
	for frame := range m.Frames {
		pix := make([]byte, 0, area(r)*m.PixelSize())
		for y := range r.Dy() {
			pix = append(pix, rowOf(m, frame, r, y)...)
		}
		part.Frames = append(part.Frames, imgio.Frame{Pix: pix})
	}
	return part
}

// paste puts back what cutOut took.
func paste(m, part *imgio.Image, r image.Rectangle) {
	stride := r.Dx() * m.PixelSize()
	for frame := range m.Frames {
		for y := range r.Dy() {
			copy(rowOf(m, frame, r, y), part.Frames[frame].Pix[y*stride:])
		}
	}
}

// rowOf returns the bytes of a rectangle's row y, counted from its top.
func rowOf(m *imgio.Image, frame int, r image.Rectangle, y int) []byte {
	first := (r.Min.Y+y)*m.Width + r.Min.X
	return m.Frames[frame].Pix[first*m.PixelSize():][:r.Dx()*m.PixelSize()]
}

// fit is [permute.Key.Fit] for each region, or with none for a picture of the given
// size. A header has one scheme, so the regions must agree on it.
func (list regionList) fit(key permute.Key, scheme permute.Scheme, size image.Point) (permute.Scheme, error) {
	if len(list) == 0 {
		return key.Fit(scheme, size.X, size.Y)
	}
	var agreed permute.Scheme
	for place, r := range list {
		fitted, err := key.Fit(scheme, r.Dx(), r.Dy())
		if err != nil {
			return permute.Scheme{}, fmt.Errorf("%w %s as an image of its own: %w", ErrRegion, formatRegion(r), err)
		}
		if place > 0 && fitted != agreed {
			return permute.Scheme{}, fmt.Errorf("%w %s: the tours fit it by the scheme %v, and the first region "+
				"by %v; name one scheme for all", ErrRegion, formatRegion(r), fitted, agreed)
		}
		agreed = fitted
	}
	return agreed, nil
}
