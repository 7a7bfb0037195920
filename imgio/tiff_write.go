package imgio

import (
	"bytes"
	"io"
	"math"
	"slices"
)

// tiff writes one uncompressed strip, which every reader takes.
func (e *encoder) tiff(w io.Writer, m *Image) error {
	m, err := e.fit(m, func(l Layout) Layout {
		if l.Color == Paletted && !l.transparent() {
			return Layout{Color: Paletted, Depth: 8, Palette: l.Palette}
		}
		return direct(l.Color&RGB != 0, l.Color.HasAlpha(), max(l.Depth, 8))
	})
	if err != nil {
		return err
	}
	pix := m.Pix()
	if int64(len(pix)) > math.MaxUint32-4*MaxMetadata {
		return e.cannotHold("4 GiB of pixels")
	}
	// The file takes the byte order of its EXIF, whose values are then copied whole.
	dir := exifDirectory(m.Meta.find("eXIf")).descriptive()
	if m.Depth == 16 && dir.order == byteOrder(le) {
		pix = bytes.Clone(pix)
		swapBytes(pix)
	}
	const headerSize = 8
	dir.set(tagWidth, typeLong, uint32(m.Width))
	dir.set(tagHeight, typeLong, uint32(m.Height))
	dir.set(tagBitsPerSample, typeShort, slices.Repeat([]uint32{uint32(m.Depth)}, m.Color.Channels())...)
	dir.set(tagCompression, typeShort, tiffRaw)
	dir.set(tagPhotometric, typeShort, map[Color]uint32{Gray: blackIsZero, RGB: photoRGB, Paletted: photoPalette}[m.Color&^GrayAlpha])
	dir.set(tagStripOffsets, typeLong, headerSize)
	dir.set(tagSamples, typeShort, uint32(m.Color.Channels()))
	dir.set(tagRowsPerStrip, typeLong, uint32(m.Height))
	dir.set(tagStripSizes, typeLong, uint32(len(pix)))
	if m.Color.HasAlpha() {
		dir.set(tagExtraSamples, typeShort, straightAlpha)
	}
	if m.Color == Paletted {
		table := make([]uint32, 3*256)
		for i, c := range m.Palette {
			table[i], table[256+i], table[512+i] = uint32(c.R)*0x101, uint32(c.G)*0x101, uint32(c.B)*0x101
		}
		dir.set(tagColorMap, typeShort, table...)
	}
	if x, y := m.Meta.resolution(); x > 0 {
		const centimetre = 3
		dir.set(tagXResolution, typeRational, x, 100)
		dir.set(tagYResolution, typeRational, y, 100)
		dir.set(tagResolutionUnit, typeShort, centimetre)
	}
	if comment := m.Meta.text(commentKeyword); comment != "" {
		dir.setBytes(tagDescription, typeASCII, []byte(comment+"\x00"))
	}
	dir.setBytes(tagXMP, typeByte, []byte(m.Meta.text(xmpKeyword)))
	dir.setBytes(tagProfile, typeUndefined, m.Meta.profile())
	e.noteLostMetadata(m.Meta)

	padding := make([]byte, len(pix)%2)
	offset := uint32(headerSize + len(pix) + len(padding))
	tail := dir.appendTo(nil, offset, 0)
	if len(tail) > MaxMetadata {
		return errMetadataSize
	}
	return writeAll(w, dir.header(offset), pix, padding, tail)
}
