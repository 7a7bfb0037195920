package mode

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// The kinds of note that modes give besides those of imgio. Package envelope describes them.
const (
	NoteLittleHidden  imgio.NoteKind = "little hidden"
	NoteReadable      imgio.NoteKind = "readable"
	NoteLarger        imgio.NoteKind = "larger"
	NoteDecoded       imgio.NoteKind = "decoded"
	NoteIgnored       imgio.NoteKind = "ignored"
	NoteUnverified    imgio.NoteKind = "unverified"
	NoteHeaderNeeded  imgio.NoteKind = "header needed"
	NoteRegionsNeeded imgio.NoteKind = "regions needed"
	NoteAnywayNeeded  imgio.NoteKind = "anyway needed"
	NoteHasLabel      imgio.NoteKind = "has label"
)

// Tell adds a note to the call's.
func (c *Call) Tell(note imgio.Note) {
	c.Notes = append(c.Notes, note)
	if c.Options.Note != nil {
		c.Options.Note(note.Text)
	}
}

// Note formats a note and tells it. The text says what happened. It names no flag or
// button, since the caller words the next step from the kind.
func (c *Call) Note(kind imgio.NoteKind, format string, args ...any) {
	c.Tell(imgio.Note{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// An Ignored is an option that was given, and had no effect on this file.
type Ignored struct {
	Option Option
	Reason string // a clause, such as "a mosaic knows its own size"
}

// Ignore records those of some options that were given.
func (c *Call) Ignore(reason string, options ...Option) {
	for _, option := range c.Given() {
		if slices.Contains(options, option) {
			c.Ignored = append(c.Ignored, Ignored{Option: option, Reason: reason})
		}
	}
}

// NoteIdleOptions names the options in the call's scheme that the scheme in use does not read.
func (c *Call) NoteIdleOptions(used permute.Scheme) {
	stages := strings.Join(used.Stages(), ",")
	for _, option := range c.Scheme.IgnoredBy(used) {
		c.Note(NoteIgnored, "the option %s has no effect on the scheme %s", option, stages)
	}
}

// NoteOtherScheme says so if a scheme was given that is not the header's.
func (c *Call) NoteOtherScheme(h header.Header) {
	if c.Scheme.Named() && c.Scheme.String() != h.Scheme.String() && !h.Tours {
		c.Note(NoteIgnored, "used the header's scheme, %v, and not the one given", h.Scheme)
	}
}

// NoteOtherRegions says so if regions were given that are not the header's. The
// size is that of the upright picture.
func (c *Call) NoteOtherRegions(h header.Header, size image.Point) {
	given, err := rects.Clip(c.Regions, size)
	switch {
	case len(c.Regions) == 0:
	case h.Regions == "":
		c.Note(NoteIgnored, "the header says that the whole picture was scrambled, so the regions given were not used")
	case err != nil || given.String() != h.Regions:
		c.Note(NoteIgnored, "used the header's regions, %s, and not those given", h.Regions)
	}
}
