package envelope

import (
	"cmp"
	"context"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/seal"
)

// Encrypt reads an image from src and writes it scrambled to dst. With the zero
// scheme it picks the mode:
//
//   - A JPEG stays a JPEG, by the scheme dct, and [Decrypt] gives back the very same bytes.
//   - The pixels of any other picture are moved by the default stages, into a PNG.
//   - Regions, if any are given, are really encrypted, and the rest is left as it is.
//
// Each picture then has a key of its own, slowly derived from the seed, as it has with the
// scheme mosaic. A list of stages, such as "default", or a key of tours runs just that cipher,
// whose permutation depends on the key and the size alone. That is for study: it falls to a
// few known or chosen pictures.
//
// But for regions, the same image, key and scheme always give the same pixels. Any
// permutation shows the picture's histogram. For secrecy use [Seal].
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
	m, format := choose(c)
	c.Format = format
	if err := checkSource(c, m); err != nil {
		return Result{}, err
	}
	c.Admit = func(source *imgio.Image) error { return checkInner(c, source) }
	return scramble(ctx, c, m, dst, src)
}

// Seal encrypts any file with age, under the key's seed as the passphrase, and
// writes the result as the pixels of an image of noise. [Decrypt] gives back the
// same bytes, and the extension, which may be empty.
//
// Do not use the same seed with a list of stages: such a file lets a seed be
// guessed far faster than age does.
func Seal(dst io.Writer, src io.Reader, extension string, key permute.Key, opts *Options) (Result, error) {
	c, err := opts.begin(Sealing, key)
	if err != nil {
		return Result{}, err
	}
	c.SourceExtension = extension
	c.Format = cmp.Or(c.Format, seal.Mode.Writes[0])
	result, err := scramble(context.Background(), c, &seal.Mode, dst, src)
	result.Extension = seal.Extension(extension)
	return result, err
}

func scramble(ctx context.Context, c *mode.Call, m *mode.Mode, dst io.Writer, src io.Reader) (Result, error) {
	ignoreQuality(c)
	if m.Native == c.Format {
		c.Ignore("the JPEG keeps its own quality", OptionQuality)
	}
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

// checkSource refuses what could not be refused before the source's format was known.
func checkSource(c *mode.Call, m *mode.Mode) error {
	keepsBytes := m.Native == c.SourceFormat && c.Frame == 0
	switch {
	case modeOf(c.Scheme) == &dct.Mode && !keepsBytes:
		return ErrNotJPEG
	case c.Format.Lossy() && !keepsBytes && !c.Scheme.SurvivesJPEG():
		return tooLossy(c.Format)
	}
	return nil
}

// checkInner refuses a source that is scrambled already, if it could no longer be restored after
// this call and its undoing. The source has been decoded to pixels.
func checkInner(c *mode.Call, source *imgio.Image) error {
	// Searching for marks takes time, and most calls lose nothing.
	hasHeader := header.Find(source.Meta) != ""
	if !hasHeader && !c.Format.Lossy() {
		return nil
	}
	inner, err := HeaderOf(source)
	if err != nil {
		return nil
	}

	var harm string
	switch {
	case inner.mode().Native != "" && inner.mode().Native == c.SourceFormat:
		harm = "decoding it to pixels"
	case c.Format.Lossy() && (inner.Sealed || !inner.Scheme.SurvivesJPEG()):
		harm = "writing it as a " + c.Format.Name()
	case inner.Frames > len(source.Frames):
		harm = "taking one frame of it"
	case hasHeader && !c.Format.HoldsComment():
		harm = "losing its header in a " + c.Format.Name()
	default:
		return nil
	}
	return fault.New(ErrRuinsInner, "the file is scrambled already, and %s would ruin that", harm)
}
