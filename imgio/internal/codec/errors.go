package codec

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// These kinds of error are described in imgio, which exports them.
var (
	ErrTooLarge = errors.New("too large")
	ErrFrame    = errors.New("no one frame chosen")
	ErrInexact  = errors.New("the format cannot hold the image")
)

// Malformed returns the error for a file that breaks its format's rules.
func Malformed(format string, args ...any) error {
	return fault.New(fault.ErrMalformed, "the file is damaged: "+format, args...)
}

// Unsupported returns the error for a kind of file that is not read.
func Unsupported(format string, args ...any) error {
	return fault.New(fault.ErrUnsupported, format+" is not supported", args...)
}

// FromLibrary gives a kind to the error of another package's decoder.
func FromLibrary(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fault.ErrTruncated
	}
	return Malformed("%v", err)
}

// Flaws lists what is wrong with a file that can be read all the same. They become
// notes only once it has been read, so that a refusal stands alone.
type Flaws []string

// maxFlaws keeps a file that is wrong in a thousand ways from filling the screen.
const maxFlaws = 20

// Add lists a flaw, unless it is listed already.
func (f *Flaws) Add(format string, args ...any) {
	if len(*f) > maxFlaws {
		return
	}
	text := fmt.Sprintf(format, args...)
	switch {
	case slices.Contains(*f, text):
	case len(*f) == maxFlaws:
		*f = append(*f, "the file has more flaws than these")
	default:
		*f = append(*f, text)
	}
}

// Tell gives a note for each flaw.
func (f Flaws) Tell(d *Decoder) {
	for _, text := range f {
		Tell(d.Note, raster.NoteFlaw, "%s", text)
	}
}

// The flaws that several formats share.
const (
	FlawSurplus  = "the file holds more pixel data than its size calls for; left out the rest"
	FlawCutShort = "the file's end is missing or damaged; no frame lacks a pixel, but whatever followed is lost"
)

// CoverIndexes gives a colour to each pixel that has none in the palette, which the still
// images share. It reports whether there was such a pixel.
func (f *Flaws) CoverIndexes(images ...*raster.Image) bool {
	var highest byte
	for _, m := range images {
		highest = max(highest, slices.Max(m.Pix()))
	}
	if int(highest) < len(images[0].Palette) {
		return false
	}
	f.Add("some pixels name a colour that the palette does not have; they are black")
	palette := PadPalette(images[0].Palette, highest)
	for _, m := range images {
		m.Palette = palette
	}
	return true
}

// PadPalette returns a palette that has an entry for index. New entries are opaque
// black. Viewers differ, and that is what libpng gives, and Chromium for a GIF.
func PadPalette(palette []color.NRGBA, index byte) []color.NRGBA {
	palette = slices.Clip(palette) // other frames may share it
	for len(palette) <= int(index) {
		palette = append(palette, color.NRGBA{A: raster.Opaque8})
	}
	return palette
}
