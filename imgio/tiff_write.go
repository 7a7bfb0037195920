package imgio

import (
	"bufio"
	"io"
	"math"
	"slices"
	"strings"
)

// maxTIFFPixelBytes is set by offsets, which have 32 bits and must reach the metadata
// after the pixels.
const maxTIFFPixelBytes = math.MaxUint32 - 4*MaxMetadata

// tiff plans the pixels and then the directory. The pixels are one uncompressed strip,
// which every reader takes, unless they came from a TIFF that was compressed.
func (e *encoder) tiff(m *Image) (writeFunc, error) {
	stored := *m
	stored.Layout = tiffLayoutFor(m)
	rowSize := stored.packedSize(m.Width)
	rawSize := int64(m.Height) * int64(rowSize)
	if rawSize > maxTIFFPixelBytes {
		return nil, e.cannotHold("4 GiB of pixels")
	}
	dir := e.tiffDirectory(&stored)
	dir.describePixels(&stored)

	// The file takes the byte order of its EXIF and extras, whose values are then copied whole.
	s := stripWriter{image: m, layout: stored.Layout, swap: stored.Depth == 16 && !dir.bigEndian()}
	if len(m.Meta.only(tiffPacked)) == 0 {
		head, tail, err := dir.around([]uint32{uint32(rawSize)})
		return func(w io.Writer) error {
			out := bufio.NewWriterSize(w, pieceSize)
			_, _ = out.Write(head) // Flush reports any error
			_ = s.writeRows(out, 0, m.Height)
			_, _ = out.Write(tail)
			return out.Flush()
		}, err
	}

	const stripSize = 256 << 10 // large enough for deflate to do its best
	rows := min(ceilDiv(stripSize, rowSize), m.Height)
	dir.set(tagRowsPerStrip, typeLong, uint32(rows))
	dir.set(tagCompression, typeShort, tiffDeflate)
	if stored.Depth >= 8 && stored.Color != Paletted {
		s.differences = true
		dir.set(tagPredictor, typeShort, predictorHorizontal)
	}
	return func(w io.Writer) error {
		strips, err := s.deflateStrips(rows, e.Jobs)
		if err != nil {
			return err
		}
		return dir.writeWith(w, strips)
	}, nil
}

// writeWith writes a file of the directory and these strips.
func (d directory) writeWith(w io.Writer, strips [][]byte) error {
	var sizes []uint32
	for _, strip := range strips {
		sizes = append(sizes, uint32(len(strip)))
	}
	head, tail, err := d.around(sizes)
	if err != nil {
		return err
	}
	return writeAll(w, slices.Concat([][]byte{head}, strips, [][]byte{tail})...)
}

// around returns the bytes of the file before and after strips of these sizes.
func (d directory) around(sizes []uint32) (head, tail []byte, err error) {
	var total uint32
	for _, size := range sizes {
		total += size
	}
	padding := make([]byte, total%wordSize)
	gap := total + uint32(len(padding))
	head = d.head(gap)

	var offsets []uint32
	offset := uint32(len(head))
	for _, size := range sizes {
		offsets = append(offsets, offset)
		offset += size
	}
	d.set(tagStripOffsets, typeLong, offsets...)
	d.set(tagStripSizes, typeLong, sizes...)
	headAndTail := d.appendTo(head, gap, 0)
	if len(headAndTail) > MaxMetadata {
		return nil, nil, errMetadataSize
	}
	return head, append(padding, headAndTail[len(head):]...), nil
}

// tiffLayoutFor returns a layout that TIFF has, and that holds m exactly.
func tiffLayoutFor(m *Image) Layout {
	if !m.transparent() || m.Color.HasAlpha() {
		return m.Layout
	}
	needed := m.narrowest() // a colour key or a palette is transparent, if any pixel uses that
	if needed.Color.HasAlpha() {
		return needed
	}
	return direct(m.Color.hasColour(), false, max(m.Depth, 8))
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
		d.set(tagColorMap, typeShort, colorMap(m.Layout)...)
	}
	if m.Color.HasAlpha() {
		d.set(tagExtraSamples, typeShort, straightAlpha)
	}
}

// colorMap returns a red, a green and a blue of 16 bits for every index.
func colorMap(l Layout) []uint32 {
	var red, green, blue [256]uint32
	for i, c := range l.Palette {
		wide := widen(c)
		red[i] = uint32(wide.R)
		green[i] = uint32(wide.G)
		blue[i] = uint32(wide.B)
	}
	n := 1 << l.Depth
	return slices.Concat(red[:n], green[:n], blue[:n])
}

// tiffDirectory returns the fields for m's metadata, and notes what they cannot hold.
func (e *encoder) tiffDirectory(m *Image) directory {
	resources, meta := e.suitProfile(m.Meta, m.Layout).joinXMP().cutResources()
	d, lost := exifForTIFF(meta.find("eXIf"))
	for _, what := range lost {
		e.leaveOut(what, meta.only("eXIf")...)
	}
	if len(lost) > 0 && len(d.fields) > 0 {
		e.remnants.add("eXIf", d.asEXIF())
	}
	e.noteLostMetadata(meta)

	e.addTIFFExtras(&d, meta)
	d.setResolution(meta)
	d.setResources(resources)
	d.addComment(meta.text(commentKeyword))
	d.setBytes(tagXMP, typeByte, []byte(meta.text(xmpKeyword)))
	d.setBytes(tagProfile, typeUndefined, meta.Profile())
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
