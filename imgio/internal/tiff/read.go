// Package tiff reads and writes TIFF. The sections cited are those of TIFF 6.0.
//
// x/image/tiff misreads planar files and reversed bits without an error, and refuses grey with
// alpha, 4-bit palettes, CMYK and JPEG strips. So only its fax and LZW decoders are used.
package tiff

import (
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// Decode reads the one page, or the one that Frame names.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	pages, thumbnails, err := readPages(d)
	if err != nil {
		return nil, err
	}
	if isCameraRaw(d.Head, pages) {
		return nil, codec.Unsupported("a camera's raw file")
	}
	i, err := d.Choose(len(pages))
	if err != nil {
		return nil, err
	}
	page := pages[i]

	l, err := layoutOf(page)
	if err != nil {
		return nil, err
	}
	width := page.Number(meta.TagWidth, 0)
	height := page.Number(meta.TagHeight, 0)
	if err := d.Admit(width, height, 1); err != nil {
		return nil, err
	}
	blocks, err := findBlocks(d, page, int(width), int(height), l)
	if err != nil {
		return nil, err
	}
	m, err := blocks.readSamples(int(width), l)
	if err != nil {
		return nil, err
	}
	m.Meta = append(readMetadata(page), readExtras(page)...)
	if len(thumbnails) > 0 {
		m.Meta.AddLost("the TIFF's smaller copies of the picture")
	}
	if err := checkLosses(blocks, slices.Concat(pages[:i], pages[i+1:], thumbnails)); err != nil {
		return nil, err
	}
	return interpret(d, page, m)
}

// readPages returns the first directory, and each later one that is no thumbnail, and then the rest.
func readPages(d *codec.Decoder) (pages, thumbnails []meta.Directory, err error) {
	const maxPages = 1 << 16
	dir, err := meta.FirstDirectory(d.File)
	if err != nil {
		return nil, nil, err
	}
	pages = []meta.Directory{dir}
	seen := map[uint32]bool{} // the chain may be a loop
	for dir.Next != 0 && !seen[dir.Next] && len(pages)+len(thumbnails) < maxPages {
		seen[dir.Next] = true
		dir, err = dir.Sibling(dir.Next)
		if err != nil {
			return nil, nil, err
		}
		if isThumbnail(dir) {
			thumbnails = append(thumbnails, dir)
		} else {
			pages = append(pages, dir)
		}
	}
	return pages, thumbnails, nil
}

func isThumbnail(dir meta.Directory) bool {
	return dir.Number(meta.TagSubfileType, 0)&subfileReduced != 0
}

// isCameraRaw tells a raw file, whose first page is at best a preview. DNG and
// Canon's CR2 mark their files, and others put the sensor's data below a thumbnail.
func isCameraRaw(head []byte, pages []meta.Directory) bool {
	const tagDNGVersion = 50706
	first := pages[0]
	if first.Field(tagDNGVersion).Value != nil {
		return true
	}
	isNoPicture := isThumbnail(first) || first.Field(meta.TagWidth).Value == nil
	if isNoPicture && first.Field(meta.TagSubDirectories).Value != nil {
		return true
	}
	// Canon's mark lies where most TIFFs have their first pixels, which can spell anything.
	return raw.Matches(head, cr2Signature) && !slices.ContainsFunc(pages, hasPixelsAfterHeader)
}

// cr2Signature is a TIFF header, Canon's mark, and the major version.
const cr2Signature = "????????CR\x02"

// hasPixelsAfterHeader reports whether a strip or tile begins within cr2Signature.
func hasPixelsAfterHeader(page meta.Directory) bool {
	offsets := slices.Concat(page.Numbers(meta.TagStripOffsets), page.Numbers(meta.TagTileOffsets))
	return slices.ContainsFunc(offsets, func(offset int64) bool {
		return meta.HeaderSize <= offset && offset < int64(len(cr2Signature))
	})
}

func readMetadata(page meta.Directory) raster.Metadata {
	var metadata raster.Metadata
	metadata.AddProfile(page.Field(meta.TagProfile).Value)
	metadata.AddText(meta.XMPKeyword, page.Field(meta.TagXMP).Value)
	metadata.AddText(meta.CommentKeyword, page.Field(meta.TagDescription).Value)
	metadata.Add("pHYs", resolutionOf(page))

	exif := page
	exif.Fields = slices.DeleteFunc(slices.Clone(page.Fields), func(f meta.Field) bool {
		return !slices.Contains(meta.DescriptiveTags, f.Tag)
	})
	onlySaysUpright := len(exif.Fields) == 1 && exif.Number(meta.TagOrientation, 0) == meta.TopLeft
	if len(exif.Fields) > 0 && !onlySaysUpright {
		metadata.Add("eXIf", exif.AsEXIF())
	}
	return metadata
}
