// Frozen: this file defines how "dct" in docs/format.md moves a JPEG's blocks.

package dct

import (
	"context"
	"image"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
)

// dcBit is the bit of a word of signs that belongs to the DC coefficient.
const dcBit = 1

// allBlocks returns each component's grid of blocks.
func allBlocks(f picture) []image.Rectangle { return f.Grids(image.Rect(0, 0, f.Width, f.Height)) }

// planArrangements begins to derive how each component's grid of blocks is
// scrambled, or restored, and returns a function that waits for the result. The
// caller can decode the file meanwhile.
func planArrangements(
	ctx context.Context, key permute.Key, f picture, regions regionSet, restoring bool,
) func() ([]jpeg.Arrangement, error) {
	components := len(allBlocks(f))
	arrangements := make([]jpeg.Arrangement, components)
	var planning errgroup.Group
	for component := range components {
		planning.Go(func() error {
			a, err := regions.scrambling(ctx, key, f, component)
			if restoring {
				a = undoing(a)
			}
			arrangements[component] = a
			return err
		})
	}
	return func() ([]jpeg.Arrangement, error) {
		err := planning.Wait()
		return arrangements, err
	}
}

// scrambling returns the arrangement that scrambles one grid of blocks.
//
// The blocks move as the default scheme would move the pixels of an image of the
// grid's size. Left in place, they would show the picture's outline in how much
// detail each has. The means are moved in that way twice, which parts each from
// its block's detail. Last, the key changes the sign of half of all coefficients.
func scrambling(ctx context.Context, key permute.Key, grid image.Point) (jpeg.Arrangement, error) {
	plan, err := permute.NewPlan(key, permute.Scheme{}, grid.X, grid.Y)
	if err != nil {
		return jpeg.Arrangement{}, err
	}
	if err := plan.Prepare(ctx); err != nil {
		return jpeg.Arrangement{}, err
	}
	details, err := plan.Indexes()
	if err != nil {
		return jpeg.Arrangement{}, err
	}
	means := make([]int32, len(details))
	for place, source := range details {
		means[place] = details[source]
	}
	signs := make([]uint64, len(details))
	words := rand.NewChaCha8(key.Subkey("signs"))
	for place := range signs {
		signs[place] = words.Uint64()
	}
	return jpeg.Arrangement{DC: means, AC: details, Signs: signs}, nil
}

// undoing returns the inverse of an arrangement that uses every block once.
func undoing(a jpeg.Arrangement) jpeg.Arrangement {
	blocks := len(a.Signs)
	undo := jpeg.Arrangement{DC: make([]int32, blocks), AC: make([]int32, blocks), Signs: make([]uint64, blocks)}
	for place, signs := range a.Signs {
		undo.DC[a.DC[place]] = int32(place)
		undo.AC[a.AC[place]] = int32(place)
		undo.Signs[a.DC[place]] |= signs & dcBit
		undo.Signs[a.AC[place]] |= signs &^ dcBit
	}
	return undo
}
