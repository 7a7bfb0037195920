package tiff

import (
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// checkLosses tells what a page that has been read would lose if it were written again,
// beside the samples that interpret changes. others are the file's other directories.
func checkLosses(b *blockGrid, others []meta.Directory) error {
	if b.Lose == nil {
		return nil
	}
	page := b.page
	if b.compression == compressionJPEG {
		b.Loses("its JPEG coding")
	}
	for _, tag := range meaningTags {
		if page.Number(tag, 0) != 0 {
			b.Loses(meta.TIFFTagName(tag))
		}
	}
	hasPalette := page.Field(meta.TagColorMap).Value != nil
	if hasPalette && b.layout.Color != raster.Paletted { // ImageJ keeps a lookup table so
		b.Loses("the palette beside its samples")
	}
	if !page.Copies() {
		b.Loses("tags that are repeated or cannot be read")
	}
	if page.MovesMakerNote() {
		b.Loses("the offsets in its maker's note")
	}
	b.CheckText(page.Field(meta.TagDescription).Value)
	b.CheckText(page.Field(meta.TagXMP).Value)

	// Other pages and thumbnails are not unused: the caller has heard of them.
	used := b.spans()
	for _, dir := range others {
		if int64(len(used)) > b.File.Size() { // only lists that overlap can be so long
			break
		}
		used = append(used, listedBlocks(dir)...)
		dir.Child(meta.TagExif) // reading a directory marks it as used
		dir.Child(meta.TagGPS)
	}
	return b.CheckUnused(append(used, page.Used()...))
}

// spans returns the bytes that hold the page's samples.
func (b *blockGrid) spans() []raw.Span {
	spans := make([]raw.Span, b.count())
	for i := range spans {
		spans[i] = raw.Span{Start: b.offsets[i], Size: b.sizes[i]}
		if b.compression == compressionNone { // its declared size may take in more than its rows
			spans[i].Size = min(b.sizes[i], int64(b.rowSize())*int64(b.height))
		}
	}
	return spans
}

// listedBlocks returns where a directory says that its strips or tiles lie.
func listedBlocks(dir meta.Directory) []raw.Span {
	offsets := slices.Concat(dir.Numbers(meta.TagStripOffsets), dir.Numbers(meta.TagTileOffsets))
	sizes := slices.Concat(dir.Numbers(meta.TagStripSizes), dir.Numbers(meta.TagTileSizes))
	spans := make([]raw.Span, min(len(offsets), len(sizes)))
	for i := range spans {
		spans[i] = raw.Span{Start: offsets[i], Size: sizes[i]}
	}
	return spans
}
