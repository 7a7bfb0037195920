// Frozen: this file defines where a JPEG stores the "Regions" of docs/format.md.

package jpegfile

import (
	"bytes"
	"image"
	"slices"

	"example.com/scramble/internal/jpeg"
)

// An Orientation is EXIF's code for how a picture is stored (TIFF 6.0, section 8).
type Orientation int

// Each is named for what must be done to the stored picture to see it upright.
const (
	Upright Orientation = iota + 1
	MirrorAcross
	TurnHalf
	MirrorDown
	Transpose
	TurnRight
	Transverse
	TurnLeft
)

// Orientation returns the one that the file shows.
func (f File) Orientation() Orientation { return Orientation(f.Meta.Orientation()) }

func (o Orientation) exchangesSides() bool { return o >= Transpose }

// UprightSize returns the size at which a JPEG is seen.
func (o Orientation) UprightSize(f File) image.Point {
	if o.exchangesSides() {
		return image.Pt(f.Height, f.Width)
	}
	return image.Pt(f.Width, f.Height)
}

// Stored returns where a JPEG stores a rectangle of its upright picture.
func (o Orientation) Stored(r image.Rectangle, f File) image.Rectangle {
	if o.exchangesSides() {
		r = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	if o == MirrorAcross || o == TurnHalf || o == Transverse || o == TurnLeft {
		r = image.Rect(f.Width-r.Max.X, r.Min.Y, f.Width-r.Min.X, r.Max.Y)
	}
	if o == MirrorDown || o == TurnHalf || o == Transverse || o == TurnRight {
		r = image.Rect(r.Min.X, f.Height-r.Max.Y, r.Max.X, f.Height-r.Min.Y)
	}
	return r
}

// Segments returns EXIF that holds nothing but the orientation, or nothing for an upright picture.
func (o Orientation) Segments() []jpeg.Segment {
	if o == Upright {
		return nil
	}
	exif := slices.Concat(
		[]byte("Exif\x00\x00"),
		[]byte("MM\x00\x2a\x00\x00\x00\x08"),       // big-endian TIFF, with its directory next
		[]byte("\x00\x01"),                         // one entry:
		[]byte("\x01\x12\x00\x03\x00\x00\x00\x01"), // the orientation, one number of 16 bits
		[]byte{0, byte(o), 0, 0},
		[]byte("\x00\x00\x00\x00"), // no further directory
	)
	return []jpeg.Segment{{Marker: markerExif, Data: exif}}
}

// Appearance returns what makes the picture around regions look as it did: an orientation,
// and f's colour profile.
func (f File) Appearance(o Orientation) []jpeg.Segment { return append(o.Segments(), f.profile()...) }

func (f File) profile() []jpeg.Segment {
	const markerProfile = 0xe2 // APP2 (ICC.1, annex B.4)
	var segments []jpeg.Segment
	for _, s := range f.Segments {
		if s.Marker == markerProfile && bytes.HasPrefix(s.Data, []byte("ICC_PROFILE\x00")) {
			segments = append(segments, s)
		}
	}
	return segments
}
