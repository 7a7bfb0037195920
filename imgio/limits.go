package imgio

import (
	"cmp"
	"fmt"
	"math"
)

// DefaultMaxPixels is the limit on an image's pixels, over all its frames,
// unless [DecodeOptions] sets another.
const DefaultMaxPixels = 500_000_000

const (
	maxFrames    = 100_000
	maxPixelSize = 8 // bytes, for RGBA at 16 bits

	// maxFramePixels holds whatever the caller allows: pixels are indexed by
	// int32, and their bytes by int.
	maxFramePixels = min(math.MaxInt32, math.MaxInt/maxPixelSize)
)

// admit checks a declared size before anything is allocated for it.
func (d *decoder) admit(width, height, frames int64) error {
	if width < 1 || height < 1 || frames < 1 {
		return malformed("it declares %d frames of %d×%d pixels", frames, width, height)
	}
	if frames > maxFrames {
		return unsupported("an animation of more than %d frames", maxFrames)
	}
	limit := min(cmp.Or(d.MaxPixels, DefaultMaxPixels), maxFramePixels*frames)
	if width > limit/frames/height { // the product of the three could overflow
		size := fmt.Sprintf("%d×%d", width, height)
		if frames > 1 {
			size = fmt.Sprintf("%d frames of %s", frames, size)
		}
		return errorOfKind(ErrTooLarge, "the image is %s, over the limit of %d pixels", size, limit)
	}
	return d.checkCredible(width, height)
}

// checkCredible refuses a huge image in a tiny file, which some formats allow,
// unless the caller has raised the limit.
func (d *decoder) checkCredible(width, height int64) error {
	const (
		hugeImage        = 100_000_000 // pixels
		maxPixelsPerByte = 4096
	)
	if d.MaxPixels > DefaultMaxPixels {
		return nil
	}
	pixels := width * height
	fileSize := d.file.Size()
	if pixels > hugeImage && pixels/maxPixelsPerByte > fileSize {
		return errorOfKind(ErrTooLarge, "the file has only %d bytes and declares %d×%d pixels", fileSize, width, height)
	}
	return nil
}
