package panel

import (
	"context"
	"errors"
	"image"
	"math"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/resample"
)

// ErrDamaged is the error of [Found.Read] for a panel with more errors than its code corrects.
var ErrDamaged = errors.New("the panel cannot be read")

// LeastScale is the one down to which a panel can be read after a JPEG.
const LeastScale = 0.75

// A Found is a panel, and where it lies in a picture.
type Found struct {
	*layout
	image        *raster.Image
	view         view
	across, down resample.Span // the panel's own axes, in the view
}

// Size returns the one at which the panel was drawn.
func (f *Found) Size() image.Point { return f.size }

// Scale returns how large the panel arrived, with 1 for its own size.
func (f *Found) Scale() float64 { return f.across.Length() / float64(f.size.X) }

// spans returns where a rectangle lies in the view. It is given in the panel's own pixels.
func (f *Found) spans(r image.Rectangle) (across, down resample.Span) {
	part := func(whole resample.Span, start, end, length int) resample.Span {
		return resample.Span{
			Start: whole.At(float64(start) / float64(length)),
			End:   whole.At(float64(end) / float64(length)),
		}
	}
	return part(f.across, r.Min.X, r.Max.X, f.size.X), part(f.down, r.Min.Y, r.Max.Y, f.size.Y)
}

// Lacks reports whether more than a sliver of a rectangle lies outside the picture. The rectangle
// is in the panel's own pixels, and may lie beside it.
func (f *Found) Lacks(r image.Rectangle) bool {
	const sliver = 2
	overhangs := func(s resample.Span, length int) bool {
		return min(s.Start, s.End) < -sliver || max(s.Start, s.End) > float64(length+sliver)
	}
	across, down := f.spans(r)
	return overhangs(across, f.view.width) || overhangs(down, f.view.height)
}

// Beside returns such a rectangle in RGB, at the size and in the orientation in which the panel was drawn.
func (f *Found) Beside(r image.Rectangle, jobs int) *raster.Image {
	m, _ := f.image.Still(0).Convert(raster.RGB8)
	across, down := f.spans(r)
	if !f.view.isTransposed {
		return resample.Lanczos.Part(m, across, down, r.Size(), jobs)
	}
	return resample.Lanczos.Part(m, down, across, image.Pt(r.Dy(), r.Dx()), jobs).Turned(raster.Transposed, jobs)
}

// Read returns the bytes that the panel was drawn from, or else [ErrDamaged].
//
// If the code cannot correct all, it still knows most cells better than the equaliser did. That is
// then trained again, and takes out what those add to their neighbours (turbo equalisation).
func (f *Found) Read(ctx context.Context, jobs int) ([]byte, error) {
	grey := f.view.grey()
	r := newReader(f.layout, f.smoothly(grey, jobs))
	if other := newReader(f.layout, f.cellByCell(grey, jobs)); other.noise < r.noise {
		r = other
	}

	const (
		mostPasses = 6
		progress   = 0.97
	)
	c := codeFor(f.size)
	for range mostPasses {
		beliefs := r.beliefs(jobs)
		data, err := c.decode(ctx, beliefs, jobs)
		if !errors.Is(err, ErrDamaged) {
			return data, err
		}
		before := r.noise
		r.learn(beliefs)
		if r.noise > progress*before {
			break
		}
	}
	return nil, ErrDamaged
}

// padded returns the rectangle that a reader has.
func (f *Found) padded() image.Rectangle { return image.Rectangle{Max: f.size}.Inset(-margin) }

// smoothly brings back to its size a panel that a filter has scaled.
func (f *Found) smoothly(grey *raster.Image, jobs int) *raster.Image {
	across, down := f.spans(f.padded())
	return resample.Lanczos.Part(grey, across, down, f.padded().Size(), jobs)
}

// cellByCell is for a panel that was scaled by dropping or repeating pixels. That mixes no cells, but
// makes them uneven, which no one equaliser can undo. So each takes the mean of its own pixels.
func (f *Found) cellByCell(grey *raster.Image, jobs int) *raster.Image {
	ownPixels := resample.Filter{Reach: 0.5, Weight: func(distance float64) float64 {
		const doubtful, sure = 0.44, 0.3 // A pixel on the line between two cells may have come from either.
		return min(max((doubtful-math.Abs(distance))/(doubtful-sure), 1e-6), 1)
	}}
	across, down := f.spans(f.padded())
	cells := ownPixels.Part(grey, across, down, f.padded().Size().Div(cellSide), jobs)
	return ownPixels.Part(cells, resample.Span{End: float64(cells.Width)}, resample.Span{End: float64(cells.Height)},
		f.padded().Size(), jobs)
}
