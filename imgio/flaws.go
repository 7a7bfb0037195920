package imgio

import (
	"fmt"
	"image/color"
	"slices"
)

// flaws lists what is wrong with a file that can be read all the same. They become
// notes only once it has been read, so that a refusal stands alone.
type flaws []string

// maxFlaws keeps a file that is wrong in a thousand ways from filling the screen.
const maxFlaws = 20

// add lists a flaw, unless it is listed already.
func (f *flaws) add(format string, args ...any) {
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

func (f *flaws) remove(text string) {
	*f = slices.DeleteFunc(*f, func(listed string) bool { return listed == text })
}

func (f flaws) tell(d *decoder) {
	for _, text := range f {
		d.note(NoteFlaw, "%s", text)
	}
}

// The flaws that several formats share.
const (
	flawSurplus     = "the file holds more pixel data than its size calls for; left out the rest"
	flawPastPalette = "some pixels name a colour that the palette does not have; they are black"
	flawCutShort    = "the file's end is missing or damaged; no frame lacks a pixel, but whatever followed is lost"
)

// coverIndexes gives a colour to each pixel of a still image that has none in the palette.
func (f *flaws) coverIndexes(m *Image) {
	highest := slices.Max(m.Pix())
	if int(highest) >= len(m.Palette) {
		f.add(flawPastPalette)
		m.Palette = padPalette(m.Palette, highest)
	}
}

// padPalette returns a palette that has an entry for index. New entries are opaque
// black. Viewers differ, and that is what libpng gives, and Chromium for a GIF.
func padPalette(palette []color.NRGBA, index byte) []color.NRGBA {
	palette = slices.Clip(palette) // other frames may share it
	for len(palette) <= int(index) {
		palette = append(palette, color.NRGBA{A: opaque8})
	}
	return palette
}
