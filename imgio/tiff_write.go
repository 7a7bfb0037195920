package imgio

import (
	"bytes"
	"image/color"
	"io"
	"math"
	"slices"
)

// tiff writes one uncompressed strip, which every reader takes, and then the
// directory.
func (e *encoder) tiff(w io.Writer, m *Image) error {
	m, err := e.fit(m, nearestTIFFLayout)
	if err != nil {
		return err
	}
	// Offsets have 32 bits, and must reach the metadata after the pixels.
	const maxStripSize = math.MaxUint32 - 4*MaxMetadata
	strip := m.Pix()
	if int64(len(strip)) > maxStripSize {
		return e.cannotHold("4 GiB of pixels")
	}

	// The file takes the byte order of its EXIF, whose values are then copied whole.
	dir := exifDirectory(m.Meta.find("eXIf")).descriptive()
	if m.Depth == 16 && !dir.bigEndian() {
		strip = bytes.Clone(strip)
		swapBytes(strip)
	}
	dir.describePixels(m)
	dir.describeMetadata(m.Meta)
	e.noteLostMetadata(m.Meta)

	padding := make([]byte, len(strip)%2) // a directory begins at an even offset
	offset := uint32(tiffHeaderSize + len(strip) + len(padding))
	tail := dir.appendTo(nil, offset, 0)
	if len(tail) > MaxMetadata {
		return errMetadataSize
	}
	return writeAll(w, dir.header(offset), strip, padding, tail)
}

func nearestTIFFLayout(l Layout) Layout {
	if l.Color == Paletted && !l.transparent() {
		return Layout{Color: Paletted, Depth: 8, Palette: l.Palette}
	}
	return direct(l.Color.hasColour(), l.Color.HasAlpha(), max(l.Depth, 8))
}

// describePixels sets the fields for m's pixels as one strip after the header.
func (d *directory) describePixels(m *Image) {
	channels := m.Color.Channels()
	d.set(tagWidth, typeLong, uint32(m.Width))
	d.set(tagHeight, typeLong, uint32(m.Height))
	d.set(tagSamples, typeShort, uint32(channels))
	d.set(tagBitsPerSample, typeShort, slices.Repeat([]uint32{uint32(m.Depth)}, channels)...)
	d.set(tagCompression, typeShort, tiffRaw)
	d.set(tagStripOffsets, typeLong, tiffHeaderSize)
	d.set(tagRowsPerStrip, typeLong, uint32(m.Height))
	d.set(tagStripSizes, typeLong, uint32(len(m.Pix())))
	switch m.Color {
	case Gray, GrayAlpha:
		d.set(tagPhotometric, typeShort, blackIsZero)
	case RGB, RGBA:
		d.set(tagPhotometric, typeShort, photoRGB)
	case Paletted:
		d.set(tagPhotometric, typeShort, photoPalette)
		d.set(tagColorMap, typeShort, colorMap(m.Palette)...)
	}
	if m.Color.HasAlpha() {
		d.set(tagExtraSamples, typeShort, straightAlpha)
	}
}

// colorMap returns 256 reds, greens and blues of 16 bits.
func colorMap(palette []color.NRGBA) []uint32 {
	var red, green, blue [256]uint32
	for i, c := range palette {
		wide := widen(c)
		red[i] = uint32(wide.R)
		green[i] = uint32(wide.G)
		blue[i] = uint32(wide.B)
	}
	return slices.Concat(red[:], green[:], blue[:])
}

// describeMetadata sets the fields for the metadata that is not EXIF.
func (d *directory) describeMetadata(meta Metadata) {
	x, y := meta.resolution()
	if x > 0 {
		d.set(tagXResolution, typeRational, x, centimetresPerMetre)
		d.set(tagYResolution, typeRational, y, centimetresPerMetre)
		d.set(tagResolutionUnit, typeShort, unitCentimetre)
	}
	comment := meta.text(commentKeyword)
	if comment != "" {
		d.setBytes(tagDescription, typeASCII, []byte(comment+"\x00"))
	}
	d.setBytes(tagXMP, typeByte, []byte(meta.text(xmpKeyword)))
	d.setBytes(tagProfile, typeUndefined, meta.profile())
}
