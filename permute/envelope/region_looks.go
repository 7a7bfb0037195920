// This file keeps a picture with regions looking as it should, and judges how they look.

package envelope

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// colourChunks are the metadata that tell a viewer which colours the samples mean.
var colourChunks = []string{"iCCP", "sRGB", "gAMA", "cHRM", "cICP", "cLLI", "mDCV"}

// visibleMetadata returns what a scrambled file shows of the original's metadata.
// Around regions the picture should keep its colours. All else stays hidden, since
// a thumbnail or a caption may give away what a region held.
func (o Options) visibleMetadata(meta imgio.Metadata) imgio.Metadata {
	if len(o.Regions) == 0 {
		return nil
	}
	staysHidden := func(c imgio.Chunk) bool { return !slices.Contains(colourChunks, c.Type) }
	return slices.DeleteFunc(slices.Clone(meta), staysHidden)
}

// checkOnJPEGGrid refuses a region whose tiles would straddle JPEG's blocks, where
// each would be stained by its neighbours. The region is not grown in silence,
// because a file without its header could not tell whether it had been.
func (list regionList) checkOnJPEGGrid(size image.Point) error {
	down := func(n int) int { return n - n%tileSide }
	up := func(n int) int { return down(n + tileSide - 1) }
	for _, r := range list {
		grown := image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
		grown = grown.Intersect(image.Rectangle{Max: size})
		if grown != r {
			return fmt.Errorf("%w %s: in a JPEG, tiles must keep to its 16×16 grid, or they come back stained; "+
				"use %s, or write a PNG", ErrRegion, formatRegion(r), formatRegion(grown))
		}
	}
	return nil
}

// parts yields a copy of each region of m, or with no regions m itself.
func (list regionList) parts(m *imgio.Image) iter.Seq2[int, *imgio.Image] {
	return func(yield func(int, *imgio.Image) bool) {
		if len(list) == 0 {
			yield(0, m)
		}
		for place, r := range list {
			if !yield(place, cutOut(m, r)) {
				return
			}
		}
	}
}

// texture returns that of a region which looks scrambled, if there is one, and
// otherwise that of the largest. With no regions it is the whole picture's.
func (list regionList) texture(m *imgio.Image) texture {
	// A smaller piece of a photograph too often looks like noise by itself.
	const leastPixels = 32 * 32

	if len(list) == 0 {
		return measureTexture(m)
	}
	for _, part := range list.parts(m) {
		t := measureTexture(part)
		if part.Width*part.Height >= leastPixels && t.isScrambled() {
			return t
		}
	}
	largest := slices.MaxFunc(list, func(a, b image.Rectangle) int { return cmp.Compare(area(a), area(b)) })
	return measureTexture(cutOut(m, largest))
}

// order adds up [texture.order] over the regions, each weighed by its pixels.
func (list regionList) order(m *imgio.Image) float64 {
	var sum float64
	for _, part := range list.parts(m) {
		sum += measureTexture(part).order() * float64(part.Width*part.Height)
	}
	return sum
}

// wasCut is the function of that name for a picture that may have regions. Those
// have too few seams to go by, so a change of shape has to tell.
func (list regionList) wasCut(m *imgio.Image, original image.Point) bool {
	if len(list) == 0 {
		return wasCut(m, original)
	}
	// Scaling may round each side by a pixel.
	skew := float64(m.Width)*float64(original.Y) - float64(m.Height)*float64(original.X)
	return math.Abs(skew) > float64(original.X)+float64(original.Y)
}

// mendSeams is the function of that name for each region, or with none for all of m.
func (list regionList) mendSeams(m *imgio.Image, scheme permute.Scheme, arrived image.Point) {
	if len(list) == 0 {
		mendSeams(m, scheme, arrived)
	}
	if arrived.X >= m.Width && arrived.Y >= m.Height {
		return
	}
	for _, r := range list {
		part := cutOut(m, r)
		mendSeams(part, scheme, image.Point{}) // any smaller size says that it was shrunk
		paste(m, part, r)
	}
}
