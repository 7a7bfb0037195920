package tiff

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// maxPixelBytes is set by offsets, which have 32 bits and must reach the metadata
// after the pixels.
const maxPixelBytes = math.MaxUint32 - 4*meta.MaxSize

// Encode plans the pixels and then the directory. The pixels are one uncompressed strip,
// which every reader takes, unless they came from a TIFF that was compressed.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	stored := *m
	stored.Layout = layoutFor(m)
	rowSize := stored.PackedSize(m.Width)
	rawSize := int64(m.Height) * int64(rowSize)
	if rawSize > maxPixelBytes {
		return nil, e.CannotHold("4 GiB of pixels")
	}
	dir := metadataFields(e, &stored)
	describePixels(&dir, &stored)

	// The file takes the byte order of its EXIF and extras, whose values are then copied whole.
	s := stripWriter{image: m, layout: stored.Layout, swap: stored.Depth == 16 && !dir.BigEndian()}
	if len(m.Meta.Only(meta.TIFFPacked)) == 0 {
		head, tail, err := around(dir, []uint32{uint32(rawSize)})
		return func(out *codec.Output) error {
			out.Put(head)
			s.writeRows(out, 0, m.Height)
			out.Put(tail)
			return nil
		}, err
	}

	const stripSize = 256 << 10 // large enough for deflate to do its best
	rows := min(raw.CeilDiv(stripSize, rowSize), m.Height)
	dir.Set(meta.TagRowsPerStrip, meta.TypeLong, uint32(rows))
	dir.Set(meta.TagCompression, meta.TypeShort, compressionDeflate)
	if stored.Depth >= 8 && stored.Color != raster.Paletted {
		s.differences = true
		dir.Set(meta.TagPredictor, meta.TypeShort, predictorHorizontal)
	}
	return func(out *codec.Output) error {
		strips, err := s.deflateStrips(rows, e.Jobs)
		if err != nil {
			return err
		}
		var sizes []uint32
		for _, strip := range strips {
			sizes = append(sizes, uint32(len(strip)))
		}
		head, tail, err := around(dir, sizes)
		if err == nil {
			out.Put(slices.Concat([][]byte{head}, strips, [][]byte{tail})...)
		}
		return err
	}, nil
}

// around returns the bytes of the file before and after strips of these sizes.
func around(d meta.Directory, sizes []uint32) (head, tail []byte, err error) {
	var total uint32
	for _, size := range sizes {
		total += size
	}
	padding := make([]byte, total%meta.WordSize)
	gap := total + uint32(len(padding))
	head = d.Head(gap)

	var offsets []uint32
	offset := uint32(len(head))
	for _, size := range sizes {
		offsets = append(offsets, offset)
		offset += size
	}
	d.Set(meta.TagStripOffsets, meta.TypeLong, offsets...)
	d.Set(meta.TagStripSizes, meta.TypeLong, sizes...)
	headAndTail := d.AppendTo(head, gap, 0)
	if len(headAndTail) > meta.MaxSize {
		return nil, nil, codec.ErrMetadataSize
	}
	return head, append(padding, headAndTail[len(head):]...), nil
}

// layoutFor returns a layout that TIFF has, and that holds m exactly.
func layoutFor(m *raster.Image) raster.Layout {
	if !m.Transparent() || m.Color.HasAlpha() {
		return m.Layout
	}
	needed := m.Narrowest() // a colour key or a palette is transparent, if any pixel uses that
	if needed.Color.HasAlpha() {
		return needed
	}
	return raster.Direct(m.Color.HasColor(), false, max(m.Depth, 8))
}

// describePixels sets the fields for pixels of m's size and layout, as one strip.
func describePixels(d *meta.Directory, m *raster.Image) {
	channels := m.Color.Channels()
	d.Set(meta.TagWidth, meta.TypeLong, uint32(m.Width))
	d.Set(meta.TagHeight, meta.TypeLong, uint32(m.Height))
	d.Set(meta.TagSamples, meta.TypeShort, uint32(channels))
	d.Set(meta.TagBitsPerSample, meta.TypeShort, slices.Repeat([]uint32{uint32(m.Depth)}, channels)...)
	d.Set(meta.TagCompression, meta.TypeShort, compressionNone)
	d.Set(meta.TagRowsPerStrip, meta.TypeLong, uint32(m.Height))
	unit := d.Number(meta.TagColorMap, raster.ByteUnit) // see withColorMap
	d.Remove(meta.TagColorMap)
	switch m.Color {
	case raster.Gray, raster.GrayAlpha:
		d.Set(meta.TagPhotometric, meta.TypeShort, blackIsZero)
	case raster.RGB, raster.RGBA:
		d.Set(meta.TagPhotometric, meta.TypeShort, photoRGB)
	case raster.Paletted:
		d.Set(meta.TagPhotometric, meta.TypeShort, photoPalette)
		d.Set(meta.TagColorMap, meta.TypeShort, colorMap(m.Layout, uint32(unit))...)
	}
	if m.Color.HasAlpha() {
		d.Set(meta.TagExtraSamples, meta.TypeShort, straightAlpha)
	}
}

// colorMap returns a red, a green and a blue for every index, widened by a factor.
func colorMap(l raster.Layout, unit uint32) []uint32 {
	var red, green, blue [256]uint32
	for i, c := range l.Palette {
		red[i] = unit * uint32(c.R)
		green[i] = unit * uint32(c.G)
		blue[i] = unit * uint32(c.B)
	}
	n := 1 << l.Depth
	return slices.Concat(red[:n], green[:n], blue[:n])
}

// metadataFields returns the fields for m's metadata, and notes what they cannot hold.
func metadataFields(e *codec.Encoder, m *raster.Image) meta.Directory {
	resources, metadata := codec.CutResources(codec.JoinXMP(e.SuitProfile(m.Meta, m.Layout)))
	d, lost := meta.EXIFForTIFF(metadata.Find("eXIf"))
	for _, what := range lost {
		e.LeaveOut(what, metadata.Only("eXIf")...)
	}
	if len(lost) > 0 && len(d.Fields) > 0 {
		e.Remnants.Add("eXIf", d.AsEXIF())
	}
	e.NoteLostMetadata(metadata)

	addExtras(e, &d, metadata)
	isCarried := d.Field(meta.TagXResolution).Value != nil // see exactResolution
	if !isCarried || !bytes.Equal(resolutionOf(d), metadata.Resolution()) {
		d.SetResolution(metadata.Resolution())
	}
	d.SetResources(resources)
	addComment(&d, metadata.Text(meta.CommentKeyword))
	d.SetBytes(meta.TagXMP, meta.TypeByte, []byte(metadata.Text(meta.XMPKeyword)))
	d.SetBytes(meta.TagProfile, meta.TypeUndefined, metadata.Profile())
	return d
}

// addComment puts a comment into the description, below any caption from EXIF.
// TIFF has one field for the two.
func addComment(d *meta.Directory, comment string) {
	if comment == "" {
		return
	}
	caption := strings.TrimRight(string(d.Field(meta.TagDescription).Value), "\x00 ")
	if caption != "" && caption != comment {
		comment = caption + "\n" + comment
	}
	d.SetBytes(meta.TagDescription, meta.TypeASCII, []byte(comment+"\x00"))
}
