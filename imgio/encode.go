package imgio

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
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

	// Patchy says that the image is made of small flat rectangles of unrelated colours. A sample of
	// its rows would not show how well it compresses.
	Patchy bool

	// Smallest spends many times as long on a PNG, for a file that is up to a third smaller.
	Smallest bool

	// Note, if set, is told of any pixels or metadata that are lost.
	Note func(Note)
}

// Encode writes an image. An error that wraps [ErrInexact] comes before any
// byte is written. The bytes do not depend on Jobs. opts may be nil.
func Encode(w io.Writer, m *Image, opts *EncodeOptions) error {
	if opts == nil {
		opts = &EncodeOptions{}
	}
	e, write, err := prepare(m, opts)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(w, raw.PieceSize)
	if err := write(&codec.Output{W: buffered}); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil { // it reports any earlier write's error too
		return err
	}
	if len(e.LeftOut) > 0 {
		list := strings.Join(meta.Summarise(e.LeftOut), ", ")
		codec.Tell(e.Note, NoteLeftOut, "the %s file leaves out this metadata: %s", e.Name, list)
	}
	return nil
}

// prepare decides all that the file will hold.
func prepare(m *Image, opts *EncodeOptions) (*codec.Encoder, codec.WriteFunc, error) {
	row, format, err := writerFor(string(cmp.Or(opts.Format, PNG)))
	if err != nil {
		return nil, nil, err
	}
	e := &codec.Encoder{
		Format: string(format), Name: format.Name(), Keeps: row.keeps,
		Quality: opts.Quality, Jobs: parallel.Jobs(opts.Jobs), Lossy: opts.Lossy, Note: opts.Note,
		Patchy: opts.Patchy, Smallest: opts.Smallest,
	}
	switch {
	case !m.Consistent():
		return nil, nil, errors.New("the image's size, layout and pixels do not agree")
	case row.maxSide > 0 && max(m.Width, m.Height) > row.maxSide:
		return nil, nil, e.CannotHold(fmt.Sprintf("a side of more than %d pixels", row.maxSide))
	case len(m.Frames) > 1 && !row.animates:
		return nil, nil, e.CannotHold(fmt.Sprintf("the %d frames of an animation", len(m.Frames)))
	}

	metadata, lost := m.Meta.WithExtrasOf(row.writesFormat)
	e.LeftOut = lost
	e.Offered = e.TidyMetadata(m.WithMeta(metadata))
	write, err := row.encode(e, m.WithMeta(e.Offered))
	return e, write, err
}

// Keep says what [Encode] would do with m in format f, without encoding or copying
// the pixels.
//
// kept is the metadata that comes back, and Encode leaves none of it out. lost names
// the rest, as Metadata.WithoutExtras does. err wraps [ErrInexact] if the pixels,
// frames or timing would change. If [EncodeOptions.Lossy] allows that change, kept
// and lost are valid even so.
func (f Format) Keep(m *Image) (kept Metadata, lost []string, err error) {
	e, _, err := prepare(m, &EncodeOptions{Format: f, Lossy: true})
	if err != nil {
		return nil, nil, err
	}
	if len(e.LeftOut) == 0 { // then it may stay as the file had it
		kept, _ = m.Meta.WithExtrasOf(cmp.Or(f, PNG).row().writesFormat)
		return kept, nil, e.Inexact
	}

	key := func(c Chunk) string { return c.Type + string(c.Data) }
	dropped := map[string]bool{}
	for _, c := range e.Dropped {
		dropped[key(c)] = true
	}
	isDropped := func(c Chunk) bool { return len(dropped) > 0 && dropped[key(c)] }
	kept = slices.DeleteFunc(e.Offered, isDropped)
	return append(kept, e.Remnants...), meta.Summarise(e.LeftOut), e.Inexact
}
