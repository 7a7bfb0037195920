package imgio

import "slices"

// x/image/tiff misreads planar files and reversed bits without an error, and
// refuses grey with alpha, 4-bit palettes, CMYK and JPEG strips. So the
// container is read here, and only its fax decoder is borrowed.

func (d *decoder) tiff() (*Image, error) {
	pages, hasThumbnails, err := d.tiffPages()
	if err != nil {
		return nil, err
	}
	head, err := d.read(0, min(d.file.Size(), HeadSize))
	if err != nil {
		return nil, err
	}
	if isCameraRaw(head, pages) {
		return nil, unsupported("a camera's raw file")
	}
	i, err := d.choose(len(pages))
	if err != nil {
		return nil, err
	}
	page := pages[i]

	l, err := tiffLayout(page)
	if err != nil {
		return nil, err
	}
	width := page.number(tagWidth, 0)
	height := page.number(tagHeight, 0)
	if err := d.admit(width, height, 1); err != nil {
		return nil, err
	}
	m, err := d.tiffSamples(page, int(width), int(height), l)
	if err != nil {
		return nil, err
	}
	m.Meta = append(tiffMetadata(page), tiffExtras(page)...)
	if hasThumbnails {
		m.Meta.addLost("the TIFF's smaller copies of the picture")
	}
	return d.interpret(page, m)
}

// tiffPages returns the first directory, and each later one that is no thumbnail.
func (d *decoder) tiffPages() (pages []directory, hasThumbnails bool, err error) {
	const maxPages = 1 << 16
	dir, err := directory{source: &ifdSource{decoder: d}}.first()
	if err != nil {
		return nil, false, err
	}
	pages = []directory{dir}
	seen := map[uint32]bool{} // the chain may be a loop
	for dir.next != 0 && !seen[dir.next] && len(pages) < maxPages {
		seen[dir.next] = true
		dir, err = dir.sibling(dir.next)
		if err != nil {
			return nil, false, err
		}
		if isThumbnail(dir) {
			hasThumbnails = true
		} else {
			pages = append(pages, dir)
		}
	}
	return pages, hasThumbnails, nil
}

func isThumbnail(dir directory) bool {
	return dir.number(tagSubfileType, 0)&subfileReduced != 0
}

// isCameraRaw tells a raw file, whose first page is at best a preview. DNG and
// Canon's CR2 mark their files, and others put the sensor's data below a thumbnail.
func isCameraRaw(head []byte, pages []directory) bool {
	const tagDNGVersion = 50706
	first := pages[0]
	if first.field(tagDNGVersion).value != nil {
		return true
	}
	if isThumbnail(first) && first.field(tagSubDirectories).value != nil {
		return true
	}
	// Canon's mark lies where most TIFFs have their first pixels, which can spell anything.
	return matches(head, cr2Signature) && !slices.ContainsFunc(pages, hasPixelsAfterHeader)
}

// cr2Signature is a TIFF header, Canon's mark, and the major version.
const cr2Signature = "????????CR\x02"

// hasPixelsAfterHeader reports whether a strip or tile begins within cr2Signature.
func hasPixelsAfterHeader(page directory) bool {
	offsets := slices.Concat(page.numbers(tagStripOffsets), page.numbers(tagTileOffsets))
	return slices.ContainsFunc(offsets, func(offset int64) bool {
		return tiffHeaderSize <= offset && offset < int64(len(cr2Signature))
	})
}

func tiffMetadata(page directory) Metadata {
	var meta Metadata
	meta.addProfile(page.field(tagProfile).value)
	meta.addText(xmpKeyword, page.field(tagXMP).value)
	meta.addText(commentKeyword, page.field(tagDescription).value)
	meta.addResolution(tiffResolution(page, tagXResolution), tiffResolution(page, tagYResolution))

	exif := page.descriptive()
	onlySaysUpright := len(exif.fields) == 1 && exif.number(tagOrientation, 0) == topLeft
	if len(exif.fields) > 0 && !onlySaysUpright {
		meta.add("eXIf", exif.asEXIF())
	}
	return meta
}

// tiffResolution returns pixels to the metre, or 0 if the page does not say.
func tiffResolution(page directory, tag uint16) float64 {
	fraction := page.numbers(tag)
	if len(fraction) != 2 {
		return 0
	}
	pixels := float64(fraction[0])
	units := float64(fraction[1])
	switch page.number(tagResolutionUnit, unitInch) {
	case unitInch:
		return inchesPerMetre * pixels / units
	case unitCentimetre:
		return centimetresPerMetre * pixels / units
	}
	return 0
}
