package imgio

import (
	"bytes"
	"math"
	"slices"
)

// EXIF (CIPA DC-008) is a TIFF with no pixels. Its first directory points to one
// for the camera's settings and one for the position, and a directory for a
// thumbnail may follow it. JPEG and TIFF each demand some tags and forbid others
// (section 4.6.8), so EXIF is adapted as it goes from one format to another.

// hasEXIFHeader reports whether data begins as a TIFF does.
func hasEXIFHeader(data []byte) bool {
	return matches(data, "II*\x00") || matches(data, "MM\x00*")
}

// has reports whether there is a field with a tag and a value.
func (d directory) has(tag uint16) bool { return len(d.field(tag).value) > 0 }

// child returns what can be read of the directory that a tag points to.
func (d directory) child(tag uint16) directory {
	if !d.has(tag) {
		return directory{order: d.order, file: d.file}
	}
	child, _ := d.sibling(uint32(d.number(tag, 0)))
	return child
}

// editChild changes the directory that a tag points to, if there is one. The
// changed directory goes at the end of a copy of d's file.
func (d *directory) editChild(tag uint16, edit func(child *directory)) {
	if !d.has(tag) {
		return
	}
	before := d.child(tag)
	child := before
	edit(&child)
	if child.sameFields(before) {
		return
	}
	file := padded(bytes.Clone(d.file), wordSize)
	d.set(tag, typeLong, uint32(len(file)))
	d.file = child.appendTo(file, 0, 1)
}

func (d directory) sameFields(other directory) bool {
	return slices.EqualFunc(d.fields, other.fields, func(a, b field) bool {
		return a.tag == b.tag && bytes.Equal(a.value, b.value)
	})
}

// editEXIF returns EXIF with its first directory changed by edit. If edit changes
// nothing, or the EXIF is too damaged to have fields, every byte stays.
func editEXIF(exif []byte, edit func(d *directory)) []byte {
	before := exifDirectory(exif)
	if len(before.fields) == 0 {
		return exif
	}
	d := before
	edit(&d)
	switch {
	case d.sameFields(before):
		return exif
	case len(d.fields) == 0 && d.next == 0:
		return nil
	}

	var out []byte
	if d.next == 0 {
		out = d.asEXIF()
	} else {
		out = d.appendToEXIF(before.file)
	}
	if len(out) > MaxMetadata { // its fields overlap, and cannot be written out
		return exif
	}
	return out
}

// appendToEXIF returns a copy of exif that ends in d as its first directory. All
// else stays where it is, because a thumbnail is found by offsets.
func (d directory) appendToEXIF(exif []byte) []byte {
	out := padded(bytes.Clone(exif), wordSize)
	start := len(out)
	copy(out, d.header(uint32(start)))
	out = d.appendTo(out, 0, 0)
	link := start + ifdCountSize + ifdEntrySize*len(d.fieldsToWrite(0))
	d.order.PutUint32(out[link:], d.next)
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
func (d *directory) require(tag, kind uint16, value string) {
	if !d.has(tag) {
		d.setBytes(tag, kind, []byte(value))
	}
}

// requireNumber adds a field of one number that is missing.
func (d *directory) requireNumber(tag, kind uint16, n uint32) {
	if !d.has(tag) {
		d.set(tag, kind, n)
	}
}

// requireCommonTags adds what both JPEG and TIFF demand below the first directory.
func (d *directory) requireCommonTags() {
	d.editChild(tagExif, func(settings *directory) {
		settings.require(tagExifVersion, typeUndefined, exifVersion)
		settings.require(tagFlashpixVersion, typeUndefined, flashpixVersion)
		settings.requireNumber(tagColourSpace, typeShort, colourSpaceUnsaid)
	})
	d.editChild(tagGPS, func(position *directory) {
		position.require(tagGPSVersion, typeByte, gpsVersion)
	})
}

// exifForJPEG returns m's EXIF with the tags that a JPEG demands, and without
// those that it forbids.
func exifForJPEG(m *Image) []byte {
	components := componentsGrey
	if m.Color.hasColour() {
		components = componentsYCbCr
	}
	return editEXIF(m.Meta.find("eXIf"), func(d *directory) {
		d.remove(storageTags...)
		if !d.has(tagXResolution) || !d.has(tagYResolution) {
			d.setResolution(m.Meta)
		}
		d.requireNumber(tagResolutionUnit, typeShort, unitInch)
		d.requireNumber(tagChromaPosition, typeShort, chromaCentred)
		d.requireCommonTags()
		d.editChild(tagExif, func(settings *directory) {
			settings.require(tagComponents, typeUndefined, components)
			settings.requireNumber(tagExifWidth, typeLong, uint32(m.Width))
			settings.requireNumber(tagExifHeight, typeLong, uint32(m.Height))
		})
	})
}

// exifForTIFF returns the fields of EXIF that belong in a TIFF's directory. It
// names what is left out, unless that only says how other pixels were stored.
func exifForTIFF(exif []byte) (d directory, lost []string) {
	d = exifDirectory(exif)
	if d.next != 0 {
		lost = append(lost, "the EXIF thumbnail")
	}
	d.remove(storageTags...)
	d.remove(tagChromaWeights, tagChromaPosition, tagBlackAndWhite)
	d.remove(tagXResolution, tagYResolution, tagResolutionUnit) // setResolution writes these

	// An unknown tag could change how a reader takes the pixels.
	isUnknown := func(f field) bool {
		return !slices.Contains(descriptiveTags, f.tag) && !slices.Contains(harmlessTags, f.tag)
	}
	if slices.ContainsFunc(d.fields, isUnknown) {
		lost = append(lost, "uncommon EXIF tags")
		d.fields = slices.DeleteFunc(d.fields, isUnknown)
	}

	d.requireCommonTags()
	d.editChild(tagExif, func(settings *directory) {
		settings.remove(tagComponents, tagCompressedBits, tagExifWidth, tagExifHeight, tagInterop)
	})
	return d, lost
}

// setResolution sets the three fields that TIFF and EXIF both require. With no
// unit, they give only the shape of a pixel.
func (d *directory) setResolution(meta Metadata) {
	x, y := meta.resolution()
	unit := uint32(unitCentimetre)
	divisor := uint32(centimetresPerMetre)
	switch {
	case x == 0:
		x, y = meta.pixelShape()
		unit = unitNone
		divisor = 1
	case isWholePerInch(x) && isWholePerInch(y):
		x = uint32(perInch(x))
		y = uint32(perInch(y))
		unit = unitInch
		divisor = 1
	}
	d.set(tagXResolution, typeRational, x, divisor)
	d.set(tagYResolution, typeRational, y, divisor)
	d.set(tagResolutionUnit, typeShort, unit)
}

// isWholePerInch reports whether a whole number of pixels to the inch rounds to
// this many to the metre, as 300 does to 11,811.
func isWholePerInch(perMetre uint32) bool {
	return math.Round(float64(perInch(perMetre))*inchesPerMetre) == float64(perMetre)
}

func perInch(perMetre uint32) uint16 {
	rounded := math.Round(float64(perMetre) / inchesPerMetre)
	return uint16(min(rounded, math.MaxUint16))
}
