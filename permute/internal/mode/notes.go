package mode

import (
	"fmt"
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// The kinds of note that modes give besides those of imgio. Package envelope describes them.
const (
	NoteLittleHidden  imgio.NoteKind = "little hidden"
	NoteCellsShow     imgio.NoteKind = "cells show"
	NoteReadable      imgio.NoteKind = "readable"
	NoteLarger        imgio.NoteKind = "larger"
	NoteDecoded       imgio.NoteKind = "decoded"
	NoteIgnored       imgio.NoteKind = "ignored"
	NoteUnverified    imgio.NoteKind = "unverified"
	NoteHeaderNeeded  imgio.NoteKind = "header needed"
	NoteRegionsNeeded imgio.NoteKind = "regions needed"
	NoteAnywayNeeded  imgio.NoteKind = "anyway needed"
	NoteSealedInside  imgio.NoteKind = "sealed inside"
	NoteHasLabel      imgio.NoteKind = "has label"
)

// A Log gathers what a job has to tell its user.
type Log struct {
	Given  []Option     // the options that the user has set
	OnNote func(string) // if set, is told the text of each note

	Notes   []imgio.Note
	Ignored []Ignored
}

// Tell adds a note.
func (l *Log) Tell(note imgio.Note) {
	l.Notes = append(l.Notes, note)
	if l.OnNote != nil {
		l.OnNote(note.Text)
	}
}

// Note formats a note and tells it. The text says what happened. It names no flag or
// button, since the caller words the next step from the kind.
func (l *Log) Note(kind imgio.NoteKind, format string, args ...any) {
	l.Tell(imgio.Note{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// An Ignored is an option that was given, and had no effect on this file.
type Ignored struct {
	Option Option
	Reason string // a clause, such as "a mosaic knows its own size"
}

// Ignore records those of some options that were given.
func (l *Log) Ignore(reason string, options ...Option) {
	for _, option := range l.Given {
		if slices.Contains(options, option) {
			l.Ignored = append(l.Ignored, Ignored{Option: option, Reason: reason})
		}
	}
}

// NoteOtherRegions says so if regions were given that are not the header's. The
// size is that of the upright picture.
func (j Job) NoteOtherRegions(h header.Header, size image.Point) {
	given, err := rects.Clip(j.Regions, size)
	switch {
	case len(j.Regions) == 0:
	case h.Regions == "":
		j.Note(NoteIgnored, "the header says that the whole picture was scrambled, so the regions given were not used")
	case err != nil || given.String() != h.Regions:
		j.Note(NoteIgnored, "used the header's regions, %s, and not those given", h.Regions)
	}
}
