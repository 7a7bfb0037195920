package meta

import (
	"bytes"
	"image"
	"slices"

	"example.com/scramble/imgio/internal/raw"
)

// EXIF (CIPA DC-008) is a TIFF with no pixels. Its first directory points to one
// for the camera's settings and one for the position, and a directory for a
// thumbnail may follow it. JPEG and TIFF each demand some tags and forbid others
// (section 4.6.8), so EXIF is adapted as it goes from one format to another.

// HasEXIFHeader reports whether data begins as a TIFF does.
func HasEXIFHeader(data []byte) bool {
	return raw.Matches(data, "II*\x00") || raw.Matches(data, "MM\x00*")
}

// has reports whether there is a field with a tag and a value.
func (d Directory) has(tag uint16) bool { return len(d.Field(tag).Value) > 0 }

// Child returns what can be read of the directory that a tag points to.
func (d Directory) Child(tag uint16) Directory {
	if !d.has(tag) {
		return Directory{Order: d.Order, File: d.File}
	}
	child, _ := d.Sibling(uint32(d.Number(tag, 0)))
	return child
}

// editChild changes the directory that a tag points to, if there is one. The
// changed directory goes at the end of a copy of d's file.
func (d *Directory) editChild(tag uint16, edit func(child *Directory)) {
	if !d.has(tag) {
		return
	}
	before := d.Child(tag)
	child := before
	edit(&child)
	if child.sameFields(before) {
		return
	}
	file := raw.Padded(bytes.Clone(d.File), WordSize)
	d.Set(tag, TypeLong, uint32(len(file)))
	d.File = child.AppendTo(file, 0, 1)
}

func (d Directory) sameFields(other Directory) bool {
	return slices.EqualFunc(d.Fields, other.Fields, func(a, b Field) bool {
		return a.Tag == b.Tag && bytes.Equal(a.Value, b.Value)
	})
}

// EditEXIF returns EXIF with its first directory changed by edit. If edit changes
// nothing, or the EXIF is too damaged to have fields, every byte stays.
func EditEXIF(exif []byte, edit func(d *Directory)) []byte {
	before := EXIFDirectory(exif)
	if len(before.Fields) == 0 {
		return exif
	}
	d := before
	edit(&d)
	switch {
	case d.sameFields(before):
		return exif
	case len(d.Fields) == 0 && d.Next == 0:
		return nil
	}

	var out []byte
	if d.Next == 0 {
		out = d.AsEXIF()
	} else {
		out = d.AppendToEXIF(before.File)
	}
	if len(out) > MaxSize { // its fields overlap, and cannot be written out
		return exif
	}
	return out
}

// AppendToEXIF returns a copy of exif that ends in d as its first directory. All
// else stays where it is, because a thumbnail is found by offsets.
func (d Directory) AppendToEXIF(exif []byte) []byte {
	out := raw.Padded(bytes.Clone(exif), WordSize)
	start := len(out)
	copy(out, d.Header(uint32(start)))
	out = d.AppendTo(out, 0, 0)
	link := start + countSize + entrySize*len(d.fieldsToWrite(0))
	d.Order.PutUint32(out[link:], d.Next)
	return out
}

// The values that stand in for required tags that the source lacked.
const (
	exifVersion       = "0232"
	flashpixVersion   = "0100"
	gpsVersion        = "\x02\x03\x00\x00"
	componentsYCbCr   = "\x01\x02\x03\x00"
	componentsGrey    = "\x01\x00\x00\x00"
	colourSpaceUnsaid = 0xffff // "uncalibrated"
	chromaCentred     = 1
)

// require adds a field that is missing.
func (d *Directory) require(tag, kind uint16, value string) {
	if !d.has(tag) {
		d.SetBytes(tag, kind, []byte(value))
	}
}

// requireNumber adds a field of one number that is missing.
func (d *Directory) requireNumber(tag, kind uint16, n uint32) {
	if !d.has(tag) {
		d.Set(tag, kind, n)
	}
}

// requireCommonTags adds what both JPEG and TIFF demand below the first directory.
func (d *Directory) requireCommonTags() {
	d.editChild(TagExif, func(settings *Directory) {
		settings.require(TagExifVersion, TypeUndefined, exifVersion)
		settings.require(TagFlashpixVersion, TypeUndefined, flashpixVersion)
		settings.requireNumber(TagColourSpace, TypeShort, colourSpaceUnsaid)
	})
	d.editChild(TagGPS, func(position *Directory) {
		position.require(TagGPSVersion, TypeByte, gpsVersion)
	})
}

// EXIFForJPEG returns a picture's EXIF with the tags that a JPEG demands, and without
// those that it forbids.
func EXIFForJPEG(exif []byte, size image.Point, colour bool, r Resolution) []byte {
	components := componentsGrey
	if colour {
		components = componentsYCbCr
	}
	return EditEXIF(exif, func(d *Directory) {
		d.Remove(StorageTags...)
		if !d.has(TagXResolution) || !d.has(TagYResolution) {
			d.SetResolution(r)
		}
		d.requireNumber(TagResolutionUnit, TypeShort, UnitInch)
		d.requireNumber(TagChromaPosition, TypeShort, chromaCentred)
		d.requireCommonTags()
		d.editChild(TagExif, func(settings *Directory) {
			settings.require(TagComponents, TypeUndefined, components)
			settings.requireNumber(TagExifWidth, TypeLong, uint32(size.X))
			settings.requireNumber(TagExifHeight, TypeLong, uint32(size.Y))
		})
	})
}

// EXIFForTIFF returns the fields of EXIF that belong in a TIFF's directory. It
// names what is left out, unless that only says how other pixels were stored.
func EXIFForTIFF(exif []byte) (d Directory, lost []string) {
	d = EXIFDirectory(exif)
	if d.Next != 0 {
		lost = append(lost, "the EXIF thumbnail")
	}
	d.Remove(StorageTags...)
	d.Remove(TagChromaWeights, TagChromaPosition, TagBlackAndWhite)
	d.Remove(TagXResolution, TagYResolution, TagResolutionUnit) // SetResolution writes these

	// An unknown tag could change how a reader takes the pixels.
	isUnknown := func(f Field) bool {
		return !slices.Contains(DescriptiveTags, f.Tag) && !slices.Contains(harmlessTags, f.Tag)
	}
	if slices.ContainsFunc(d.Fields, isUnknown) {
		lost = append(lost, "uncommon EXIF tags")
		d.Fields = slices.DeleteFunc(d.Fields, isUnknown)
	}

	d.requireCommonTags()
	d.editChild(TagExif, func(settings *Directory) {
		settings.Remove(TagComponents, TagCompressedBits, TagExifWidth, TagExifHeight, TagInterop)
	})
	return d, lost
}
