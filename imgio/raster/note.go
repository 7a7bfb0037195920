package raster

// A Note is something that a user should know of a call that succeeds.
type Note struct {
	Kind NoteKind // for a program to act on
	Text string   // what happened, for a person to read
}

// A NoteKind says what a [Note] is about.
type NoteKind string

// The kinds of note that imgio gives.
const (
	NoteFlaw       NoteKind = "flaw"       // the file breaks its format's rules, and was read all the same
	NoteLeftOut    NoteKind = "left out"   // metadata, or another part of the file, is not carried over
	NoteInexact    NoteKind = "inexact"    // colours or transparency were changed
	NoteCompressed NoteKind = "compressed" // the format that was asked for is lossy
)
