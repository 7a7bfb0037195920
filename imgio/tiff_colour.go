package imgio

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"slices"
)

// A tiffModel says what a page's samples stand for.
type tiffModel struct{ photometric, samples int64 }

// tiffColours holds the models that are read, and the channels that store them.
var tiffColours = map[tiffModel]Color{
	{photometric: whiteIsZero, samples: 1}:  Gray,
	{photometric: blackIsZero, samples: 1}:  Gray,
	{photometric: blackIsZero, samples: 2}:  GrayAlpha,
	{photometric: photoPalette, samples: 1}: Paletted,
	{photometric: photoRGB, samples: 3}:     RGB,
	{photometric: photoRGB, samples: 4}:     RGBA,
	{photometric: photoCMYK, samples: 4}:    RGBA, // until interpret converts the inks
}

var photometricNames = map[int64]string{
	whiteIsZero:  "grey",
	blackIsZero:  "grey",
	photoRGB:     "RGB",
	photoPalette: "palette",
	photoCMYK:    "CMYK",
	photoYCbCr:   "YCbCr",
	photoLab:     "Lab",
	photoICCLab:  "Lab",
}

// tiffLayout returns a layout with as many samples as the page has.
func tiffLayout(page directory) (Layout, error) {
	model := tiffModel{
		photometric: page.number(tagPhotometric, whiteIsZero),
		samples:     page.number(tagSamples, 1),
	}
	if model.photometric == photoYCbCr && page.number(tagCompression, tiffRaw) == tiffJPEG {
		model.photometric = photoRGB // the JPEG decoder converts it
	}
	colour, known := tiffColours[model]
	if !known {
		name := cmp.Or(photometricNames[model.photometric], "this kind of")
		return Layout{}, unsupported("%s TIFF with %d channels", name, model.samples)
	}
	if !allEqual(page.numbers(tagSampleFormat), unsignedSamples) {
		return Layout{}, unsupported("TIFF with signed or floating-point samples")
	}
	depth := page.number(tagBitsPerSample, 1)
	l := Layout{Color: colour, Depth: int(depth)}
	if !l.legal() || !allEqual(page.numbers(tagBitsPerSample), depth) {
		return Layout{}, unsupported("TIFF with %d-bit samples of this kind", depth)
	}
	return l, nil
}

func allEqual(values []int64, want int64) bool {
	return !slices.ContainsFunc(values, func(v int64) bool { return v != want })
}

// interpret turns the stored samples into the colours that they stand for.
func (d *decoder) interpret(page directory, m *Image) (*Image, error) {
	const unspecifiedSample = 0 // a value of tagExtraSamples (section 18)
	photometric := page.number(tagPhotometric, whiteIsZero)
	extra := page.number(tagExtraSamples, straightAlpha) // old writers of RGBA leave the tag out
	switch {
	case photometric == whiteIsZero:
		invert(m)
	case photometric == photoPalette:
		return withColorMap(m, page.numbers(tagColorMap))
	case photometric == photoCMYK:
		m = fromCMYK(m)
		d.dropCMYKProfile(m)
	case m.Color.HasAlpha() && extra == unspecifiedSample:
		d.dropPadding(m)
	case m.Color.HasAlpha() && extra == premultipliedAlpha:
		divideByAlpha(m)
		d.note(NoteInexact, "divided the TIFF's premultiplied colours by their alpha")
	default:
		return m, nil
	}
	m.Meta = m.Meta.WithoutLayout() // the samples are no longer those that were stored
	return m, nil
}

// dropPadding removes m's last channel, which the file does not declare as alpha.
// The pixels close up in their own memory.
func (d *decoder) dropPadding(m *Image) {
	pix := m.Pix()
	paddedSize := m.PixelSize()
	m.Color &^= alphaBit
	size := m.PixelSize()

	firstPadding := bytes.Clone(pix[size:paddedSize])
	varies := false
	kept := pix[:0]
	for pixel := range slices.Chunk(pix, paddedSize) {
		varies = varies || !bytes.Equal(pixel[size:], firstPadding)
		kept = append(kept, pixel[:size]...)
	}
	m.Frames[0].Pix = kept
	if varies {
		d.notePadding("TIFF")
	}
}

// invert flips every bit of every sample.
func invert(m *Image) {
	pix := m.Pix()
	usedBits := byte(m.maxSample())
	for i := range pix {
		pix[i] ^= usedBits
	}
}

// divideByAlpha undoes premultiplied alpha.
func divideByAlpha(m *Image) {
	pix := m.Pix()
	full := m.maxSample()
	channels := m.Color.Channels()
	for pixel := range m.Width * m.Height {
		first := pixel * channels
		last := first + channels - 1
		alpha := uint32(m.sample(pix, last))
		if alpha == 0 {
			continue
		}
		for i := first; i < last; i++ {
			v := (uint32(m.sample(pix, i))*full + alpha/2) / alpha
			m.setSample(pix, i, uint16(min(v, full)))
		}
	}
}

// withColorMap applies a palette of 16-bit colours, which lists all the reds, then
// the greens, then the blues (section 5). Nearly all are 8-bit colours widened;
// one that is not gives a 16-bit image.
func withColorMap(m *Image, table []int64) (*Image, error) {
	n := 1 << m.Depth
	if len(table) != 3*n {
		return nil, malformed("its palette has %d values, not %d", len(table), 3*n)
	}
	red, green, blue := table[:n], table[n:2*n], table[2*n:]

	unit, widened := colorMapUnit(table)
	if widened {
		m.Palette = make([]color.NRGBA, n)
		for i := range n {
			m.Palette[i] = color.NRGBA{
				R: byte(red[i] / unit),
				G: byte(green[i] / unit),
				B: byte(blue[i] / unit),
				A: opaque8,
			}
		}
		return m, nil
	}
	rgb16 := Layout{Color: RGB, Depth: 16}
	m.Meta = m.Meta.WithoutLayout()
	return m.mapFrames(rgb16, func(dst, src []byte) {
		for i, index := range src {
			rgb16.setSample(dst, 3*i, uint16(red[index]))
			rgb16.setSample(dst, 3*i+1, uint16(green[index]))
			rgb16.setSample(dst, 3*i+2, uint16(blue[index]))
		}
	}), nil
}

// colorMapUnit returns the factor by which 8-bit colours were widened, if they
// were. Writers leave the byte as it is, repeat it, or shift it.
func colorMapUnit(table []int64) (unit int64, found bool) {
	for _, unit := range []int64{1, byteUnit, 1 << 8} {
		misfit := func(v int64) bool { return v%unit != 0 || v/unit > math.MaxUint8 }
		if !slices.ContainsFunc(table, misfit) {
			return unit, true
		}
	}
	return 0, false
}
