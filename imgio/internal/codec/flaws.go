package codec

import (
	"fmt"
	"image/color"
	"slices"

	"example.com/scramble/imgio/raster"
)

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

// Remove takes a flaw off the list.
func (f *Flaws) Remove(text string) {
	*f = slices.DeleteFunc(*f, func(listed string) bool { return listed == text })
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
