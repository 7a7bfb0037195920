package study

import (
	"fmt"
	"image"

	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// fit is [permute.Key.Fit] for each region, or with none for a picture of the given
// size. A header has one scheme, so the regions must agree on it.
func fit(list rects.List, key permute.Key, scheme permute.Scheme, size image.Point) (permute.Scheme, error) {
	if len(list) == 0 {
		return key.Fit(scheme, size.X, size.Y)
	}
	var agreed permute.Scheme
	for place, r := range list {
		fitted, err := key.Fit(scheme, r.Dx(), r.Dy())
		if err != nil {
			return permute.Scheme{}, fmt.Errorf("%w %s as an image of its own: %w", rects.ErrUnusable, rects.Format(r), err)
		}
		if place > 0 && fitted != agreed {
			return permute.Scheme{}, fmt.Errorf("%w %s: the tours fit it by the scheme %v, and the first region "+
				"by %v; name one scheme for all", rects.ErrUnusable, rects.Format(r), fitted, agreed)
		}
		agreed = fitted
	}
	return agreed, nil
}

// checkOnJPEGGrid refuses a region whose tiles would straddle JPEG's blocks, where
// each would be stained by its neighbours. The region is not grown in silence,
// because a file without its header could not tell whether it had been.
func checkOnJPEGGrid(list rects.List, size image.Point) error {
	down := func(n int) int { return n - n%permute.TileSide }
	up := func(n int) int { return down(n + permute.TileSide - 1) }
	for _, r := range list {
		grown := image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
		grown = grown.Intersect(image.Rectangle{Max: size})
		if grown != r {
			return fmt.Errorf("%w %s: in a JPEG, tiles must keep to its 16×16 grid, or they come back stained; "+
				"use %s, or write a PNG", rects.ErrUnusable, rects.Format(r), rects.Format(grown))
		}
	}
	return nil
}
