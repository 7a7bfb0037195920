package envelope

import (
	"context"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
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
	return scramble(ctx, Scrambling, dst, src, "", key, opts)
}

// Seal encrypts any file with age, under the key's seed as the passphrase, and
// writes the result as the pixels of an image of noise. [Decrypt] gives back the
// same bytes, and the extension, which may be empty.
//
// Do not use the same seed with a list of stages: such a file lets a seed be
// guessed far faster than age does.
func Seal(dst io.Writer, src io.Reader, extension string, key permute.Key, opts *Options) (Result, error) {
	result, err := scramble(context.Background(), Sealing, dst, src, extension, key, opts)
	result.Extension = mode.SafeExtension(extension)
	return result, err
}

func scramble(
	ctx context.Context, action Action, dst io.Writer, src io.Reader, extension string, given permute.Key, opts *Options,
) (Result, error) {
	ctx, stopPlanning := context.WithCancel(ctx) // in case the file proves unreadable
	defer stopPlanning()

	asked, err := opts.begin(action, given)
	if err != nil {
		return Result{}, err
	}
	f, err := mode.NewFile(src, asked.Decoding())
	if err != nil {
		return Result{}, err
	}
	f.Extension = extension
	m, j := settle(action, asked, f.Format)
	key := mode.NewKey(given)
	if m.Prepare != nil && j.Jobs != 1 {
		f.OnSized(func(width, height int, _ imgio.Metadata) { go m.Prepare(ctx, j, key, nil, image.Pt(width, height)) })
	}
	if action == Scrambling {
		if err := checkSource(j, m, asked.Scheme, f); err != nil {
			return Result{}, err
		}
	}

	ignoreQuality(j, j.Format)
	if m.Native == j.Format {
		j.Ignore("the JPEG keeps its own quality", OptionQuality)
	}
	h, err := m.Scramble(ctx, j, key, dst, f)
	if err != nil {
		return Result{}, err
	}
	noteIdleOptions(j, asked.Scheme, h.Scheme)
	return resultOf(j, h, string(j.Format)), nil
}

// checkSource refuses what could not be refused before the source was known.
func checkSource(j mode.Job, m *mode.Mode, asked permute.Scheme, f *mode.File) error {
	named := askedFor(Scrambling, asked)
	canKeepBytes := m.Native != "" && m.Native == j.Source && j.Frame == 0
	switch {
	case named.WritesOnlyNative() && !canKeepBytes:
		return ErrNotJPEG
	case canKeepBytes && j.Format == m.Native:
		return nil
	case j.Format.Lossy() && !j.Scheme.SurvivesJPEG():
		return tooLossy(j.Format)
	}
	source, err := f.Image()
	if err != nil {
		return err
	}
	return checkInner(j, source)
}

// checkInner refuses a source that is scrambled already, if it could no longer be restored after
// this call and its undoing. The source has been decoded to pixels.
func checkInner(j mode.Job, source *imgio.Image) error {
	// Searching for marks takes time, and most calls lose nothing.
	hasHeader := header.Find(source.Meta) != ""
	if !hasHeader && !j.Format.Lossy() {
		return nil
	}
	inner, err := HeaderOf(source)
	if err != nil {
		return nil
	}

	var harm string
	switch {
	case inner.mode().Native != "" && inner.mode().Native == j.Source:
		harm = "decoding it to pixels"
	case j.Format.Lossy() && (inner.Sealed || !inner.Scheme.SurvivesJPEG()):
		harm = "writing it as a " + j.Format.Name()
	case inner.Frames > len(source.Frames):
		harm = "taking one frame of it"
	case hasHeader && !j.Format.HoldsComment():
		harm = "losing its header in a " + j.Format.Name()
	default:
		return nil
	}
	return fault.New(ErrRuinsInner, "the file is scrambled already, and %s would ruin that", harm)
}
