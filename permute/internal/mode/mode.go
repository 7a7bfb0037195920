// Package mode says what a mode is, and has what every mode is given: the call with its
// options and notes, and the file. Each mode is a package beside this one, and a row of
// the table in package envelope.
package mode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/modeword"
)

// A Mode is one way to hide a file and bring it back.
type Mode struct {
	Name string

	// Word is set if a scheme may name the mode in place of stages. Its Name is filled in.
	Word *modeword.Word

	// Writes has the formats to write unless another is asked for: the source's own if
	// that is among them, and otherwise the first.
	Writes []imgio.Format

	// Native is set if the mode works on the bytes of one format. It can write that
	// format only from a source in it.
	Native imgio.Format

	// Resizes says that the scrambled image has another size than the picture, and
	// comes back at whatever scale it arrives.
	Resizes bool

	// Refuses has, for each option that the mode cannot take, the reason, in words
	// that follow "which".
	Refuses map[Option]string

	// Scramble writes the scrambled file in the call's format, and returns its header.
	Scramble func(ctx context.Context, c *Call, dst io.Writer, src io.Reader) (header.Header, error)

	// Recognise, if set, looks in a file without a header for the mode's own marks, and
	// returns what they say. If there are none, its error wraps header.ErrNone.
	Recognise func(*Call, *File) (header.Header, error)

	// Prepare, if set, is run on another core while the pixels are being decoded.
	Prepare func(ctx context.Context, c *Call, h *header.Signed, size image.Point)

	// Unlock derives the file's key from the call's, and checks it.
	Unlock func(*Call, *File) (Secrets, error)

	// Restore restores a file that has been unlocked.
	Restore func(context.Context, *Call, *File, Secrets) (Restored, error)

	// Guesses, if set, lists the ways in which the mode may have scrambled a file that has
	// neither a header nor marks, the likeliest first.
	Guesses func(*Call, *File) ([]Guess, error)

	// Intact reports, with no key, whether a file is still as it was written.
	Intact func(*Call, *File) (bool, error)
}

// A Guess tries one way to restore a file. It returns how the result looks, and a function
// that finishes it, which is called only for the guess that wins.
type Guess func(context.Context) (looks.Judgement, func() Restored, error)

// ErrEdited is wrapped by the error for a file that is not as it was written.
var ErrEdited = errors.New("changed since it was written")

// Edited returns the error for a change such as "cropped".
func Edited(change string) error {
	return fmt.Errorf("the scrambled image has %w: it was %s", ErrEdited, change)
}

// Secrets are what the right key opens.
type Secrets struct {
	Key    permute.Key // the one that moved the pixels
	Hidden header.Records
}

// OpenHeader is the step Unlock of a mode that needs nothing but the header.
func OpenHeader(c *Call, f *File) (Secrets, error) {
	key := c.KeyOf(f.Header)
	hidden, err := f.Signed.Open(key)
	return Secrets{Key: key, Hidden: hidden}, err
}

// A Restored is what a mode gives back, before it is written: an image, or else a whole file.
type Restored struct {
	Header header.Header
	Image  *imgio.Image
	File   []byte

	// Format is the original's, if that is known. Extension is set instead for a File that
	// need be no picture.
	Format    imgio.Format
	Extension string

	Verified       bool
	Identical      bool // File is the original, byte for byte
	LooksScrambled bool
}

// SchemeNamed returns the scheme of one stage or mode, which must exist.
func SchemeNamed(name string) permute.Scheme {
	s, _ := permute.ParseScheme(name)
	return s
}
