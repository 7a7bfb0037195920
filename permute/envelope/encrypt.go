package envelope

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
)

// Encrypt reads an image from src and writes it scrambled to dst. With the zero
// scheme it scrambles a picture if that loses nothing and gives no text away, and otherwise
// encrypts it. Result.Because then says why.
//
//   - A JPEG stays a JPEG, by the scheme dct, and [Decrypt] gives back the very same bytes.
//   - The pixels of any other picture are moved by the default stages, into a PNG.
//   - A screenshot, or other text that a computer drew, becomes one sealed region of its own size.
//   - A file that would not come back whole, such as an animation or a HEIC, is sealed. Strip,
//     Frame, Regions, and the formats JPEG and GIF ask for the picture, and turn that off.
//   - Regions, if any are given, are really encrypted, and the rest is left as it is.
//
// Each picture then has a key of its own, slowly derived from the seed, as it has with the
// scheme mosaic. A list of stages, such as "default", or a key of tours runs just that cipher,
// whose permutation depends on the key and the size alone. That is for study: it falls to a
// few known or chosen pictures.
//
// A scrambled picture has the same pixels for the same image, key and scheme. Any
// permutation shows the picture's histogram. For secrecy use [Seal], or Options.Chat.
func Encrypt(ctx context.Context, dst io.Writer, src io.Reader, key permute.Key, opts *Options) (Result, error) {
	return scramble(ctx, Scrambling, dst, src, opts.orDefault().Extension, key, opts)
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
	s, err := newSource(asked, src)
	if err != nil {
		return Result{}, err
	}
	if action == Scrambling {
		_, usual, _ := imgio.PictureKind(s.Head)
		extension = cmp.Or(extension, usual)
	}
	s.Extension = extension
	key := mode.NewKey(given)

	result, err := chooseAndRun(ctx, action, key, dst, s)
	isUnreadable := errors.Is(err, imgio.ErrUnsupported) || errors.Is(err, imgio.ErrMalformed)
	if isUnreadable && opts.orDefault().SealOthers { // That is known before a byte is written.
		s.job.Format, s.job.Scheme, s.job.Log = "", permute.Scheme{}, &mode.Log{OnNote: asked.OnNote}
		result, err = run(ctx, forLoss, key, dst, s)
		result.Because = "it is no picture that can be read"
	}
	return result, err
}

func chooseAndRun(ctx context.Context, action Action, key *mode.Key, dst io.Writer, s *source) (_ Result, err error) {
	m := choose(action, s.job)
	if m.Prepare != nil && s.job.Jobs != 1 {
		prepare, j := m.Prepare, settle(m, s.job)
		s.OnSized(func(width, height int, _ imgio.Metadata) { go prepare(ctx, j, key, nil, image.Pt(width, height)) })
	}
	var because string
	switch {
	case m == forChat:
		m, err = reconsiderChat(s)
	case action == Scrambling && s.isPlain():
		m, because, err = reconsider(m, s)
	}
	if err != nil {
		return Result{}, err
	}

	result, err := run(ctx, m, key, dst, s)
	switch {
	case errors.Is(err, ErrTooMuch) && s.wantsFile(): // That is known before a byte is written.
		because = "there is no room for all that it holds besides its picture"
		result, err = run(ctx, forLoss, key, dst, s)
	case errors.Is(err, imgio.ErrInexact) && !errors.Is(err, ErrLossy) && because != "":
		err = fmt.Errorf("it must be encrypted, because %s; %w", because, err)
	}
	result.Because = because
	return result, err
}

// run has a mode write a source.
func run(ctx context.Context, m *mode.Mode, key *mode.Key, dst io.Writer, s *source) (Result, error) {
	j := settle(m, s.job)
	if !m.TakesAnyFile {
		if j.Origin.IsKnown && !j.Study {
			j.SourceHash = s.Hasher()
			defer j.SourceHash() //nolint:errcheck // It must not read on after this call has returned.
		}
		if err := s.check(m, j); err != nil {
			return Result{}, err
		}
		s.tell()
	}
	ignoreQuality(j, j.Format)
	if m.Native == j.Format {
		j.Ignore("the JPEG keeps its own quality", OptionQuality)
	}
	h, err := m.Scramble(ctx, j, key, dst, s.File)
	if err != nil {
		return Result{}, err
	}
	noteIdleOptions(j, s.job.Scheme, h.Scheme)
	return resultOf(j, h, string(j.Format)), nil
}
