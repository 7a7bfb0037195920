package imgio

import (
	"bytes"
	"slices"
)

// Decode returns metadata much as the file had it, and scrambled files hold it
// so for good. Encode therefore does the tidying: here what every format needs,
// and in each writer what is its own.

// tidyMetadata returns a copy of m's metadata with each thing once, in the chunk
// where the writers look for it.
func (e *encoder) tidyMetadata(m *Image) Metadata {
	meta := e.withoutRepeats(m.Meta)
	i := slices.IndexFunc(meta, func(c Chunk) bool { return c.Type == "eXIf" })
	if i < 0 {
		return meta
	}
	exif := bytes.TrimPrefix(meta[i].Data, []byte(exifPrefix))
	if !hasEXIFHeader(exif) {
		e.leaveOut("damaged EXIF")
		return meta.without("eXIf")
	}

	// The pixels may have been turned by a program that reset only the orientation.
	settings := exifDirectory(exif).child(tagExif)
	sidesSwapped := m.Width != m.Height &&
		settings.number(tagExifWidth, 0) == int64(m.Height) &&
		settings.number(tagExifHeight, 0) == int64(m.Width)
	if sidesSwapped {
		exif = transposedEXIF(exif)
	}

	d := exifDirectory(exif)
	if meta.find("pHYs") == nil {
		meta.addResolution(tiffResolution(d, tagXResolution), tiffResolution(d, tagYResolution))
	}

	// A TIFF's IPTC and resources come among its other tags.
	block := withIPTC(d.field(tagResources).value, d.field(tagIPTC).value)
	if len(block) > 0 {
		meta.add(segmentChunk, slices.Concat([]byte{markerIPTC}, []byte(photoshopPrefix), block))
	}
	exif = editEXIF(exif, func(d *directory) { d.remove(tagResources, tagIPTC) })

	if exif == nil {
		return meta.without("eXIf")
	}
	meta[i].Data = exif
	return meta
}

// singleChunks lists the chunks that a PNG may have only once (section 5.6).
var singleChunks = []string{
	"PLTE", "bKGD", "cHRM", "cICP", "cLLI", "eXIf", "gAMA", "hIST", "iCCP",
	"mDCV", "oFFs", "pCAL", "pHYs", "sBIT", "sCAL", "sRGB", "sTER", "tIME",
}

// withoutRepeats returns a copy with only the first of each thing that a file may
// have once, which is the one that readers take. It notes a repeat that differs.
func (e *encoder) withoutRepeats(meta Metadata) Metadata {
	var out Metadata
	firsts := map[string][]byte{}
	for _, c := range meta {
		name := c.Type
		if c.hasKeyword(xmpKeyword) {
			name = "XMP"
		} else if !slices.Contains(singleChunks, c.Type) {
			out = append(out, c)
			continue
		}

		first, seen := firsts[name]
		if !seen {
			firsts[name] = c.Data
			out = append(out, c)
		} else if !bytes.Equal(first, c.Data) {
			e.leaveOut("a second " + name + " chunk")
		}
	}
	return out
}
