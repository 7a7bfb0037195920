// This file restores a JPEG that was scrambled by dct and has lost its header.

package envelope

import (
	"context"
	"image"
	"io"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/jpeg"
	"example.com/scramble/permute"
)

// restoreBlindJPEG restores a JPEG without a header, if dct is asked for or if
// undoing it brings order into the blocks.
func (r *restorer) restoreBlindJPEG(ctx context.Context, dst io.Writer, f *jpeg.File) (Result, error) {
	_, seeded := r.key.Seed()
	asked := isDCT(r.Scheme)
	mayGuess := r.Scheme == permute.Scheme{} && r.OriginalSize == image.Point{} && seeded
	if !asked && !mayGuess {
		return Result{}, errNotDCT
	}
	placings, err := r.likelyPlacings(f)
	if err != nil {
		return Result{}, err
	}
	best, err := r.bestJPEGGuess(ctx, f, placings)
	if err != nil {
		return Result{}, err
	}
	if !best.smoother && !asked {
		return Result{}, errNotDCT
	}

	if len(r.Regions) == 0 {
		r.note("the JPEG has no header, so the result is unverified, and has lost its metadata and " +
			"orientation; used the scheme dct")
	} else {
		r.note("the JPEG has no header, so the result is unverified, and has lost its metadata; used the scheme dct")
	}
	if !best.smoother {
		r.note("the result still looks like noise: the seed is probably wrong, or the JPEG was compressed again")
		r.hintAtRegions()
	} else if best.tied && best.regions.orientation != upright {
		r.note("the JPEG has lost its orientation, and the regions fit more than one, so the result may be turned")
	}

	_, err = r.writeJPEG(dst, nil, best.plain, best.regions.visibleSegments(f))
	result := r.jpegResult(describeJPEG(f, best.regions), false)
	result.LooksScrambled = !best.smoother
	return result, err
}

// likelyPlacings returns where the given regions may lie in a JPEG. One that seems
// upright may have lost its orientation with its header, so then all eight are
// tried, the common ones first.
func (r *restorer) likelyPlacings(f *jpeg.File) ([]jpegRegions, error) {
	orientations := []orientation{orientationOf(f)}
	if len(r.Regions) > 0 && orientationOf(f) == upright {
		orientations = append(orientations,
			turnRight, turnLeft, turnHalf, mirrorAcross, mirrorDown, transpose, transverse)
	}
	var placings []jpegRegions
	for _, o := range orientations {
		if regions, err := placeRegions(r.Regions, f, o); err == nil {
			placings = append(placings, regions)
		}
	}
	if len(placings) == 0 {
		_, err := placeRegions(r.Regions, f, orientationOf(f))
		return nil, err
	}
	return placings, nil
}

// A jpegGuess is a JPEG restored with its regions in one place.
type jpegGuess struct {
	regions  jpegRegions
	plain    *jpeg.Coefficients
	gain     float64 // how much roughness went away
	smoother bool    // more went away than would by chance
	tied     bool    // another placing did just as well
}

// bestJPEGGuess returns the guess that brings the most order, or the first if none brings any.
func (r *restorer) bestJPEGGuess(ctx context.Context, f *jpeg.File, placings []jpegRegions) (jpegGuess, error) {
	scrambled, err := f.Coefficients(r.Jobs)
	if err != nil {
		return jpegGuess{}, imgio.JPEGError(err)
	}
	var best jpegGuess
	for i, regions := range placings {
		next, err := r.guessJPEG(ctx, f, scrambled, regions)
		switch {
		case err != nil:
			return jpegGuess{}, err
		case i == 0, next.smoother && next.gain > best.gain:
			best = next
		case next.gain == best.gain:
			best.tied = true
		}
	}
	return best, nil
}

func (r *restorer) guessJPEG(
	ctx context.Context, f *jpeg.File, scrambled *jpeg.Coefficients, regions jpegRegions,
) (jpegGuess, error) {
	planned := planArrangements(ctx, r.key, f, regions, true)
	how, err := planned()
	if err != nil {
		return jpegGuess{}, err
	}
	plain, err := scrambled.Rearranged(how, r.Jobs)
	if err != nil {
		return jpegGuess{}, err
	}

	moved := regions.grids(f)
	if len(moved) == 0 {
		moved = append(moved, allBlocks(f))
	}
	before := roughness(scrambled, moved)
	after := roughness(plain, moved)

	// Under a wrong key, the two differ by chance by about 1/√steps.
	smoother := after.sum < before.sum*max(0.5, 1-6/math.Sqrt(before.count))
	return jpegGuess{regions: regions, plain: plain, gain: before.sum - after.sum, smoother: smoother}, nil
}

// roughness adds up the steps between the means of neighbouring blocks, in and just
// around some areas. Each area has a rectangle of blocks for each component.
func roughness(c *jpeg.Coefficients, areas [][]image.Rectangle) mean {
	var steps mean
	step := func(a, b int16) { steps.add(math.Abs(float64(a) - float64(b))) }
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
	return steps
}
