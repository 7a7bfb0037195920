package meta

import (
	"bytes"
	"math"
	"regexp"
	"strings"
)

// The values of the Orientation tag (TIFF 6.0, section 8), named for the sides of
// the upright picture on which the first stored row and the first stored column lie.
const (
	TopLeft = iota + 1 // upright
	TopRight
	BottomRight
	BottomLeft
	LeftTop
	RightTop
	RightBottom
	LeftBottom
)

// Transposes reports whether an orientation stores the picture's columns as rows.
func Transposes(code int) bool { return code >= LeftTop }

// UprightEXIF resets the tag in a copy. All else stays in its place, because a
// maker's note may hold offsets.
func UprightEXIF(exif []byte) []byte {
	exif = bytes.Clone(exif)
	d := EXIFDirectory(exif)
	d.overwrite(TagOrientation, TopLeft)
	return exif
}

// TransposedEXIF exchanges, in a copy, what is said of across and of down.
func TransposedEXIF(exif []byte) []byte {
	exif = bytes.Clone(exif)
	d := EXIFDirectory(exif)
	settings := d.Child(TagExif)
	d.exchange(TagWidth, TagHeight)
	d.exchange(TagXResolution, TagYResolution)
	settings.exchange(TagExifWidth, TagExifHeight)
	return exif
}

// exchange swaps the values of two fields within the file, if it has both.
func (d Directory) exchange(tagA, tagB uint16) {
	a := d.Field(tagA).Value
	b := d.Field(tagB).Value
	if len(a) == len(b) {
		for i := range a {
			a[i], b[i] = b[i], a[i]
		}
		return
	}

	// One is a short and the other a long.
	numberA := d.Number(tagA, 0)
	numberB := d.Number(tagB, 0)
	if min(numberA, numberB) > 0 && max(numberA, numberB) <= math.MaxUint16 {
		d.overwrite(tagA, uint16(numberB))
		d.overwrite(tagB, uint16(numberA))
	}
}

// overwrite sets a field's number within the file, whatever its size.
func (d Directory) overwrite(tag, n uint16) {
	f := d.Field(tag)
	if len(f.Value) == 0 {
		return
	}
	clear(f.Value)
	switch f.numberSize() {
	case 1:
		f.Value[0] = byte(n)
	case 2:
		d.Order.PutUint16(f.Value, n)
	default:
		d.Order.PutUint32(f.Value, uint32(n))
	}
}

// TransposedXMP exchanges the names of the properties for across and down.
func TransposedXMP(xmp string) string {
	return strings.NewReplacer(
		"exif:PixelXDimension", "exif:PixelYDimension",
		"exif:PixelYDimension", "exif:PixelXDimension",
		"tiff:ImageWidth", "tiff:ImageLength",
		"tiff:ImageLength", "tiff:ImageWidth",
		"tiff:XResolution", "tiff:YResolution",
		"tiff:YResolution", "tiff:XResolution",
	).Replace(xmp)
}

// UprightXMP resets the orientation, whether it is an attribute or an element.
func UprightXMP(xmp string) string {
	turned := regexp.MustCompile(`(tiff:Orientation(?:=["']|>))[2-8]`)
	return turned.ReplaceAllString(xmp, "${1}1")
}
