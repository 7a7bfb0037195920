package imgio

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/parallel"
)

// EncodeOptions are the settings of [Encode]. The zero value writes a PNG.
type EncodeOptions struct {
	Format  Format
	Quality int // of a JPEG, 1 to 100; default 90
	Jobs    int // default: all cores

	// Lossy lets a format change pixels that it cannot hold. Without it that is
	// an error. Dropping frames always is.
	Lossy bool

	// Note, if set, is told of any pixels or metadata that are lost.
	Note func(Note)
}

// An encoder writes one file. Each format adds a method that makes every decision,
// quickly and with no copy of the pixels, and returns the rest of the work as a writeFunc.
type encoder struct {
	EncodeOptions
	codec codec

	// These are the outcome of the decisions, from which [Format.Keep] answers.
	inexact  error    // the first change to the pixels that Lossy allowed
	leftOut  []string // the names of the metadata that the file does not hold
	offered  Metadata // what the format's method was given
	dropped  Metadata // those of offered that the file does not hold whole
	remnants Metadata // what it does hold of those
}

// A writeFunc writes a file as it was planned.
type writeFunc func(io.Writer) error

// Encode writes an image. An error that wraps [ErrInexact] comes before any
// byte is written. The bytes do not depend on Jobs. opts may be nil.
func Encode(w io.Writer, m *Image, opts *EncodeOptions) error {
	e := &encoder{}
	if opts != nil {
		e.EncodeOptions = *opts
	}
	write, err := e.prepare(m)
	if err != nil {
		return err
	}
	if err := write(w); err != nil {
		return err
	}
	if len(e.leftOut) > 0 {
		list := strings.Join(summarise(e.leftOut), ", ")
		tell(e.Note, NoteLeftOut, "the %s file leaves out this metadata: %s", e.codec.nameOf(e.Format), list)
	}
	return nil
}

// prepare decides all that the file will hold.
func (e *encoder) prepare(m *Image) (writeFunc, error) {
	e.Jobs = parallel.Jobs(e.Jobs)
	codec, format, err := writerFor(string(cmp.Or(e.Format, PNG)))
	if err != nil {
		return nil, err
	}
	e.codec = codec
	e.Format = format

	if err := m.validate(); err != nil {
		return nil, err
	}
	if codec.maxSide > 0 && max(m.Width, m.Height) > codec.maxSide {
		return nil, e.cannotHold(fmt.Sprintf("a side of more than %d pixels", codec.maxSide))
	}
	if len(m.Frames) > 1 && !codec.animates {
		return nil, e.cannotHold(fmt.Sprintf("the %d frames of an animation", len(m.Frames)))
	}

	meta, lost := m.Meta.withExtrasOf(codec.writes)
	e.leftOut = lost
	e.offered = e.tidyMetadata(m.withMeta(meta))
	return codec.encode(e, m.withMeta(e.offered))
}

// withMeta returns an image that shares m's pixels and has other metadata.
func (m *Image) withMeta(meta Metadata) *Image {
	out := *m
	out.Meta = meta
	return &out
}

func (e *encoder) cannotHold(what string) error {
	return fault.New(ErrInexact, "%s cannot hold %s", e.codec.nameOf(e.Format), what)
}

// lose reports a change to the pixels, as an error or a note.
func (e *encoder) lose(kind NoteKind, what string) error {
	err := e.cannotHold(what)
	if !e.Lossy {
		return err
	}
	e.inexact = cmp.Or(e.inexact, err)
	tell(e.Note, kind, "%v; PNG would lose nothing", err)
	return nil
}

// fit chooses a layout for m that the format has. nearest picks the format's best
// match for any layout.
func (e *encoder) fit(m *Image, nearest func(Layout) Layout) (Layout, error) {
	out := nearest(m.Layout)
	if m.fits(out) {
		return out, nil
	}

	// The colours that the image uses may call for another layout than its own
	// suggests, as when a colour key needs an alpha channel.
	needed := m.narrowest()
	out = nearest(needed)
	if m.fits(out) {
		return out, nil
	}

	var lost []string
	if needed.Depth > out.Depth {
		lost = append(lost, "16-bit samples")
	}
	if needed.Color.hasColour() && !out.Color.hasColour() {
		lost = append(lost, "colour")
	}
	if needed.Color.HasAlpha() && !out.Color.HasAlpha() {
		lost = append(lost, "transparency")
	}
	return out, e.lose(NoteInexact, "this image's "+strings.Join(lost, " or "))
}

// noteLostMetadata names the kinds of metadata that the file leaves out: all but
// those that its format always keeps, and those in alsoKept.
func (e *encoder) noteLostMetadata(meta Metadata, alsoKept ...metadataKind) {
	kept := slices.Concat(e.codec.keeps, alsoKept)
	for _, c := range meta {
		kind := c.kind()
		if kind != kindMinor && !slices.Contains(kept, kind) {
			e.leaveOut(string(kind), c)
		}
	}
}

// leaveOut names metadata that the file does not hold, and takes the chunks that had it.
func (e *encoder) leaveOut(what string, chunks ...Chunk) {
	e.leftOut = append(e.leftOut, what)
	e.dropped = append(e.dropped, chunks...)
}

func writeAll(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		if len(part) == 0 {
			continue
		}
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
