package tiff

import (
	"cmp"
	"math"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// fromCMYK takes the four channels of inks as cyan, magenta, yellow and black,
// and returns RGB, which overwrites the inks. Each ink takes away its share of the
// light that is left.
func fromCMYK(inks *raster.Image) *raster.Image {
	const black = 3 // the channel
	full := inks.MaxSample()
	pix := inks.Pix()
	for i := range inks.Width * inks.Height {
		leftByBlack := full - uint32(inks.Sample(pix, 4*i+black))
		for c := range 3 {
			leftByInk := full - uint32(inks.Sample(pix, 4*i+c))
			light := (leftByInk*leftByBlack + full/2) / full
			inks.SetSample(pix, 3*i+c, uint16(light))
		}
	}
	rgb := *inks
	rgb.Layout = raster.Layout{Color: raster.RGB, Depth: inks.Depth}
	rgb.Frames = []raster.Frame{{Pix: pix[:rgb.Height*rgb.Stride()]}}
	return &rgb
}

// A colourModel says what a page's samples stand for.
type colourModel struct{ photometric, samples int64 }

// colours holds the models that are read, and the channels that store them.
var colours = map[colourModel]raster.Color{
	{photometric: whiteIsZero, samples: 1}:  raster.Gray,
	{photometric: blackIsZero, samples: 1}:  raster.Gray,
	{photometric: blackIsZero, samples: 2}:  raster.GrayAlpha,
	{photometric: photoPalette, samples: 1}: raster.Paletted,
	{photometric: photoRGB, samples: 3}:     raster.RGB,
	{photometric: photoRGB, samples: 4}:     raster.RGBA,
	{photometric: photoCMYK, samples: 4}:    raster.RGBA, // until interpret converts the inks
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

// layoutOf returns a layout with as many samples as the page has.
func layoutOf(page meta.Directory) (raster.Layout, error) {
	model := colourModel{
		photometric: page.Number(meta.TagPhotometric, whiteIsZero),
		samples:     page.Number(meta.TagSamples, 1),
	}
	if model.photometric == photoYCbCr && page.Number(meta.TagCompression, compressionNone) == compressionJPEG {
		model.photometric = photoRGB // the JPEG decoder converts it
	}
	colour, known := colours[model]
	if !known {
		name := cmp.Or(photometricNames[model.photometric], "this kind of")
		return raster.Layout{}, codec.Unsupported("%s TIFF with %d channels", name, model.samples)
	}
	if !allEqual(page.Numbers(meta.TagSampleFormat), unsignedSamples) {
		return raster.Layout{}, codec.Unsupported("TIFF with signed or floating-point samples")
	}
	depth := page.Number(meta.TagBitsPerSample, 1)
	l := raster.Layout{Color: colour, Depth: int(depth)}
	if !l.Legal() || !allEqual(page.Numbers(meta.TagBitsPerSample), depth) {
		return raster.Layout{}, codec.Unsupported("TIFF with %d-bit samples of this kind", depth)
	}
	return l, nil
}

func allEqual(values []int64, want int64) bool {
	return !slices.ContainsFunc(values, func(v int64) bool { return v != want })
}

// interpret turns the stored samples into the colours that they stand for.
func interpret(d *codec.Decoder, page meta.Directory, m *raster.Image) (*raster.Image, error) {
	const unspecifiedSample = 0 // a value of meta.TagExtraSamples (section 18)
	photometric := page.Number(meta.TagPhotometric, whiteIsZero)
	extra := page.Number(meta.TagExtraSamples, straightAlpha) // old writers of RGBA leave the tag out
	switch {
	case photometric == whiteIsZero:
		invert(m)
		d.Loses("its samples as stored, in which 0 is white")
	case photometric == photoPalette:
		return withColorMap(d, page, m)
	case photometric == photoCMYK:
		m = fromCMYK(m)
		d.DropCMYKProfile(m)
	case m.Color.HasAlpha() && extra == unspecifiedSample:
		d.DropPadding(m)
	case m.Color.HasAlpha() && extra == premultipliedAlpha:
		divideByAlpha(m)
		codec.Tell(d.Note, raster.NoteInexact, "divided the TIFF's premultiplied colours by their alpha")
	default:
		return m, nil
	}
	m.Meta = m.Meta.WithoutLayout() // the samples are no longer those that were stored
	return m, nil
}

// invert flips every bit of every sample.
func invert(m *raster.Image) {
	pix := m.Pix()
	usedBits := byte(m.MaxSample())
	for i := range pix {
		pix[i] ^= usedBits
	}
}

// divideByAlpha undoes premultiplied alpha.
func divideByAlpha(m *raster.Image) {
	pix := m.Pix()
	full := m.MaxSample()
	channels := m.Color.Channels()
	for pixel := range m.Width * m.Height {
		first := pixel * channels
		last := first + channels - 1
		alpha := uint32(m.Sample(pix, last))
		if alpha == 0 {
			continue
		}
		for i := first; i < last; i++ {
			v := (uint32(m.Sample(pix, i))*full + alpha/2) / alpha
			m.SetSample(pix, i, uint16(min(v, full)))
		}
	}
}

// withColorMap applies a palette of 16-bit colours, which lists all the reds, then
// the greens, then the blues (section 5). Nearly all are 8-bit colours widened;
// one that is not gives a 16-bit image.
//
// An unusual way of widening is carried as an extra: a colour map with the one factor.
func withColorMap(d *codec.Decoder, page meta.Directory, m *raster.Image) (*raster.Image, error) {
	table := page.Numbers(meta.TagColorMap)
	n := 1 << m.Depth
	if len(table) != 3*n {
		return nil, codec.Malformed("its palette has %d values, not %d", len(table), 3*n)
	}
	red, green, blue := table[:n], table[n:2*n], table[2*n:]

	unit, widened := colorMapUnit(table)
	if widened {
		var rgb []byte
		for i := range n {
			rgb = append(rgb, byte(red[i]/unit), byte(green[i]/unit), byte(blue[i]/unit))
		}
		m.Palette = raw.Palette(rgb)
		if unit != raster.ByteUnit {
			page.Set(meta.TagColorMap, meta.TypeShort, uint32(unit))
			m.Meta = append(m.Meta, extraOf(page, page.Field(meta.TagColorMap)))
		}
		return m, nil
	}
	d.Loses("its 16-bit palette")
	rgb16 := raster.Layout{Color: raster.RGB, Depth: 16}
	m.Meta = m.Meta.WithoutLayout()
	return m.MapFrames(rgb16, func(dst, src []byte) {
		for i, index := range src {
			rgb16.SetSample(dst, 3*i, uint16(red[index]))
			rgb16.SetSample(dst, 3*i+1, uint16(green[index]))
			rgb16.SetSample(dst, 3*i+2, uint16(blue[index]))
		}
	}), nil
}

// colorMapUnit returns the factor by which 8-bit colours were widened, if they
// were. Writers leave the byte as it is, repeat it, or shift it.
func colorMapUnit(table []int64) (unit int64, found bool) {
	for _, unit := range []int64{raster.ByteUnit, 1, 1 << 8} {
		misfit := func(v int64) bool { return v%unit != 0 || v/unit > math.MaxUint8 }
		if !slices.ContainsFunc(table, misfit) {
			return unit, true
		}
	}
	return 0, false
}
