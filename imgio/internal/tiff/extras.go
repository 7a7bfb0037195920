package tiff

import (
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
	meta.TagSubfileType, meta.TagFillOrder, meta.TagFaxOptions, meta.TagPredictor, meta.TagColorMap,
	meta.TagExtraSamples, meta.TagSampleFormat, meta.TagJPEGTables, meta.TagChromaWeights, meta.TagChromaPosition,
	meta.TagTileWidth, meta.TagTileHeight, meta.TagTileOffsets, meta.TagTileSizes,
	255,      // SubfileType, the older form
	288, 289, // FreeOffsets and FreeByteCounts
	293, 326, 327, 328, // a fax's options, and its bad lines
	512, 515, 517, 518, 519, 520, 521, // old-style JPEG's settings and tables
	32995, 32996, 32997, 32998, // Matteing, DataType, ImageDepth and TileDepth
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
	known := slices.Concat(rewrittenTags, meta.StorageTags, meta.DescriptiveTags)
	if page.Number(meta.TagPhotometric, whiteIsZero) == photoYCbCr {
		known = append(known, meta.TagBlackAndWhite) // there it is part of the coding
	}

	hasNoUnit := page.Number(meta.TagResolutionUnit, meta.UnitInch) == meta.UnitNone
	if hasNoUnit && !slices.Equal(page.Numbers(meta.TagXResolution), page.Numbers(meta.TagYResolution)) {
		metadata.AddLost("the TIFF's pixel aspect ratio")
	}

	fields, unreadable := page.AllFields()
	orderMark := page.Header(0)[0]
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
			head := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16([]byte{orderMark}, f.Tag), f.Kind)
			metadata = append(metadata, raster.Chunk{Type: meta.TIFFExtra, Data: append(head, f.Value...)})
		}
	}
	for _, tag := range unreadable {
		metadata.AddLost(meta.TIFFTagName(tag))
	}
	return metadata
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
