package codec

import (
	"bytes"
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

// Decode returns metadata much as the file had it, and scrambled files hold it
// so for good. Encode therefore does the tidying: here what every format needs,
// and in each writer what is its own.

// TidyMetadata returns a copy of m's metadata with each thing once, in the chunk
// where the writers look for it.
func (e *Encoder) TidyMetadata(m *raster.Image) raster.Metadata {
	metadata := e.withoutRepeats(m.Meta)
	i := slices.IndexFunc(metadata, func(c raster.Chunk) bool { return c.Type == "eXIf" })
	if i < 0 {
		return metadata
	}
	exif := bytes.TrimPrefix(metadata[i].Data, []byte(meta.EXIFPrefix))
	if !meta.HasEXIFHeader(exif) {
		e.LeaveOut("damaged EXIF")
		return metadata.Without("eXIf")
	}

	// The pixels may have been turned by a program that reset only the orientation.
	settings := meta.EXIFDirectory(exif).Child(meta.TagExif)
	sidesSwapped := m.Width != m.Height &&
		settings.Number(meta.TagExifWidth, 0) == int64(m.Height) &&
		settings.Number(meta.TagExifHeight, 0) == int64(m.Width)
	if sidesSwapped {
		exif = meta.TransposedEXIF(exif)
	}

	d := meta.EXIFDirectory(exif)
	if metadata.Find("pHYs") == nil {
		metadata.AddResolution(meta.ResolutionOf(d, meta.TagXResolution), meta.ResolutionOf(d, meta.TagYResolution))
	}

	// A TIFF's IPTC and resources come among its other tags.
	block := meta.WithIPTC(d.Field(meta.TagResources).Value, d.Field(meta.TagIPTC).Value)
	if len(block) > 0 {
		metadata.Add(meta.SegmentChunk, slices.Concat([]byte{meta.MarkerIPTC}, []byte(meta.PhotoshopPrefix), block))
	}
	exif = meta.EditEXIF(exif, func(d *meta.Directory) { d.Remove(meta.TagResources, meta.TagIPTC) })

	if exif == nil {
		return metadata.Without("eXIf")
	}
	metadata[i].Data = exif
	return metadata
}

// singleChunks lists the chunks that a PNG may have only once (section 5.6).
var singleChunks = []string{
	"PLTE", "bKGD", "cHRM", "cICP", "cLLI", "eXIf", "gAMA", "hIST", "iCCP",
	"mDCV", "oFFs", "pCAL", "pHYs", "sBIT", "sCAL", "sRGB", "sTER", "tIME",
}

// withoutRepeats returns a copy with only the first of each thing that a file may
// have once, which is the one that readers take. It notes a repeat that differs.
func (e *Encoder) withoutRepeats(metadata raster.Metadata) raster.Metadata {
	var out raster.Metadata
	firsts := map[string][]byte{}
	for _, c := range metadata {
		name := c.Type
		if c.HasKeyword(meta.XMPKeyword) {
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
			e.LeaveOut("a second " + name + " chunk")
		}
	}
	return out
}

// SuitProfile returns metadata without a profile that cannot describe pixels in
// layout l, and notes the loss. Readers would ignore it, and libpng warns of it.
func (e *Encoder) SuitProfile(metadata raster.Metadata, l raster.Layout) raster.Metadata {
	if metadata.Find("iCCP") == nil {
		return metadata
	}
	icc := metadata.Profile()
	chunks := metadata.Only("iCCP")
	switch {
	case !meta.ProfileIsWhole(icc):
		e.LeaveOut("a damaged colour profile", chunks...)
	case meta.ProfileSuits(icc, l.Color.HasColor()):
		return metadata
	case l.Color.HasColor():
		e.LeaveOut("a colour profile that is not for RGB pixels", chunks...)
	default:
		e.LeaveOut("a colour profile that is not for grey pixels", chunks...)
	}
	return metadata.Without("iCCP")
}
