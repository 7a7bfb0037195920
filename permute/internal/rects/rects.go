// Package rects has the rectangles of a picture that are hidden apart from the rest.
package rects

import (
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// ErrUnusable is wrapped by the error for a region that does not suit the picture or the mode.
var ErrUnusable = errors.New("cannot use the region")

var regionSyntax = regexp.MustCompile(`^\s*(-?\d+)\s*,\s*(-?\d+)\s*,\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

// Parse reads a rectangle written as "X,Y,WxH": its left and top edges, which
// may be negative, and its width and height, all in pixels.
func Parse(text string) (image.Rectangle, error) {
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

// Most bounds the work that one call can ask for, since each region may be
// as large as the picture.
const Most = 256

// A List holds the rectangles to scramble, in order. An empty list stands
// for the whole picture.
type List []image.Rectangle

// Format writes a rectangle as [Parse] reads it.
func Format(r image.Rectangle) string {
	return fmt.Sprintf("%d,%d,%dx%d", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// String returns the list as a header has it.
func (list List) String() string {
	var texts []string
	for _, r := range list {
		texts = append(texts, Format(r))
	}
	return strings.Join(texts, ";")
}

// Clip returns the part of each region that lies in a picture.
func Clip(given []image.Rectangle, size image.Point) (List, error) {
	if len(given) > Most {
		return nil, fmt.Errorf("%w: %d were given, and a picture may have %d at most",
			ErrUnusable, len(given), Most)
	}
	var list List
	for _, r := range given {
		if r.Empty() {
			return nil, fmt.Errorf("%w %s: it is empty", ErrUnusable, Format(r))
		}
		inside := r.Intersect(image.Rectangle{Max: size})
		if inside.Empty() {
			return nil, fmt.Errorf("%w %s: it lies wholly outside the %d×%d picture",
				ErrUnusable, Format(r), size.X, size.Y)
		}
		list = append(list, inside)
	}
	return list, nil
}

// Within reports whether every region lies wholly in a picture.
func (list List) Within(size image.Point) bool {
	outside := func(r image.Rectangle) bool { return !r.In(image.Rectangle{Max: size}) }
	return !slices.ContainsFunc(list, outside)
}

// Area returns the number of pixels, or of blocks, in a rectangle.
func Area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Key returns the key of the region at a place in the list. With one key for
// all, xor would undo itself where two regions are equal.
func Key(key permute.Key, place int) permute.Key { return key.Child("region", place) }

// GrownToBlocks returns the whole blocks that a region touches, if the picture was stored in a
// lossy format. What a block holds rings through all of it, and a code can be read from that.
func GrownToBlocks(r image.Rectangle, m *imgio.Image) image.Rectangle {
	if m.Block.Empty() {
		return r
	}
	// beyond returns how far a position lies after the grid's last line, from 0.
	side := m.Block.Size()
	beyond := func(p image.Point) image.Point { return p.Sub(m.Block.Min).Mod(image.Rectangle{Max: side}) }
	last := r.Max.Sub(image.Pt(1, 1))
	grown := image.Rectangle{Min: r.Min.Sub(beyond(r.Min)), Max: last.Sub(beyond(last)).Add(side)}
	return grown.Intersect(m.Bounds())
}
