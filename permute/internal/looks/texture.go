// Package looks judges a picture that nothing else vouches for: whether it is noise, a
// patchwork of tiles, or a picture.
package looks

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

const tileSide = permute.TileSide

// A Texture tells a picture from noise and from a patchwork of tiles. Its
// ratios are the mean difference between neighbouring pixels, over that between
// any two pixels. In noise a ratio is 1; in a picture it is far from 1.
type Texture struct {
	inner float64 // for neighbours inside one 16×16 tile
	seams float64 // for neighbours on either side of a tile's edge
	tiles float64 // for the centres of neighbouring tiles
	slack float64 // how far from 1 noise may stray, which is more in a small image
}

// measureTexture samples the first frame. An image too plain or too small to
// judge gets the zero texture, which is a picture's.
func measureTexture(m *imgio.Image) Texture {
	const samples, leastPixels = 20_000, 64
	pixels := m.Width * m.Height

	var far, inner, seams mean
	rng := rand.New(rand.NewPCG(0, 0))
	for i := range samples {
		at := image.Pt(rng.IntN(m.Width), rng.IntN(m.Height))
		anywhere := rng.IntN(pixels)
		far.add(difference(m, at, image.Pt(anywhere%m.Width, anywhere/m.Width)))

		// Samples look right and down in turn. Few would fall on a seam by chance,
		// so half of them are first moved to the edge of their tile.
		step := image.Pt(1, 0)
		if i%2 == 1 {
			step = image.Pt(0, 1)
		}
		if i%4 < 2 {
			at = lastInTile(at, step)
		}
		neighbour := at.Add(step)
		switch {
		case neighbour.X >= m.Width || neighbour.Y >= m.Height:
		case at == lastInTile(at, step):
			seams.add(difference(m, at, neighbour))
		default:
			inner.add(difference(m, at, neighbour))
		}
	}
	if far.sum == 0 || pixels < leastPixels {
		return Texture{}
	}
	if seams.count == 0 { // the image is a single tile
		seams = inner
	}
	return Texture{
		inner: inner.value() / far.value(),
		seams: seams.value() / far.value(),
		tiles: betweenTiles(m) / far.value(),
		slack: max(0.15, 4/math.Sqrt(float64(pixels))),
	}
}

// betweenTiles returns the mean difference between the centres of tiles that lie
// side by side or one above the other. It is NaN for an image of one tile.
func betweenTiles(m *imgio.Image) float64 {
	var centres mean
	for y := min(tileSide, m.Height) / 2; y < m.Height; y += tileSide {
		for x := min(tileSide, m.Width) / 2; x < m.Width; x += tileSide {
			if x+tileSide < m.Width {
				centres.add(difference(m, image.Pt(x, y), image.Pt(x+tileSide, y)))
			}
			if y+tileSide < m.Height {
				centres.add(difference(m, image.Pt(x, y), image.Pt(x, y+tileSide)))
			}
		}
	}
	return centres.value()
}

// lastInTile moves a pixel right or down, as step says, to the edge of its tile.
func lastInTile(at, step image.Point) image.Point {
	if step.X > 0 {
		at.X += tileSide - 1 - at.X%tileSide
	} else {
		at.Y += tileSide - 1 - at.Y%tileSide
	}
	return at
}

// difference sums, over the channels, how far two pixels differ in their high bytes.
func difference(m *imgio.Image, a, b image.Point) float64 {
	size := m.PixelSize()
	first := m.Pix()[(a.Y*m.Width+a.X)*size:]
	second := m.Pix()[(b.Y*m.Width+b.X)*size:]

	if m.Color == imgio.Paletted {
		p, q := m.Palette[first[0]], m.Palette[second[0]]
		return apart(p.R, q.R) + apart(p.G, q.G) + apart(p.B, q.B) + apart(p.A, q.A)
	}

	var sum float64
	sampleSize := size / m.Color.Channels()
	for i := 0; i < size; i += sampleSize {
		sum += apart(first[i], second[i])
	}
	return sum
}

func apart[Sample uint8 | uint16](a, b Sample) float64 { return float64(max(a, b) - min(a, b)) }

// A mean is an average that is being added up.
type mean struct{ sum, count float64 }

func (m *mean) add(v float64) {
	m.sum += v
	m.count++
}

func (m *mean) value() float64 { return m.sum / m.count }

// IsNoise reports whether neighbours differ as much as any two pixels do.
func (t Texture) IsNoise() bool { return math.Abs(1-t.inner) < t.slack }

// IsPatchwork reports whether the tiles are pieces of a picture that do not meet.
// Sharp seams alone do not show that, since shrinking leaves them in a picture
// that was restored rightly.
func (t Texture) IsPatchwork() bool {
	sharpSeams := t.seams > 0.6 && t.seams > 1.25*t.inner
	return sharpSeams && t.tiles > 0.75
}

// IsScrambled reports whether the image is noise or a patchwork.
func (t Texture) IsScrambled() bool { return t.IsNoise() || t.IsPatchwork() }

// IsBlurredNoise reports whether only pixels that lie close together are alike.
func (t Texture) IsBlurredNoise() bool {
	return t.inner < 1-t.slack && t.tiles > 0.85
}

// order is near 0 for noise and for a patchwork, and higher for a picture.
func (t Texture) order() float64 {
	inner := math.Abs(1 - t.inner)
	seams := math.Abs(1 - t.seams)

	// The second term ranks a patchwork above noise.
	return min(inner, seams) + inner/10
}

// Of returns the texture of a region which looks scrambled, if there is one, and
// otherwise that of the largest. With no regions it is the whole picture's.
func Of(m *imgio.Image, list rects.List) Texture {
	// A smaller piece of a photograph too often looks like noise by itself.
	const leastPixels = 32 * 32

	if len(list) == 0 {
		return measureTexture(m)
	}
	for _, part := range list.Parts(m) {
		t := measureTexture(part)
		if part.Width*part.Height >= leastPixels && t.IsScrambled() {
			return t
		}
	}
	largest := slices.MaxFunc(list, func(a, b image.Rectangle) int { return cmp.Compare(rects.Area(a), rects.Area(b)) })
	return measureTexture(rects.CutOut(m, largest))
}

// Order adds up how much like a picture m looks over the regions, each weighed by its pixels.
func Order(m *imgio.Image, list rects.List) float64 {
	var sum float64
	for _, part := range list.Parts(m) {
		sum += measureTexture(part).order() * float64(part.Width*part.Height)
	}
	return sum
}
