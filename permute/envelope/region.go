// This file and region_*.go scramble only some rectangles of a picture.

package envelope

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/scramble/permute"
)

var regionSyntax = regexp.MustCompile(`^\s*(-?\d+)\s*,\s*(-?\d+)\s*,\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

// ParseRegion reads a rectangle written as "X,Y,WxH": its left and top edges, which
// may be negative, and its width and height, all in pixels.
func ParseRegion(text string) (image.Rectangle, error) {
	match := regionSyntax.FindStringSubmatch(text)
	if match == nil {
		return image.Rectangle{}, fmt.Errorf("%.40q is no region: write X,Y,WxH in whole pixels "+
			"from the top left corner, as in 120,40,200x160", text)
	}
	var numbers []int
	for _, digits := range match[1:] {
		n, err := strconv.ParseInt(digits, 10, 32)
		if err != nil {
			return image.Rectangle{}, regionTooLarge(text)
		}
		numbers = append(numbers, int(n))
	}
	corner := image.Pt(numbers[0], numbers[1])
	size := image.Pt(numbers[2], numbers[3])
	if size.X == 0 || size.Y == 0 {
		return image.Rectangle{}, fmt.Errorf("the region %.40q is empty: its width and height must be 1 or more", text)
	}
	if corner.X > math.MaxInt32-size.X || corner.Y > math.MaxInt32-size.Y {
		return image.Rectangle{}, regionTooLarge(text)
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, nil
}

func regionTooLarge(text string) error {
	return fmt.Errorf("the region %.40q has a number too large for any picture", text)
}

// maxRegions bounds the work that one call can ask for, since each region may be
// as large as the picture.
const maxRegions = 256

// A regionList holds the rectangles to scramble, in order. An empty list stands
// for the whole picture.
type regionList []image.Rectangle

func formatRegion(r image.Rectangle) string {
	return fmt.Sprintf("%d,%d,%dx%d", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// String returns the list as a header has it.
func (list regionList) String() string {
	var texts []string
	for _, r := range list {
		texts = append(texts, formatRegion(r))
	}
	return strings.Join(texts, ";")
}

// clipRegions returns the part of each region that lies in a picture.
func clipRegions(given []image.Rectangle, size image.Point) (regionList, error) {
	if len(given) > maxRegions {
		return nil, fmt.Errorf("%w: %d were given, and a picture may have %d at most",
			ErrRegion, len(given), maxRegions)
	}
	var list regionList
	for _, r := range given {
		if r.Empty() {
			return nil, fmt.Errorf("%w %s: it is empty", ErrRegion, formatRegion(r))
		}
		inside := r.Intersect(image.Rectangle{Max: size})
		if inside.Empty() {
			return nil, fmt.Errorf("%w %s: it lies wholly outside the %d×%d picture",
				ErrRegion, formatRegion(r), size.X, size.Y)
		}
		list = append(list, inside)
	}
	return list, nil
}

// within reports whether every region lies wholly in a picture.
func (list regionList) within(size image.Point) bool {
	outside := func(r image.Rectangle) bool { return !r.In(image.Rectangle{Max: size}) }
	return !slices.ContainsFunc(list, outside)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// regionKey returns the key of the region at a place in the list. With one key for
// all, xor would undo itself where two regions are equal.
func regionKey(key permute.Key, place int) permute.Key { return key.Child("region", place) }

// noteOtherRegions says so if regions were given that are not the header's. The
// size is that of the upright picture.
func (r *restorer) noteOtherRegions(h Header, size image.Point) {
	given, err := clipRegions(r.Regions, size)
	switch {
	case len(r.Regions) == 0:
	case h.Regions == "":
		r.note("the header says that the whole picture was scrambled, so the regions given were not used")
	case err != nil || given.String() != h.Regions:
		r.note("used the header's regions, %s, and not those given", h.Regions)
	}
}

// hintAtRegions follows a note that a file without a header was not restored.
func (r *restorer) hintAtRegions() {
	if len(r.Regions) == 0 {
		r.note("if only parts of the picture were scrambled, pass each --region again")
		return
	}
	r.note("each --region must be the one that was scrambled, and in the same order")
}
