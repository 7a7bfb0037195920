package codec

import (
	"cmp"
	"io"
	"slices"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/english"
	"example.com/scramble/internal/fault"
)

// An Encoder is what a format's writer is given. That makes every decision, quickly
// and with no copy of the pixels, and returns the rest of the work as a WriteFunc.
type Encoder struct {
	Format string // its usual extension
	Name   string // as people write it
	Keeps  []Kind // what its files have a place for

	// These are described in imgio's EncodeOptions.
	Quality, Jobs           int
	Lossy, Patchy, Smallest bool
	Note                    func(raster.Note)

	// These are the outcome of the decisions.
	Inexact  error           // the first change to the pixels that Lossy allowed
	LeftOut  []string        // the names of the metadata that the file does not hold
	Offered  raster.Metadata // what the format's writer was given
	Dropped  raster.Metadata // those of Offered that the file does not hold whole
	Remnants raster.Metadata // what it does hold of those
}

// A WriteFunc writes a file as it was planned. It need not return the Output's own error.
type WriteFunc func(*Output) error

// An Output keeps the first error from W, and writes nothing after it. So a writer
// looks at Err only to stop early.
type Output struct {
	W   io.Writer
	Err error
}

// Put writes the parts in order.
func (o *Output) Put(parts ...[]byte) {
	for _, part := range parts {
		if o.Err == nil {
			_, o.Err = o.W.Write(part)
		}
	}
}

// CannotHold returns the error for something that the format has no room for.
func (e *Encoder) CannotHold(what string) error {
	return fault.New(ErrInexact, "%s cannot hold %s", e.Name, what)
}

// Lose reports a change to the pixels, as an error or a note.
func (e *Encoder) Lose(kind raster.NoteKind, what string) error {
	err := e.CannotHold(what)
	if !e.Lossy {
		return err
	}
	e.Inexact = cmp.Or(e.Inexact, err)
	Tell(e.Note, kind, "%v; PNG would lose nothing", err)
	return nil
}

// Fit chooses a layout for m that the format has. nearest picks the format's best
// match for any layout.
func (e *Encoder) Fit(m *raster.Image, nearest func(raster.Layout) raster.Layout) (raster.Layout, error) {
	out := nearest(m.Layout)
	if m.Fits(out) {
		return out, nil
	}

	// The colours that the image uses may call for another layout than its own
	// suggests, as when a colour key needs an alpha channel.
	needed := m.Narrowest()
	out = nearest(needed)
	if m.Fits(out) {
		return out, nil
	}

	var lost []string
	if needed.Depth > out.Depth {
		lost = append(lost, "16-bit samples")
	}
	if needed.Color.HasColor() && !out.Color.HasColor() {
		lost = append(lost, "colour")
	}
	if needed.Color.HasAlpha() && !out.Color.HasAlpha() {
		lost = append(lost, "transparency")
	}
	return out, e.Lose(raster.NoteInexact, "this image's "+english.List(lost, "or"))
}

// NoteLostMetadata names the kinds of metadata that the format does not keep.
func (e *Encoder) NoteLostMetadata(metadata raster.Metadata) {
	for _, c := range metadata {
		kind := KindOf(c)
		if kind != kindMinor && !slices.Contains(e.Keeps, kind) {
			e.LeaveOut(string(kind), c)
		}
	}
}

// LeaveOut names metadata that the file does not hold, and takes the chunks that had it.
func (e *Encoder) LeaveOut(what string, chunks ...raster.Chunk) {
	e.LeftOut = append(e.LeftOut, what)
	e.Dropped = append(e.Dropped, chunks...)
}
