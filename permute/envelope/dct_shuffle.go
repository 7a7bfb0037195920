// Frozen: this file defines how "dct" in docs/format.md moves a JPEG's blocks.

package envelope

import (
	"context"
	"image"
	"math/rand/v2"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/scramble/imgio/jpeg"
	"example.com/scramble/permute"
)

// A blockShuffle scrambles one component's grid of blocks.
//
// The blocks move as the default scheme would move the pixels of an image of the
// grid's size. Left in place, they would show the picture's outline in how much
// detail each has. A block's mean goes its own way, so that its detail does not
// say where it belongs. Last, the key changes the sign of half of all coefficients.
type blockShuffle struct {
	details []int32 // for each place, the block whose AC coefficients come there
	means   []int32 // the same for the DC coefficient
	signs   [32]byte
}

// planShuffles begins to derive a shuffle for each grid, and returns a function
// that waits for them. The caller can decode the file meanwhile.
func planShuffles(ctx context.Context, key permute.Key, grids []image.Rectangle) func() ([]blockShuffle, error) {
	shuffles := make([]blockShuffle, len(grids))
	var planning errgroup.Group
	for component, grid := range grids {
		s := &shuffles[component]
		s.signs = key.Child("dct signs", component).Subkey("signs")
		planning.Go(func() (err error) {
			s.details, err = defaultOrder(ctx, key.Child("dct details", component), grid.Size())
			if err != nil {
				return err
			}
			s.means, err = defaultOrder(ctx, key.Child("dct means", component), grid.Size())
			return err
		})
	}
	return func() ([]blockShuffle, error) {
		err := planning.Wait()
		return shuffles, err
	}
}

// defaultOrder returns the permutation of the default scheme: out[i] = in[order[i]].
func defaultOrder(ctx context.Context, key permute.Key, size image.Point) ([]int32, error) {
	plan, err := permute.NewPlanContext(ctx, key, permute.Scheme{}, size.X, size.Y)
	if err != nil {
		return nil, err
	}
	return plan.Indexes()
}

func (s blockShuffle) apply(dst, src []jpeg.Block) {
	signs := rand.NewChaCha8(s.signs)
	for place := range dst {
		b := src[s.details[place]]
		b.DC = src[s.means[place]].DC
		dst[place] = b
	}
	// This is a loop of its own so that the one above can wait for many blocks at once.
	for place := range dst {
		changeSigns(&dst[place], signs.Uint64())
	}
}

// invert overwrites src.
func (s blockShuffle) invert(dst, src []jpeg.Block) {
	signs := rand.NewChaCha8(s.signs)
	for place := range src {
		changeSigns(&src[place], signs.Uint64())
	}
	for place, b := range src {
		dst[s.details[place]] = b
	}
	for place := range src {
		dst[s.means[place]].DC = src[place].DC
	}
}

// changeSigns changes the sign of coefficient k for each bit k that is set. It is
// its own inverse.
func changeSigns(b *jpeg.Block, word uint64) {
	b.Negate(word)

	// DC runs from -1024 to 1023, and a step between two must fit 11 bits. Its
	// complement, which is -DC - 1, stays in that range where -DC would not. A
	// value that an odd encoder has put outside it is left alone.
	if -1024 <= b.DC && b.DC <= 1023 {
		b.DC ^= -int16(word & 1)
	}
}

// shuffleAll moves the blocks of every component, each on a core of its own. move
// is [blockShuffle.apply] or [blockShuffle.invert].
func shuffleAll(
	c *jpeg.Coefficients, shuffles []blockShuffle, move func(s blockShuffle, dst, src []jpeg.Block),
) *jpeg.Coefficients {
	moved := c.Blank()
	var moving sync.WaitGroup
	for i, s := range shuffles {
		moving.Go(func() { move(s, moved.Planes[i].Blocks, c.Planes[i].Blocks) })
	}
	moving.Wait()
	return moved
}
