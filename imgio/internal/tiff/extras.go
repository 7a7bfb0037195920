package tiff

import (
	"bytes"
	"encoding/binary"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

// rewrittenTags are read as pixels or as plain metadata, or only say how the old file
// stored its pixels. So are meta.StorageTags and meta.DescriptiveTags.
var rewrittenTags = []uint16{
	meta.TagDescription, meta.TagXMP, meta.TagProfile, meta.TagXResolution, meta.TagYResolution, meta.TagResolutionUnit,
	meta.TagFillOrder, meta.TagFaxOptions, meta.TagPredictor, meta.TagColorMap,
	meta.TagExtraSamples, meta.TagSampleFormat, meta.TagJPEGTables, meta.TagChromaWeights, meta.TagChromaPosition,
	meta.TagTileWidth, meta.TagTileHeight, meta.TagTileOffsets, meta.TagTileSizes,
	255,      // SubfileType, the older form
	288, 289, // FreeOffsets and FreeByteCounts
	293, 326, 327, 328, // a fax's options, and its bad lines
	512, 515, 517, 518, 519, 520, 521, // old-style JPEG's settings and tables
	32997, 32998, // ImageDepth and TileDepth: any further slices are unused bytes
}

// meaningTags say what a page is for, or what its samples mean, unless they are 0. They
// are not carried.
var meaningTags = []uint16{
	meta.TagSubfileType,
	32995, 32996, // Matteing and DataType, which are obsolete
}

// offsetTags are known to point to other parts of the file, which are not carried.
var offsetTags = []uint16{
	meta.TagSubDirectories, meta.TagInterop, meta.TagMakerNote,
	400,          // GlobalParametersIFD
	33628, 33631, // MetaMorph's
	34412, // Zeiss's
	50740, // DNGPrivateData
}

// readExtras returns the fields that readMetadata does not take.
func readExtras(page meta.Directory) raster.Metadata {
	var metadata raster.Metadata
	if page.Number(meta.TagCompression, compressionNone) != compressionNone {
		metadata = append(metadata, raster.Chunk{Type: meta.TIFFPacked})
	}
	known := slices.Concat(rewrittenTags, meaningTags, meta.StorageTags, meta.DescriptiveTags)
	if page.Number(meta.TagPhotometric, whiteIsZero) == photoYCbCr {
		known = append(known, meta.TagBlackAndWhite) // there it is part of the coding
	}

	hasNoUnit := page.Number(meta.TagResolutionUnit, meta.UnitInch) == meta.UnitNone
	if hasNoUnit && !slices.Equal(page.Numbers(meta.TagXResolution), page.Numbers(meta.TagYResolution)) {
		metadata.AddLost("the TIFF's pixel aspect ratio")
	} else {
		metadata = append(metadata, exactResolution(page)...)
	}

	fields, unreadable := page.AllFields()
	size := 0
	for _, f := range fields {
		switch {
		case slices.Contains(known, f.Tag) || len(f.Value) == 0:
		case f.Tag == meta.TagCredentials:
			metadata.AddLost(meta.CredentialsName(meta.TIFFTagName(f.Tag)))
		case f.Kind == meta.TypeDirectory, slices.Contains(offsetTags, f.Tag), size+len(f.Value) > meta.MaxSize:
			metadata.AddLost(meta.TIFFTagName(f.Tag))
		default:
			size += len(f.Value) // fields may overlap, and so outgrow their file
			metadata = append(metadata, extraOf(page, f))
		}
	}
	for _, tag := range unreadable {
		metadata.AddLost(meta.TIFFTagName(tag))
	}
	return metadata
}

// extraOf returns the chunk that carries one of a page's fields.
func extraOf(page meta.Directory, f meta.Field) raster.Chunk {
	orderMark := page.Header(0)[0]
	head := binary.BigEndian.AppendUint16([]byte{orderMark}, f.Tag)
	head = binary.BigEndian.AppendUint16(head, f.Kind)
	return raster.Chunk{Type: meta.TIFFExtra, Data: append(head, f.Value...)}
}

// resolutionOf returns a page's resolution as metadata has it, in whole pixels to the metre.
func resolutionOf(page meta.Directory) meta.Resolution {
	x := meta.ResolutionOf(page, meta.TagXResolution)
	y := meta.ResolutionOf(page, meta.TagYResolution)
	return meta.NewResolution(x, y)
}

// exactResolution returns the fields of a resolution that would otherwise come back rounded,
// in another unit, or not at all, as a microscope's scale would.
func exactResolution(page meta.Directory) (extras raster.Metadata) {
	rounded := meta.Directory{Order: page.Order}
	rounded.SetResolution(resolutionOf(page))
	isSame := true
	for _, tag := range meta.ResolutionTags {
		if f := page.Field(tag); len(f.Value) > 0 {
			extras = append(extras, extraOf(page, f))
			isSame = isSame && bytes.Equal(f.Value, rounded.Field(tag).Value)
		}
	}
	if isSame {
		return nil
	}
	return extras
}

// addExtras adds the carried fields to a directory that has only those of EXIF.
func addExtras(e *codec.Encoder, d *meta.Directory, metadata raster.Metadata) {
	for _, c := range metadata {
		f, order, ok := c.TIFFField()
		if !ok {
			continue
		}
		if len(d.Fields) == 0 {
			d.Order = order
		}
		if order == d.Order {
			d.Fields = append(d.Fields, f)
		} else { // the EXIF is from another file
			e.LeaveOut(meta.TIFFTagName(f.Tag), c)
		}
	}
}
