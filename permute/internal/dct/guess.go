// This file restores a JPEG that was scrambled by dct and has lost its header.

package dct

import (
	"context"
	"fmt"
	"image"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
)

// restoreBlind restores a JPEG without a header, if dct is asked for or if
// undoing it brings order into the blocks.
func restoreBlind(ctx context.Context, c *mode.Call, file *mode.File) (mode.Restored, error) {
	_, seeded := c.Key.Seed()
	asked := c.Scheme != permute.Scheme{}
	switch {
	case asked && file.Format != imgio.JPEG:
		return mode.Restored{}, fmt.Errorf("%w, and this file is none; get the JPEG as it was written", ErrNotJPEG)
	case asked:
	case file.Format != imgio.JPEG, c.OriginalSize != image.Point{}, !seeded:
		return mode.Restored{}, mode.ErrOtherMode
	}
	f, err := pictureIn(file)
	if err != nil {
		return mode.Restored{}, err
	}
	placings, err := likelyPlacings(c, f)
	if err != nil {
		return mode.Restored{}, err
	}
	best, err := bestGuess(ctx, c, f, placings)
	if err != nil {
		return mode.Restored{}, err
	}
	if !best.smoother && !asked {
		return mode.Restored{}, mode.ErrOtherMode
	}

	lost := "its metadata"
	if len(c.Regions) == 0 {
		lost += " and orientation"
	}
	c.Note(mode.NoteUnverified, "the JPEG has no header, so the result is unverified, and has lost %s; "+
		"used the scheme dct", lost)
	if !best.smoother {
		c.Note(mode.NoteUnverified, "the result still looks like noise: "+
			"the seed is probably wrong, or the JPEG was compressed again")
		c.HintAtRegions()
	} else if best.tied && best.regions.orientation != upright {
		c.Note(mode.NoteUnverified, "the JPEG has lost its orientation, and the regions fit more than one, "+
			"so the result may be turned")
	}

	restored := asJPEG(c, describe(f, best.regions), encode(c, best.plain, best.regions.visibleSegments(f)))
	restored.LooksScrambled = !best.smoother
	return restored, nil
}

// likelyPlacings returns where the given regions may lie in a JPEG. One that seems
// upright may have lost its orientation with its header, so then all eight are
// tried, the common ones first.
func likelyPlacings(c *mode.Call, f picture) ([]regionSet, error) {
	orientations := []orientation{orientationOf(f)}
	if len(c.Regions) > 0 && orientationOf(f) == upright {
		orientations = append(orientations,
			turnRight, turnLeft, turnHalf, mirrorAcross, mirrorDown, transpose, transverse)
	}
	var placings []regionSet
	for _, o := range orientations {
		if regions, err := placeRegions(c.Regions, f, o); err == nil {
			placings = append(placings, regions)
		}
	}
	if len(placings) == 0 {
		_, err := placeRegions(c.Regions, f, orientationOf(f))
		return nil, err
	}
	return placings, nil
}

// A guess is a JPEG restored with its regions in one place.
type guess struct {
	regions  regionSet
	plain    *jpeg.Coefficients
	gain     float64 // how much roughness went away
	smoother bool    // more went away than would by chance
	tied     bool    // another placing did just as well
}

// bestGuess returns the guess that brings the most order, or the first if none brings any.
func bestGuess(ctx context.Context, c *mode.Call, f picture, placings []regionSet) (guess, error) {
	scrambled, err := f.Coefficients(c.Jobs)
	if err != nil {
		return guess{}, err
	}
	var best guess
	for i, regions := range placings {
		next, err := guessAt(ctx, c, f, scrambled, regions)
		switch {
		case err != nil:
			return guess{}, err
		case i == 0, next.smoother && next.gain > best.gain:
			best = next
		case next.gain == best.gain:
			best.tied = true
		}
	}
	return best, nil
}

func guessAt(
	ctx context.Context, c *mode.Call, f picture, scrambled *jpeg.Coefficients, regions regionSet,
) (guess, error) {
	planned := planArrangements(ctx, c.Key, f, regions, true)
	how, err := planned()
	if err != nil {
		return guess{}, err
	}
	plain, err := scrambled.Rearranged(how, c.Jobs)
	if err != nil {
		return guess{}, err
	}

	moved := regions.grids(f)
	if len(moved) == 0 {
		moved = append(moved, allBlocks(f))
	}
	before, steps := roughness(scrambled, moved)
	after, _ := roughness(plain, moved)

	// Under a wrong key, the two differ by chance by about 1/√steps.
	smoother := after < before*max(0.5, 1-6/math.Sqrt(steps))
	return guess{regions: regions, plain: plain, gain: before - after, smoother: smoother}, nil
}

// roughness adds up the steps between the means of neighbouring blocks, in and just
// around some areas. Each area has a rectangle of blocks for each component.
func roughness(c *jpeg.Coefficients, areas [][]image.Rectangle) (sum, steps float64) {
	step := func(a, b int16) {
		sum += math.Abs(float64(a) - float64(b))
		steps++
	}
	for _, grids := range areas {
		for component, plane := range c.Planes {
			around := grids[component].Inset(-1).Intersect(image.Rect(0, 0, plane.Columns, plane.Rows))
			for y := around.Min.Y; y < around.Max.Y; y++ {
				for x := around.Min.X; x < around.Max.X; x++ {
					i := y*plane.Columns + x
					if x > around.Min.X {
						step(plane.DC[i], plane.DC[i-1])
					}
					if y > around.Min.Y {
						step(plane.DC[i], plane.DC[i-plane.Columns])
					}
				}
			}
		}
	}
	return sum, steps
}
