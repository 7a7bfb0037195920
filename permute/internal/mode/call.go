package mode

import (
	"fmt"
	"image"
	"io"
	"slices"
	"sync"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/plans"
)

// Options are envelope.Options, which describes the fields.
type Options struct {
	Scheme       permute.Scheme
	Regions      []image.Rectangle
	Format       imgio.Format
	Quality      int
	Strip        bool
	Frame        int
	MaxPixels    int64
	Jobs         int
	Anyway       bool
	OldFormat    bool
	OtherKeys    func() []permute.Key
	OriginalSize image.Point
	Plans        *plans.Cache
	Note         func(string)
}

// An Option names one of the settings of a call.
type Option string

// The options that a mode may refuse or ignore.
const (
	OptionScheme       Option = "scheme"
	OptionRegions      Option = "regions"
	OptionFormat       Option = "format"
	OptionQuality      Option = "quality"
	OptionStrip        Option = "stripping"
	OptionFrame        Option = "frame"
	OptionOriginalSize Option = "original size"
	OptionTours        Option = "tours"
)

// Given lists the options that are set. Tours are the key's to tell.
func (o Options) Given() []Option {
	var given []Option
	add := func(option Option, isSet bool) {
		if isSet {
			given = append(given, option)
		}
	}
	add(OptionScheme, o.Scheme != permute.Scheme{})
	add(OptionRegions, len(o.Regions) > 0)
	add(OptionFormat, o.Format != "")
	add(OptionQuality, o.Quality != 0)
	add(OptionStrip, o.Strip)
	add(OptionFrame, o.Frame != 0)
	add(OptionOriginalSize, o.OriginalSize != image.Point{})
	return given
}

// A Call is one call of the library, with its options checked and its defaults filled in.
type Call struct {
	Options
	Key   permute.Key
	Tours bool // the key is made of tours

	// These describe the file to scramble. The format is "" for one that imgio does not write.
	SourceFormat    imgio.Format
	SourceExtension string

	// Admit, if set, may refuse a source once it has been decoded to pixels.
	Admit func(*imgio.Image) error

	stretching sync.Mutex
	stretched  map[header.Salt]permute.Key

	Notes   []imgio.Note
	Ignored []Ignored
}

// NewCall takes options that have been checked.
func NewCall(key permute.Key, o Options) *Call {
	if format, err := imgio.ParseFormat(string(o.Format)); err == nil {
		o.Format = format // "JPEG" and ".jpeg" are "jpg"
	}
	if o.MaxPixels < 1 {
		o.MaxPixels = imgio.DefaultMaxPixels
	}
	o.Plans = plans.Before(o.Plans)
	_, seeded := key.Seed()
	return &Call{Options: o, Key: key, Tours: !seeded, stretched: map[header.Salt]permute.Key{}}
}

// WithOtherKeys returns the call as it would be with each of its other keys.
func (c *Call) WithOtherKeys() (calls []*Call) {
	if c.OtherKeys == nil {
		return nil
	}
	for _, key := range c.OtherKeys() {
		other := NewCall(key, c.Options)
		other.Notes = slices.Clone(c.Notes)
		calls = append(calls, other)
	}
	return calls
}

// IsStudy reports whether the call names its cipher, by a list of stages or by tours. The key
// then depends on the seed alone, so that the permutation repeats and can be attacked.
func (c *Call) IsStudy() bool { return c.Tours || c.Scheme.Named() && !c.Scheme.Alone() }

// Stretch returns the key that a salt makes of the call's. That is slow, so it is done once
// for each salt. It is safe for concurrent use.
func (c *Call) Stretch(salt header.Salt) permute.Key {
	c.stretching.Lock()
	defer c.stretching.Unlock()
	key, known := c.stretched[salt]
	if !known {
		key = c.Key.Stretched(salt[:])
		c.stretched[salt] = key
	}
	return key
}

// KeyOf returns the key that the call's gives for a file with some header.
func (c *Call) KeyOf(h header.Header) permute.Key {
	if salt, found := h.OwnSalt(); found {
		return c.Stretch(salt)
	}
	return c.Key
}

// Decode reads the image that is to be scrambled.
func (c *Call) Decode(src io.Reader, decoding *imgio.DecodeOptions) (*imgio.Image, error) {
	m, err := imgio.Decode(src, decoding)
	if err != nil || c.Admit == nil {
		return m, err
	}
	return m, c.Admit(m)
}

// Allows reports whether the call asks for a format, or for none at all.
func (c *Call) Allows(format imgio.Format) bool { return c.Format == "" || c.Format == format }

// Decoding returns the settings with which the call reads an image.
func (c *Call) Decoding() *imgio.DecodeOptions {
	return &imgio.DecodeOptions{MaxPixels: c.MaxPixels, Frame: c.Frame, Jobs: c.Jobs, Note: c.Tell}
}

// Encoding returns the settings with which the call writes one.
func (c *Call) Encoding(lossy bool) *imgio.EncodeOptions {
	return &imgio.EncodeOptions{Format: c.Format, Quality: c.Quality, Jobs: c.Jobs, Lossy: lossy, Note: c.Tell}
}

// CheckSize holds an image that is about to be made to the limit on pixels.
func (c *Call) CheckSize(what string, size image.Point, frames int) error {
	pixelsPerFrame := c.MaxPixels / int64(frames)
	if size.X < 1 || size.Y < 1 || int64(size.X) > pixelsPerFrame/int64(size.Y) {
		return fmt.Errorf("the %s, %d×%d, is %w for the limit of %d pixels",
			what, size.X, size.Y, imgio.ErrTooLarge, c.MaxPixels)
	}
	return nil
}

// Accept returns an error for a changed image, unless the options allow a change.
func (c *Call) Accept(change string) error {
	if !c.Anyway && c.OriginalSize == (image.Point{}) {
		return Edited(change)
	}
	c.Note(imgio.NoteInexact, "the scrambled image was %s, so the result is not exact", change)
	return nil
}
