// Package fit makes the best file of a picture that so many bytes can hold. It tries a few sizes
// and ways of storing, and measures each against the picture. It is no part of the format.
package fit

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/resample"
	"example.com/scramble/permute/internal/drawn"
)

// A File is a picture that has been made to fit.
type File struct {
	Bytes  []byte
	Format imgio.Format
	Size   image.Point

	loss float64 // the mean squared error, against the picture at its own size
}

// A Budget is the room for a file.
type Budget struct {
	Bytes int
	Jobs  int
}

var (
	nothing   = File{loss: math.Inf(1)}
	errNoRoom = errors.New("there is no room for the picture at any size")
)

// Exactly returns a picture of any layout as a PNG, if that fits.
func (b Budget) Exactly(m *imgio.Image) (_ File, fits bool) {
	// A quick try spares a photo the slow one, which gains a third at most.
	if _, isNear := (Budget{Bytes: 2 * b.Bytes, Jobs: b.Jobs}).asPNG(m, false); !isNear {
		return nothing, false
	}
	return b.asPNG(m, true)
}

const (
	// A photo is first tried at the size that chat apps keep. An oblong one is given the same area.
	usualSide = 1280
	usualArea = usualSide * 720

	// mostArea bounds the time. At more, even a page of text would have too few bits for each pixel.
	mostArea = 6_000_000
	mostSide = math.MaxUint16 / 2

	sizeStep = 1.25

	// worthwhile is how much less a size must lose than the one before, since each try takes time.
	worthwhile = 0.93
)

// Picture returns a picture at the size that loses least. The picture is grey or RGB, of 8 bits, and its
// metadata is at most a colour profile.
func (b Budget) Picture(ctx context.Context, m *imgio.Image) (File, error) {
	area, side := float64(m.Width)*float64(m.Height), float64(max(m.Width, m.Height))
	largest := min(1, math.Sqrt(mostArea/area), mostSide/side)

	// Text is best at its own size, where its letters repeat exactly.
	hasText := drawn.HasText(m, b.Jobs)
	first := largest
	if !hasText {
		first = min(largest, max(usualSide/side, math.Sqrt(usualArea/area)))
	}
	try := func(scale float64) File { return b.at(m, Scaled(m.Size(), scale), hasText) }

	best := try(first)
	step := sizeStep
	if first == largest {
		step = 1 / sizeStep
	}
	for scale := first; ctx.Err() == nil; {
		scale = min(scale*step, largest)
		next := try(scale)
		switch {
		case next.loss < worthwhile*best.loss:
			best = next
		case best.Bytes != nil:
			return best, nil
		case scale*side < 1:
			return nothing, errNoRoom
		default:
			step = 1 / sizeStep
		}
		if scale == largest && best.Bytes != nil {
			return best, nil
		}
	}
	return nothing, ctx.Err()
}

// AtItsSize is [Budget.Picture] for a picture that must keep its size.
func (b Budget) AtItsSize(m *imgio.Image) (File, error) {
	if exact, fits := b.Exactly(m); fits {
		return exact, nil
	}
	best := b.at(m, m.Size(), true)
	if best.Bytes == nil {
		return nothing, errNoRoom
	}
	return best, nil
}

// Scaled returns a size times a scale, and at least one pixel.
func Scaled(size image.Point, scale float64) image.Point {
	scaled := func(side int) int { return max(int(math.Round(float64(side)*scale)), 1) }
	return image.Pt(scaled(size.X), scaled(size.Y))
}

// at returns the best file of one size, or nothing.
func (b Budget) at(m *imgio.Image, size image.Point, hasText bool) File {
	small := m
	if size != m.Size() {
		small = resample.To(m, size, b.Jobs).WithMeta(m.Meta)
	}
	ways := []func(*imgio.Image) (File, bool){b.asJPEG}
	if hasText {
		ways = append(ways, b.inFewColours)
	}

	best := nothing
	for _, store := range ways {
		file, fits := store(small)
		if !fits {
			continue
		}
		file.loss = b.lossOf(file, m)
		if file.loss < best.loss {
			best = file
		}
	}
	return best
}

// lossOf enlarges windows from all over a file to the picture's own size, and compares them.
func (b Budget) lossOf(file File, m *imgio.Image) float64 {
	const windowsAlong, windowSide = 14, 40
	stored, err := imgio.Decode(bytes.NewReader(file.Bytes), &imgio.DecodeOptions{Jobs: b.Jobs})
	if err != nil {
		return math.Inf(1)
	}
	stored, _ = stored.Convert(m.Layout)
	window := image.Pt(min(windowSide, m.Width), min(windowSide, m.Height))
	inStored := func(start, length, whole, storedWhole int) resample.Span {
		scale := float64(storedWhole) / float64(whole)
		return resample.Span{Start: scale * float64(start), End: scale * float64(start+length)}
	}

	var sum, count float64
	for i := range windowsAlong * windowsAlong {
		// The golden ratio spreads the windows evenly, and out of step with any lines of text.
		_, across := math.Modf(float64(i) * math.Phi)
		down := (float64(i) + 0.5) / (windowsAlong * windowsAlong)
		x, y := int(across*float64(m.Width-window.X)), int(down*float64(m.Height-window.Y))

		columns, rows := inStored(x, window.X, m.Width, stored.Width), inStored(y, window.Y, m.Height, stored.Height)
		seen := resample.Lanczos.Part(stored, columns, rows, window, 1)
		for row := range window.Y {
			original := m.Row(y + row)[x*m.PixelSize():]
			for k, sample := range seen.Row(row) {
				difference := float64(sample) - float64(original[k])
				sum += difference * difference
			}
		}
		count += float64(len(seen.Pix()))
	}
	return sum / count
}
