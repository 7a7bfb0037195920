package envelope

import (
	"context"
	"io"

	"example.com/scramble/permute"
)

// Encrypt reads an image from src and writes it scrambled to dst. The same
// image, key and scheme always give the same pixels. The output format must
// hold them exactly, except that tiles and mosaic may be written as JPEG.
//
// The scheme dct takes a JPEG and writes a JPEG, from which [Decrypt] gives back
// the very same bytes. The scheme mosaic writes a slightly larger image that
// survives being shrunk and compressed: by default a JPEG of a JPEG, and otherwise a PNG.
//
// A permutation keeps the histogram and falls to a chosen-plaintext attack.
// For secrecy use [Seal].
func Encrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	ctx, stopPlanning := context.WithCancel(ctx) // in case the file proves unreadable
	defer stopPlanning()

	o := opts.orDefault()
	if isDCT(o.Scheme) {
		return o.scrambleJPEG(ctx, dst, src, key)
	}
	if isMosaic(o.Scheme) {
		return o.scrambleMosaic(ctx, dst, src, key)
	}
	return o.scramblePixels(ctx, dst, src, key)
}
