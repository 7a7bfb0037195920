package imgio

import (
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
)

// tiff writes one uncompressed strip, which every reader takes, and then the
// directory.
func (e *encoder) tiff(w io.Writer, m *Image) error {
	stored := *m
	stored.Layout = tiffLayoutFor(m)

	// Offsets have 32 bits, and must reach the metadata after the pixels.
	const maxStripSize = math.MaxUint32 - 4*MaxMetadata
	stripSize := int64(m.Height) * int64(m.Width) * int64(stored.PixelSize())
	if stripSize > maxStripSize {
		return e.cannotHold("4 GiB of pixels")
	}
	padding := make([]byte, stripSize%wordSize)
	gap := uint32(stripSize) + uint32(len(padding))

	dir := e.tiffDirectory(&stored)
	head := dir.head(gap)
	dir.describePixels(&stored)
	dir.set(tagStripOffsets, typeLong, uint32(len(head)))
	dir.set(tagStripSizes, typeLong, uint32(stripSize))
	headAndTail := dir.appendTo(head, gap, 0)
	if len(headAndTail) > MaxMetadata {
		return errMetadataSize
	}

	if err := writeAll(w, head); err != nil {
		return err
	}
	// The file takes the byte order of its EXIF, whose values are then copied whole.
	swap := stored.Depth == 16 && !dir.bigEndian()
	if err := writeStrip(w, m, stored.Layout, swap); err != nil {
		return err
	}
	return writeAll(w, padding, headAndTail[len(head):])
}

// tiffLayoutFor returns a layout that TIFF has, and that holds m exactly.
func tiffLayoutFor(m *Image) Layout {
	if m.Color == Paletted && !m.transparent() {
		return Layout{Color: Paletted, Depth: 8, Palette: m.Palette}
	}
	if m.transparent() && !m.Color.HasAlpha() { // by a colour key or a palette
		needed := m.narrowest()
		if needed.Color.HasAlpha() {
			return needed
		}
	}
	return direct(m.Color.hasColour(), m.Color.HasAlpha(), max(m.Depth, 8))
}

// writeStrip writes m's pixels in layout l, with the low byte of each sample first
// if swap is set. It converts a few at a time, so that they are never held twice.
func writeStrip(w io.Writer, m *Image, l Layout, swap bool) error {
	const pixelsAtATime = 1 << 15
	sameLayout := m.equal(l)
	if sameLayout && !swap {
		return writeAll(w, m.Pix())
	}

	convert := converterFor(m.Layout, l)
	var out []byte
	for pix := range slices.Chunk(m.Pix(), pixelsAtATime*m.PixelSize()) {
		out = resized(out, len(pix)/m.PixelSize()*l.PixelSize())
		if sameLayout {
			copy(out, pix)
		} else {
			convert(out, pix)
		}
		if swap {
			swapBytes(out)
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}

// describePixels sets the fields for pixels of m's size and layout, as one strip.
func (d *directory) describePixels(m *Image) {
	channels := m.Color.Channels()
	d.set(tagWidth, typeLong, uint32(m.Width))
	d.set(tagHeight, typeLong, uint32(m.Height))
	d.set(tagSamples, typeShort, uint32(channels))
	d.set(tagBitsPerSample, typeShort, slices.Repeat([]uint32{uint32(m.Depth)}, channels)...)
	d.set(tagCompression, typeShort, tiffRaw)
	d.set(tagRowsPerStrip, typeLong, uint32(m.Height))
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

// tiffDirectory returns the fields for m's metadata, and notes what they cannot hold.
func (e *encoder) tiffDirectory(m *Image) directory {
	resources, meta := e.suitProfile(m.Meta, m.Layout).joinXMP().cutResources()
	d, lost := exifForTIFF(meta.find("eXIf"))
	for _, what := range lost {
		e.leaveOut(what)
	}
	e.noteLostMetadata(meta)

	d.setResolution(meta)
	d.setResources(resources)
	d.addComment(meta.text(commentKeyword))
	d.setBytes(tagXMP, typeByte, []byte(meta.text(xmpKeyword)))
	d.setBytes(tagProfile, typeUndefined, meta.profile())
	return d
}

// addComment puts a comment into the description, below any caption from EXIF.
// TIFF has one field for the two.
func (d *directory) addComment(comment string) {
	if comment == "" {
		return
	}
	caption := strings.TrimRight(string(d.field(tagDescription).value), "\x00 ")
	if caption != "" && caption != comment {
		comment = caption + "\n" + comment
	}
	d.setBytes(tagDescription, typeASCII, []byte(comment+"\x00"))
}
