package envelope

import (
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/permuter"
	"example.com/scramble/permute/internal/rects"
)

// Options are the settings of [Encrypt], [Decrypt], [Seal] and [Inspect]. The
// zero value, like a nil *Options, is the default.
type Options struct {
	// Scheme is the one to scramble with, or to restore with if the file has no
	// header. Left zero, Encrypt picks the mode, and Decrypt tries the usual ones.
	Scheme permute.Scheme

	// Regions, if any, are the only rectangles of the upright picture to scramble, 256
	// at most. Decrypt needs them only for a list of stages that has lost its header.
	Regions []image.Rectangle

	// Chat really encrypts the file, as a panel of grey squares that survives a chat app. A
	// picture that is too long for that is made to fit. With Regions, the panel holds only those,
	// and lies beside the picture. It is the same as the scheme chat.
	Chat bool

	Format    imgio.Format // of the output, as [imgio.ParseFormat] reads it; default: the mode's
	Quality   int          // of a JPEG; default 90
	Strip     bool         // drop the metadata
	Frame     int          // the one frame or page to scramble, from 1
	MaxPixels int64        // default imgio.DefaultMaxPixels
	Jobs      int          // default: all cores

	// Extension is that of the source's name. If Encrypt seals the file, it comes back under
	// that, or else under the usual one of its format.
	Extension string

	// Origin, if it has a name, is kept encrypted in the output with a hash of the source, unless
	// that is for study or for a chat. Strip leaves only the hash.
	Origin Origin

	// SealOthers makes Encrypt seal a file that is no picture, or is damaged, where it would fail.
	SealOthers bool

	// Anyway makes Decrypt restore what it can of an edited or damaged file, and
	// write a result that does not look like a picture.
	Anyway bool

	// OldFormat tells Decrypt that a file without a header is of format 1 or 2, and so has no
	// key of its own. That is needed only if its looks cannot tell.
	OldFormat bool

	// OriginalSize makes Decrypt scale a resized image back first.
	OriginalSize image.Point

	// Plans, if set, lets calls with one key, scheme and size share their plan.
	Plans *Plans

	// Note, if set, is told the text of each note as it arises. [Result] has their kinds too.
	Note func(string)
}

// Plans remembers the latest plan, so that a list of stages finds its tours and
// queens only once for a batch of images of one size. Pass it in [Options]. The zero value is ready
// for use, and it is safe for concurrent use.
type Plans = permuter.Plans

// An Option is a string that names one setting of a call.
type Option = mode.Option

// The options that a mode may refuse or ignore.
const (
	OptionScheme       = mode.OptionScheme
	OptionRegions      = mode.OptionRegions
	OptionFormat       = mode.OptionFormat
	OptionQuality      = mode.OptionQuality
	OptionStrip        = mode.OptionStrip
	OptionFrame        = mode.OptionFrame
	OptionOriginalSize = mode.OptionOriginalSize
	OptionTours        = mode.OptionTours // the key is made of tours
)

// An OptionError says that an option cannot be used. For regions it wraps [ErrRegion],
// and for a format [imgio.ErrInexact].
type OptionError struct {
	Option Option
	Mode   string // the one that refuses it, as [Header.Mode] names it; "" if all do
	Reason string // what that mode does, or else the option, as in "needs a seed"
}

func (e *OptionError) Error() string {
	if e.Mode == "" {
		return fmt.Sprintf("the %s %s", e.Option, e.Reason)
	}
	return fmt.Sprintf("the %s cannot go with the mode %s, which %s", e.Option, e.Mode, e.Reason)
}

func (e *OptionError) Unwrap() error {
	return map[Option]error{OptionRegions: ErrRegion, OptionFormat: imgio.ErrInexact}[e.Option]
}

// An Action is one of the calls that take a key.
type Action int

// The actions, which are those of [Encrypt], [Seal] and [Decrypt].
const (
	Scrambling Action = iota
	Sealing
	Restoring
)

// ParseRegion reads a rectangle written as "X,Y,WxH": its left and top edges, which
// may be negative, and its width and height, all in pixels.
func ParseRegion(text string) (image.Rectangle, error) { return rects.Parse(text) }
