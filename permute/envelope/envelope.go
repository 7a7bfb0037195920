// Package envelope scrambles and restores image files.
//
// [Encrypt] reads an image, permutes its pixels, and writes them with a header
// that tells [Decrypt] the scheme and lets it name a wrong key or an edited
// file. [Seal] really encrypts a file, and Decrypt opens that too.
// [ScrambleImage] and [RestoreImage] do without files.
//
// # Compatibility
//
// A file written by a release opens in every later one. docs/format.md is the
// specification, and the files here that define it begin with the word "Frozen".
package envelope

import (
	"errors"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Errors that callers may want to tell apart, each wrapped with its details.
var (
	ErrWrongKey = errors.New("wrong seed")
	ErrEdited   = errors.New("changed since it was written")
	ErrNoHeader = errors.New("the image has no scramble header")
	ErrVersion  = errors.New("a newer version of scramble wrote this file")
	ErrNotJPEG  = errors.New("the scheme dct takes only a JPEG")
	ErrRegion   = errors.New("cannot use the region")
)

// Options are the settings of [Encrypt], [Decrypt], [Seal] and [Inspect]. The
// zero value, like a nil *Options, is the default.
type Options struct {
	// Scheme is the one to scramble with, or to restore with if the file has no
	// header. Left zero, Decrypt then tries the default, tiles and dct.
	Scheme permute.Scheme

	// Regions, if any, are the only rectangles of the upright picture to scramble, 256
	// at most. Decrypt needs them only for a file that has lost its header.
	Regions []image.Rectangle

	Format    imgio.Format // of the output; default PNG, or JPEG for dct
	Quality   int          // of a JPEG; default 90
	Strip     bool         // drop the metadata
	Frame     int          // the one frame or page to scramble, from 1
	MaxPixels int64        // default imgio.DefaultMaxPixels
	Jobs      int          // default: all cores

	// Anyway makes Decrypt restore what it can of an edited or damaged file.
	Anyway bool

	// OriginalSize makes Decrypt scale a resized image back first.
	OriginalSize image.Point

	// Plans, if set, lets calls with one key, scheme and size share their plan.
	Plans *Plans

	// Note, if set, is told what a user should know of a call that succeeds.
	Note func(string)
}

// A Result says what [Encrypt] or [Decrypt] did.
type Result struct {
	Header // as written or read; for a file without one, as assumed

	// Verified says that the key and the pixels were checked against the header.
	// With dct it says more: what was written is the original file, by its hash.
	Verified bool

	// LooksScrambled says that a result which could not be verified still looks like noise
	// or a patchwork. A note gives the likely cause.
	LooksScrambled bool

	// Extension, without a dot, is set where the mode and not the options chose the
	// kind of file: "jpg" for dct. For a sealed file it is that of the original name,
	// which is up to 10 letters and digits, or "bin".
	Extension string
}

func (o *Options) orDefault() Options {
	if o == nil {
		return Options{}
	}
	return *o
}

func (o Options) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

func (o Options) decoding() *imgio.DecodeOptions {
	return &imgio.DecodeOptions{MaxPixels: o.MaxPixels, Frame: o.Frame, Jobs: o.Jobs, Note: o.Note}
}

func (o Options) encoding(lossy bool) *imgio.EncodeOptions {
	return &imgio.EncodeOptions{
		Format:  o.Format,
		Quality: o.Quality,
		Jobs:    o.Jobs,
		Lossy:   lossy,
		Note:    o.Note,
	}
}

func (o Options) maxPixels() int64 {
	if o.MaxPixels > 0 {
		return o.MaxPixels
	}
	return imgio.DefaultMaxPixels
}

func (o Options) writesPNG() bool { return o.Format == "" || o.Format == imgio.PNG }

func sizeOf(m *imgio.Image) image.Point { return image.Pt(m.Width, m.Height) }

// schemeNamed returns the scheme of one stage, which must be in permute's table.
func schemeNamed(name string) permute.Scheme {
	s, _ := permute.ParseScheme(name)
	return s
}
