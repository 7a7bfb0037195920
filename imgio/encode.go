package imgio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
)

// A Format is a kind of file that [Encode] writes, named by its usual extension.
type Format string

// The formats. PNG holds every [Image] whole. PNM is PGM or PPM, as the image needs.
const (
	PNG  Format = "png"
	TIFF Format = "tiff"
	BMP  Format = "bmp"
	PGM  Format = "pgm"
	PPM  Format = "ppm"
	PNM  Format = "pnm"
	JPEG Format = "jpg"
	GIF  Format = "gif"
)

// ErrInexact is wrapped by the error for an image that a format cannot hold,
// and by that for an unknown format.
var ErrInexact = errors.New("the format cannot hold the image")

// ParseFormat returns the format for a file extension, with or without its dot.
func ParseFormat(extension string) (Format, error) {
	f := Format(strings.ToLower(strings.TrimPrefix(extension, ".")))
	f = cmp.Or(map[Format]Format{"apng": PNG, "tif": TIFF, "jpeg": JPEG, "jpe": JPEG}[f], f)
	if !slices.Contains([]Format{PNG, TIFF, BMP, PGM, PPM, PNM, JPEG, GIF}, f) {
		return "", kindError{ErrInexact, fmt.Sprintf("cannot write %q files: the formats are png, tiff, bmp, pgm, ppm, jpg and gif", extension)}
	}
	return f, nil
}

// EncodeOptions are the settings of [Encode]. The zero value writes a PNG.
type EncodeOptions struct {
	Format  Format
	Quality int // of a JPEG, 1 to 100; default 90
	Jobs    int // default: all cores

	// Lossy lets a format change pixels that it cannot hold. Without it that is
	// an error. Dropping frames always is.
	Lossy bool

	// Note, if set, is told of any pixels or metadata that are lost.
	Note func(string)
}

type encoder struct{ EncodeOptions }

// Encode writes an image. An error that wraps [ErrInexact] comes before any
// byte is written. The bytes do not depend on Jobs. opts may be nil.
func Encode(w io.Writer, m *Image, opts *EncodeOptions) error {
	e := &encoder{}
	if opts != nil {
		e.EncodeOptions = *opts
	}
	if e.Jobs < 1 {
		e.Jobs = runtime.GOMAXPROCS(0)
	}
	if e.Note == nil {
		e.Note = func(string) {}
	}
	format, err := ParseFormat(string(cmp.Or(e.Format, PNG)))
	if err := cmp.Or(err, m.validate()); err != nil {
		return err
	}
	e.Format = format
	return map[Format]func(io.Writer, *Image) error{
		PNG: e.png, TIFF: e.tiff, BMP: e.bmp, PGM: e.pnm, PPM: e.pnm, PNM: e.pnm, JPEG: e.jpeg, GIF: e.gif,
	}[format](w, m)
}

func cannotHold(format, what string) error {
	return kindError{ErrInexact, fmt.Sprintf("%s cannot hold %s", format, what)}
}

// lose reports a change to the pixels, as an error or a note.
func (e *encoder) lose(format, what string) error {
	if !e.Lossy {
		return cannotHold(format, what)
	}
	e.Note(fmt.Sprintf("%s cannot hold %s; PNG would lose nothing", format, what))
	return nil
}

// fit converts a still image to the layout that nearest picks for it.
func (e *encoder) fit(m *Image, format string, nearest func(Layout) Layout) (*Image, error) {
	if len(m.Frames) > 1 {
		return nil, cannotHold(format, fmt.Sprintf("the %d frames of an animation", len(m.Frames)))
	}
	if out, exact := m.Convert(nearest(m.Layout)); exact {
		return out, nil
	}
	needed := m.narrowest()
	out, exact := m.Convert(nearest(needed))
	if exact {
		return out, nil
	}
	var lost []string
	for what, is := range map[string]bool{
		"16-bit samples": needed.Depth > out.Depth,
		"colour":         needed.Color&^out.Color&RGB != 0,
		"transparency":   needed.Color.HasAlpha() && !out.Color.HasAlpha(),
	} {
		if is {
			lost = append(lost, what)
		}
	}
	slices.Sort(lost)
	return out, e.lose(format, "this image's "+strings.Join(lost, " or "))
}

// keepOnly notes the kinds of metadata that a format drops.
func (e *encoder) keepOnly(meta Metadata, format string, kept ...string) {
	var lost []string
	for _, c := range meta {
		if kind := c.kind(); kind != "" && !slices.Contains(kept, kind) && !slices.Contains(lost, kind) {
			lost = append(lost, kind)
		}
	}
	if len(lost) > 0 {
		e.Note(fmt.Sprintf("the %s file leaves out this metadata: %s", format, strings.Join(lost, ", ")))
	}
}

func writeAll(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
