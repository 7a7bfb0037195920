// This file and region_*.go scramble only some rectangles of a picture.

package envelope

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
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
