package envelope

import (
	"fmt"
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/plans"
	"example.com/scramble/permute/internal/rects"
	"example.com/scramble/permute/internal/seal"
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

	Format    imgio.Format // of the output, as [imgio.ParseFormat] reads it; default: the mode's
	Quality   int          // of a JPEG; default 90
	Strip     bool         // drop the metadata
	Frame     int          // the one frame or page to scramble, from 1
	MaxPixels int64        // default imgio.DefaultMaxPixels
	Jobs      int          // default: all cores

	// Anyway makes Decrypt restore what it can of an edited or damaged file, and
	// write a result that does not look like a picture.
	Anyway bool

	// OldFormat tells Decrypt that a file without a header is of format 1 or 2, and so has no
	// key of its own. That is needed only if its looks cannot tell.
	OldFormat bool

	// OtherKeys, if set, gives Decrypt some keys to try if the one that it was given is wrong, or
	// if there is no header to tell. A file of tours may stand for several.
	OtherKeys func() []permute.Key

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
type Plans = plans.Cache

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

func (o *Options) orDefault() mode.Options {
	if o == nil {
		return mode.Options{}
	}
	return mode.Options(*o)
}

func (a Action) mode(s permute.Scheme) *mode.Mode {
	if a == Sealing {
		return &seal.Mode
	}
	return modeOf(s)
}

// Check returns the error that an action would give for these options, whatever the
// file, so that a program can refuse them before it asks for a seed. tours says that
// the key is made of tours. The error is an [*OptionError], or wraps [imgio.ErrInexact].
func (o *Options) Check(action Action, tours bool) error {
	opts := o.orDefault()
	m := action.mode(opts.Scheme)
	given := opts.Given()
	if tours {
		given = append(given, OptionTours)
	}
	for _, option := range given {
		if reason, refused := m.Refuses[option]; refused {
			return &OptionError{Option: option, Mode: m.Name, Reason: reason}
		}
	}

	// A sealed file may come back under any extension, so only writing tells if that is wrong.
	if opts.Format != "" && action != Restoring {
		if err := checkFormat(m, opts, tours || opts.Scheme.Named()); err != nil {
			return err
		}
	}
	mayBeLossy := opts.Format.Lossy() || opts.Format == "" && slices.ContainsFunc(m.Writes, imgio.Format.Lossy)
	if opts.Quality != 0 && !mayBeLossy {
		return &OptionError{Option: OptionQuality, Reason: "applies only to a JPEG that is compressed anew, as a mosaic is"}
	}
	return nil
}

// checkFormat refuses a format from which the scrambled image could not be restored. Unless
// the cipher is named, that depends on the source.
func checkFormat(m *mode.Mode, opts mode.Options, isNamed bool) error {
	format, err := imgio.ParseFormat(string(opts.Format))
	switch {
	case err != nil:
		return err
	case format == m.Native:
		return nil
	case m.Native != "" && len(m.Writes) == 1:
		reason := fmt.Sprintf("writes only %s, not %s", m.Native.Name(), format)
		return &OptionError{Option: OptionFormat, Mode: m.Name, Reason: reason}
	case format.Lossy() && isNamed && !opts.Scheme.SurvivesJPEG():
		return tooLossy(format)
	}
	return nil
}

func tooLossy(format imgio.Format) error {
	const why = "cannot write a %s: it is lossy, and this image can be restored only from its exact pixels"
	return fault.New(ErrLossy, why, format.Name())
}

// ScrambledFormat returns the format that [Encrypt] would write for a source in some
// format, as [imgio.FormatOf] tells it. tours is as for [Options.Check].
func (o *Options) ScrambledFormat(source imgio.Format, tours bool) imgio.Format {
	c := mode.NewCall(permute.Key{}, o.orDefault())
	c.SourceFormat, c.Tours = source, tours
	_, format := choose(c)
	return format
}

// begin checks the options, and returns the call that the modes are given.
func (o *Options) begin(action Action, key permute.Key) (*mode.Call, error) {
	c := mode.NewCall(key, o.orDefault())
	return c, o.Check(action, c.Tours)
}

// ParseRegion reads a rectangle written as "X,Y,WxH": its left and top edges, which
// may be negative, and its width and height, all in pixels.
func ParseRegion(text string) (image.Rectangle, error) { return rects.Parse(text) }
