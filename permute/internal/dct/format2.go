// Frozen: this file reads "dct in format 2" of docs/format.md, in which whole blocks
// moved, over all of a picture or in its regions.

package dct

import (
	"context"
	"image"

	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/parallel"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/rects"
)

// orientationRecord holds the orientation in which the header's regions are meant.
// The scrambled file shows it too, but jpegtran drops EXIF and keeps the header.
const orientationRecord = "TURN"

// A Placing says where regions of the upright picture lie in a JPEG. No regions stand for
// the whole picture.
type Placing struct {
	Regions     rects.List
	Orientation jpegfile.Orientation
}

// Place clips regions to a JPEG that is seen in an orientation.
func Place(given []image.Rectangle, f jpegfile.File, o jpegfile.Orientation) (Placing, error) {
	list, err := rects.Clip(given, o.UprightSize(f))
	return Placing{Regions: list, Orientation: o}, err
}

// grids returns, for each region, its blocks in each component.
func (p Placing) grids(f jpegfile.File) [][]image.Rectangle {
	var grids [][]image.Rectangle
	for _, region := range p.Regions {
		grids = append(grids, f.Grids(p.Orientation.Stored(region, f)))
	}
	return grids
}

// placingIn returns the header's regions in a JPEG of the header's size.
func placingIn(f jpegfile.File, list rects.List, hidden header.Records) (Placing, error) {
	p := Placing{Regions: list, Orientation: jpegfile.Upright}
	if code, _ := hidden.Find(orientationRecord); len(code) == 1 {
		p.Orientation = jpegfile.Orientation(code[0])
	}
	known := jpegfile.Upright <= p.Orientation && p.Orientation <= jpegfile.TurnLeft
	if !known || !p.Regions.Within(p.Orientation.UprightSize(f)) {
		return Placing{}, header.ErrDamagedRegions
	}
	return p, nil
}

// UndoFormat2 restores a file's blocks.
func (p Placing) UndoFormat2(
	ctx context.Context, f jpegfile.File, key permute.Key, jobs int,
) (*jpeg.Coefficients, error) {
	how := make([]jpeg.Arrangement, len(f.Blocks.Planes))
	err := parallel.Try(jobs, len(how), func(component int) error {
		forwards, err := p.scrambling(ctx, key, f, component)
		how[component] = undoing(forwards)
		return err
	})
	if err != nil {
		return nil, err
	}
	return f.Blocks.Rearranged(how, jobs)
}

// scrambling returns the arrangement that scrambles one component of a JPEG: all
// of its grid, or else each region in turn.
func (p Placing) scrambling(
	ctx context.Context, key permute.Key, f jpegfile.File, component int,
) (jpeg.Arrangement, error) {
	whole := f.Grids(image.Rect(0, 0, f.Width, f.Height))[component]
	if len(p.Regions) == 0 {
		return scrambling(ctx, key.Child("dct", component), whole.Size())
	}
	all := unmoved(rects.Area(whole))
	for place, grids := range p.grids(f) {
		grid := grids[component]
		next, err := scrambling(ctx, rects.Key(key, place).Child("dct", component), grid.Size())
		if err != nil {
			return jpeg.Arrangement{}, err
		}
		compose(all, next, blocksIn(grid, whole.Dx()))
	}
	return all, nil
}

// unmoved returns the arrangement that changes nothing.
func unmoved(blocks int) jpeg.Arrangement {
	a := jpeg.Arrangement{DC: make([]int32, blocks), AC: make([]int32, blocks), Signs: make([]uint64, blocks)}
	for place := range int32(blocks) {
		a.DC[place] = place
		a.AC[place] = place
	}
	return a
}

// blocksIn returns the numbers of a rectangle's blocks, in a grid of so many columns.
func blocksIn(r image.Rectangle, columns int) []int {
	blocks := make([]int, 0, rects.Area(r))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			blocks = append(blocks, y*columns+x)
		}
	}
	return blocks
}

// compose changes all so that it also does next, afterwards, to the listed blocks.
// A change of sign travels with its coefficients, and two of them cancel.
func compose(all, next jpeg.Arrangement, blocks []int) {
	both := unmoved(len(blocks))
	for i := range blocks {
		dcFrom := blocks[next.DC[i]]
		acFrom := blocks[next.AC[i]]
		earlierSigns := all.Signs[dcFrom]&dcBit | all.Signs[acFrom]&^dcBit
		both.DC[i] = all.DC[dcFrom]
		both.AC[i] = all.AC[acFrom]
		both.Signs[i] = earlierSigns ^ next.Signs[i]
	}
	for i, place := range blocks {
		all.DC[place] = both.DC[i]
		all.AC[place] = both.AC[i]
		all.Signs[place] = both.Signs[i]
	}
}

// scrambling returns the arrangement that scrambles one grid of blocks. The means move
// twice, which parts each from its block's detail.
func scrambling(ctx context.Context, key permute.Key, grid image.Point) (jpeg.Arrangement, error) {
	details, err := orderOf(ctx, key, grid)
	if err != nil {
		return jpeg.Arrangement{}, err
	}
	means := make([]int32, len(details))
	for place, source := range details {
		means[place] = details[source]
	}
	return jpeg.Arrangement{DC: means, AC: details, Signs: wordsOf(key, "signs", len(details))}, nil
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

// dcBit is the bit of a word of signs that belongs to the DC coefficient.
const dcBit = 1
