package codec

import (
	"cmp"
	"fmt"
	"math"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// The limits on a file.
const (
	DefaultMaxPixels = 500_000_000 // over all frames, unless DecodeOptions sets another
	MaxFrames        = 100_000

	// maxFramePixels holds whatever the caller allows: pixels are indexed by
	// int32, and their bytes by int.
	maxFramePixels = min(math.MaxInt32, math.MaxInt/raster.MaxPixelSize)
)

// The errors for a file that passes a fixed limit.
var (
	ErrFrameCount   = Unsupported("an animation of more than %d frames", MaxFrames)
	ErrMetadataSize = Unsupported("more than %d MiB of metadata", meta.MaxSize>>20)
)

// Admit checks a declared size before anything is allocated for it.
func (d *Decoder) Admit(width, height, frames int64) error {
	if width < 1 || height < 1 || frames < 1 {
		return Malformed("it declares %d frames of %d×%d pixels", frames, width, height)
	}
	if frames > MaxFrames {
		return ErrFrameCount
	}
	limit := min(cmp.Or(d.MaxPixels, DefaultMaxPixels), maxFramePixels*frames)
	if width > limit/frames/height { // the product of the three could overflow
		size := fmt.Sprintf("%d×%d", width, height)
		if frames > 1 {
			size = fmt.Sprintf("%d frames of %s", frames, size)
		}
		return fault.New(ErrTooLarge, "the image is %s, over the limit of %d pixels", size, limit)
	}
	return d.checkCredible(width, height)
}

// MaxDeflateRatio is the most bytes that one byte of deflate stands for: a match
// of 258 bytes in two bits.
const MaxDeflateRatio = 1032

// checkCredible refuses a huge image in a tiny file, unless the caller has raised
// the limit. GIF and WebP allow one, as do BMP's run lengths and TIFF's fax codes.
//
// The bound is the densest that a PNG can be, deflated at one bit a pixel. Nothing
// that Encode writes is denser, so none of its files is refused.
func (d *Decoder) checkCredible(width, height int64) error {
	const (
		hugeImage        = 100_000_000 // pixels
		maxPixelsPerByte = 8 * MaxDeflateRatio
	)
	if d.MaxPixels > DefaultMaxPixels {
		return nil
	}
	pixels := width * height
	fileSize := d.File.Size()
	if pixels > hugeImage && pixels/maxPixelsPerByte > fileSize {
		size := fmt.Sprintf("%d×%d", width, height)
		return fault.New(ErrTooLarge, "the file has only %d bytes and declares %s pixels", fileSize, size)
	}
	return nil
}

// MaxLZWRatio is more than the bytes that any byte of LZW stands for.
const MaxLZWRatio = 4096
