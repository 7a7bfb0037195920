package imgio

import "slices"

// A tiffExtra holds "I" or "M" for the file's byte order, a tag and a type with the
// high byte first, and the value as the file had it. A value of bytes may hide
// numbers, as Photoshop's layers do, so it only goes into a file of the same order.
const tiffExtraHeadSize = 5

const tagCredentials = 52545

// rewrittenTags are read as pixels or as plain metadata, or only say how the old file
// stored its pixels. So are storageTags and descriptiveTags.
var rewrittenTags = []uint16{
	tagDescription, tagXMP, tagProfile, tagXResolution, tagYResolution, tagResolutionUnit,
	tagSubfileType, tagFillOrder, tagFaxOptions, tagPredictor, tagColorMap, tagExtraSamples, tagSampleFormat,
	tagTileWidth, tagTileHeight, tagTileOffsets, tagTileSizes, tagJPEGTables, tagChromaWeights, tagChromaPosition,
	255,      // SubfileType, the older form
	288, 289, // FreeOffsets and FreeByteCounts
	293, 326, 327, 328, // a fax's options, and its bad lines
	512, 515, 517, 518, 519, 520, 521, // old-style JPEG's settings and tables
	32995, 32996, 32997, 32998, // Matteing, DataType, ImageDepth and TileDepth
}

// offsetTags are known to point to other parts of the file, which are not carried.
var offsetTags = []uint16{
	tagSubDirectories, tagInterop, tagMakerNote,
	400,          // GlobalParametersIFD
	33628, 33631, // MetaMorph's
	34412, // Zeiss's
	50740, // DNGPrivateData
}

// sampleTags are true only of the samples as the file stored them.
var sampleTags = []uint16{
	tagPhotoshopLayers, tagBlackAndWhite,
	280, 281, 340, 341, // the least and greatest values
	290, 291, 301, 342, // curves of response and transfer
	332, 333, 334, 336, // inks
	42113, // GDAL's value for "no data"
}

// gridTags are true only of the rows and columns as the file stored them.
var gridTags = []uint16{
	tagPhotoshopLayers,
	286, 287, // XPosition and YPosition
	33550, 33920, 33922, 34264, 50844, // the ways from a pixel to a place on Earth
}

// tiffField returns the field in a tiffExtra, and the byte order of its value.
func (c Chunk) tiffField() (f field, order byteOrder, ok bool) {
	if c.Type != tiffExtra || len(c.Data) < tiffExtraHeadSize {
		return field{}, nil, false
	}
	order = le
	if c.Data[0] == 'M' {
		order = be
	}
	f = field{tag: be.Uint16(c.Data[1:3]), kind: be.Uint16(c.Data[3:5]), value: c.Data[tiffExtraHeadSize:]}
	return f, order, typeSizes[f.kind] > 0
}

// isFieldOf reports whether c is a tiffExtra with one of these tags.
func (c Chunk) isFieldOf(tags []uint16) bool {
	f, _, ok := c.tiffField()
	return ok && slices.Contains(tags, f.tag)
}

// tiffExtras returns the fields that tiffMetadata does not take.
func tiffExtras(page directory) Metadata {
	var meta Metadata
	if page.number(tagCompression, tiffRaw) != tiffRaw {
		meta = append(meta, Chunk{Type: tiffPacked})
	}
	known := slices.Concat(rewrittenTags, storageTags, descriptiveTags)
	if page.number(tagPhotometric, whiteIsZero) == photoYCbCr {
		known = append(known, tagBlackAndWhite) // there it is part of the coding
	}

	hasNoUnit := page.number(tagResolutionUnit, unitInch) == unitNone
	if hasNoUnit && !slices.Equal(page.numbers(tagXResolution), page.numbers(tagYResolution)) {
		meta.addLost("the TIFF's pixel aspect ratio")
	}

	fields, unreadable := page.allFields()
	orderMark := page.header(0)[0]
	size := 0
	for _, f := range fields {
		switch {
		case slices.Contains(known, f.tag) || len(f.value) == 0:
		case f.tag == tagCredentials:
			meta.addLost(credentialsName(tiffTagName(f.tag)))
		case f.kind == typeDirectory, slices.Contains(offsetTags, f.tag), size+len(f.value) > MaxMetadata:
			meta.addLost(tiffTagName(f.tag))
		default:
			size += len(f.value) // fields may overlap, and so outgrow their file
			head := be.AppendUint16(be.AppendUint16([]byte{orderMark}, f.tag), f.kind)
			meta = append(meta, Chunk{Type: tiffExtra, Data: append(head, f.value...)})
		}
	}
	for _, tag := range unreadable {
		meta.addLost(tiffTagName(tag))
	}
	return meta
}

// allFields returns d's fields with those that were passed over at first, and the
// tags of those that have no known type, are too large or are cut short.
func (d directory) allFields() (fields []field, unreadable []uint16) {
	fields = slices.Clone(d.fields)
	for _, entry := range d.passedOver {
		f, length, known := d.parseEntry(entry)
		var err error
		wanted := known && length <= MaxMetadata
		if wanted {
			f.value, err = d.value(entry[8:12], length)
		}
		if wanted && err == nil {
			fields = append(fields, f)
		} else {
			unreadable = append(unreadable, f.tag)
		}
	}
	return fields, unreadable
}

// addTIFFExtras adds the carried fields to a directory that has only those of EXIF.
func (e *encoder) addTIFFExtras(d *directory, meta Metadata) {
	for _, c := range meta {
		f, order, ok := c.tiffField()
		if !ok {
			continue
		}
		if len(d.fields) == 0 {
			d.order = order
		}
		if order == d.order {
			d.fields = append(d.fields, f)
		} else { // the EXIF is from another file
			e.leaveOut(tiffTagName(f.tag), c)
		}
	}
}
