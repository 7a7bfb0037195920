package mode

import (
	"crypto/sha256"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/permuter"
)

// A Job is one call of the library, with its options checked and its defaults filled in.
// envelope.Options describes the fields. Each mode is given a copy, and so can change nothing
// but the notes.
type Job struct {
	Scheme       permute.Scheme
	Regions      []image.Rectangle
	Format       imgio.Format // to restore, "" means the original's
	Quality      int
	Strip        bool
	Frame        int
	MaxPixels    int64
	Jobs         int
	Anyway       bool
	OldFormat    bool
	OriginalSize image.Point
	Plans        *permuter.Plans

	// Study says that the call names its cipher, by a list of stages or by tours. The key
	// then depends on the seed alone, so that the permutation repeats and can be attacked.
	Study bool

	// Source is the format of the file to scramble, or "" for one that imgio does not write.
	Source imgio.Format

	// Origin is what to record of the source. If it is known, SourceHash gives the hash that it lacks.
	Origin     header.Origin
	SourceHash func() ([sha256.Size]byte, error)

	*Log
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

// Allows reports whether the job asks for a format, or for none at all.
func (j Job) Allows(format imgio.Format) bool { return j.Format == "" || j.Format == format }

// Names reports whether the job's scheme is the word for a mode.
func (j Job) Names(m *Mode) bool { return j.Scheme.Alone() && j.Scheme.Stages()[0] == m.Name }

// Decoding returns the settings with which the job reads an image.
func (j Job) Decoding() *imgio.DecodeOptions {
	return &imgio.DecodeOptions{MaxPixels: j.MaxPixels, Frame: j.Frame, Jobs: j.Jobs, Note: j.Tell}
}

// Encoding returns the settings with which the job writes one.
func (j Job) Encoding(lossy bool) *imgio.EncodeOptions {
	return &imgio.EncodeOptions{Format: j.Format, Quality: j.Quality, Jobs: j.Jobs, Lossy: lossy, Note: j.Tell}
}

// CheckSize holds an image that is about to be made to the limit on pixels.
func (j Job) CheckSize(what string, size image.Point, frames int) error {
	pixelsPerFrame := j.MaxPixels / int64(frames)
	if size.X < 1 || size.Y < 1 || int64(size.X) > pixelsPerFrame/int64(size.Y) {
		return fmt.Errorf("the %s, %d×%d, is %w for the limit of %d pixels",
			what, size.X, size.Y, imgio.ErrTooLarge, j.MaxPixels)
	}
	return nil
}

// Accept returns an error for a changed image, unless the options allow a change.
func (j Job) Accept(change string) error {
	if !j.Anyway && j.OriginalSize == (image.Point{}) {
		return Edited(change)
	}
	j.Note(imgio.NoteInexact, "the scrambled image was %s, so the result is not exact", change)
	return nil
}
