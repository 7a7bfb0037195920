package envelope

import (
	"cmp"
	"context"
	"io"
	"slices"

	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/seal"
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

	c, err := opts.begin(Scrambling, key)
	if err != nil {
		return Result{}, err
	}
	c.SourceFormat, src, err = mode.Sniff(src)
	if err != nil {
		return Result{}, err
	}
	return scramble(ctx, c, modeOf(c.Scheme), dst, src)
}

// Seal encrypts any file with age, under the key's seed as the passphrase, and
// writes the result as the pixels of an image of noise. [Decrypt] gives back the
// same bytes, and the extension, which may be empty.
//
// Do not use the same seed with [Encrypt]: a scrambled file lets a seed be
// guessed far faster than age does.
func Seal(dst io.Writer, src io.Reader, extension string, key permute.Key, opts *Options) (Result, error) {
	c, err := opts.begin(Sealing, key)
	if err != nil {
		return Result{}, err
	}
	c.SourceExtension = extension
	result, err := scramble(context.Background(), c, &seal.Mode, dst, src)
	result.Extension = seal.Extension(extension)
	return result, err
}

func scramble(ctx context.Context, c *mode.Call, m *mode.Mode, dst io.Writer, src io.Reader) (Result, error) {
	if c.Format == "" && slices.Contains(m.Writes, c.SourceFormat) {
		c.Format = c.SourceFormat
	}
	c.Format = cmp.Or(c.Format, m.Writes[0])
	ignoreQuality(c)

	h, err := m.Scramble(ctx, c, dst, src)
	if err != nil {
		return Result{}, err
	}
	return resultOf(c, h, string(c.Format)), nil
}

// ignoreQuality is for a call whose format is settled.
func ignoreQuality(c *mode.Call) {
	if !c.Format.Lossy() {
		c.Ignore("the output is no JPEG", OptionQuality)
	}
}
