// Frozen: this file defines how dct scrambles the "Regions" of docs/format.md.

package dct

import (
	"bytes"
	"context"
	"image"

	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// orientationRecord holds the orientation in which the header's regions are meant.
// The scrambled file shows it too, but jpegtran drops EXIF and keeps the header.
const orientationRecord = "TURN"

// An orientation is EXIF's code for how a picture is stored (TIFF 6.0, section 8).
type orientation int

// Each is named for what must be done to the stored picture to see it upright.
const (
	upright orientation = iota + 1
	mirrorAcross
	turnHalf
	mirrorDown
	transpose
	turnRight
	transverse
	turnLeft
)

func orientationOf(f picture) orientation { return orientation(f.meta.Orientation()) }

func (o orientation) exchangesSides() bool { return o >= transpose }

// uprightSize returns the size at which a JPEG is seen.
func (o orientation) uprightSize(f picture) image.Point {
	if o.exchangesSides() {
		return image.Pt(f.Height, f.Width)
	}
	return image.Pt(f.Width, f.Height)
}

// stored returns where a JPEG stores a rectangle of its upright picture.
func (o orientation) stored(r image.Rectangle, f picture) image.Rectangle {
	if o.exchangesSides() {
		r = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	if o == mirrorAcross || o == turnHalf || o == transverse || o == turnLeft {
		r = image.Rect(f.Width-r.Max.X, r.Min.Y, f.Width-r.Min.X, r.Max.Y)
	}
	if o == mirrorDown || o == turnHalf || o == transverse || o == turnRight {
		r = image.Rect(r.Min.X, f.Height-r.Max.Y, r.Max.X, f.Height-r.Min.Y)
	}
	return r
}

// regionSet are regions of a JPEG's upright picture. The zero value stands for
// the whole picture.
type regionSet struct {
	list        rects.List
	orientation orientation
}

// placeRegions clips regions to a JPEG that is seen in an orientation.
func placeRegions(given []image.Rectangle, f picture, o orientation) (regionSet, error) {
	list, err := rects.Clip(given, o.uprightSize(f))
	return regionSet{list: list, orientation: o}, err
}

// grids returns, for each region, its blocks in each component.
func (r regionSet) grids(f picture) [][]image.Rectangle {
	var grids [][]image.Rectangle
	for _, region := range r.list {
		grids = append(grids, f.Grids(r.orientation.stored(region, f)))
	}
	return grids
}

// records returns what a reader needs, besides the list, to find the blocks again.
func (r regionSet) records() header.Records {
	if len(r.list) == 0 || r.orientation == upright {
		return nil
	}
	return header.Records{{Type: orientationRecord, Data: []byte{byte(r.orientation)}}}
}

// regionsIn returns the header's regions in a JPEG of the header's size.
func regionsIn(f picture, list rects.List, hidden header.Records) (regionSet, error) {
	r := regionSet{list: list, orientation: upright}
	if code, _ := hidden.Find(orientationRecord); len(code) == 1 {
		r.orientation = orientation(code[0])
	}
	known := upright <= r.orientation && r.orientation <= turnLeft
	if !known || !r.list.Within(r.orientation.uprightSize(f)) {
		return regionSet{}, header.ErrDamagedRegions
	}
	return r, nil
}

// visibleSegments returns what makes the picture around regions look as it did:
// the orientation, in EXIF that holds nothing else, and f's colour profile.
func (r regionSet) visibleSegments(f picture) []jpeg.Segment {
	if len(r.list) == 0 {
		return nil
	}
	return append(orientationSegment(int(r.orientation)), profileSegments(f)...)
}

func profileSegments(f picture) []jpeg.Segment {
	const markerProfile = 0xe2 // APP2 (ICC.1, annex B.4)
	var segments []jpeg.Segment
	for _, s := range f.Segments {
		if s.Marker == markerProfile && bytes.HasPrefix(s.Data, []byte("ICC_PROFILE\x00")) {
			segments = append(segments, s)
		}
	}
	return segments
}

// scrambling returns the arrangement that scrambles one component of a JPEG: all
// of its grid, or else each region in turn.
func (r regionSet) scrambling(
	ctx context.Context, key permute.Key, f picture, component int,
) (jpeg.Arrangement, error) {
	whole := allBlocks(f)[component]
	if len(r.list) == 0 {
		return scrambling(ctx, key.Child("dct", component), whole.Size())
	}
	all := unmoved(rects.Area(whole))
	for place, grids := range r.grids(f) {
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
