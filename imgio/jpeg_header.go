package imgio

import (
	"bytes"
	"math"
	"slices"

	"example.com/scramble/internal/jpeg"
)

// A JPEG is a series of segments: 0xff, a marker, a length that counts its own
// two bytes, and a body (ITU-T T.81, section B.1.1 and table B.1).
const (
	markerPrefix = 0xff

	markerStart   = 0xd8 // SOI, which has no length or body
	markerJFIF    = 0xe0 // APP0
	markerExif    = 0xe1 // APP1, which also holds XMP
	markerProfile = 0xe2 // APP2, which also holds the index of embedded pictures
	markerIPTC    = 0xed // APP13
	markerAdobe   = 0xee // APP14
	markerComment = 0xfe // COM

	markerSize = 2
	lengthSize = 2
	maxSegment = math.MaxUint16 - lengthSize // bytes in a body
)

// An application segment's body begins by saying what it is.
const (
	jfifPrefix        = "JFIF\x00"
	xmpPrefix         = "http://ns.adobe.com/xap/1.0/\x00"
	extendedXMPPrefix = "http://ns.adobe.com/xmp/extension/\x00"
	photoshopPrefix   = "Photoshop 3.0\x00"
	profilePrefix     = "ICC_PROFILE\x00" // then the part's number from 1, and the count of parts
	picturesPrefix    = "MPF\x00"
)

// The units of JFIF's density (ITU-T T.871, section 10.1).
const (
	jfifNoUnit     = 0
	jfifInch       = 1
	jfifCentimetre = 2
)

// segmentChunk holds the marker and body of a segment for which PNG has no chunk:
// IPTC captions, or XMP too long for one segment. It is never written as a chunk.
const segmentChunk = "jpSg"

// segmentAfter returns the rest of the body, if c holds a segment that has this
// marker and begins with prefix.
func (c Chunk) segmentAfter(marker byte, prefix string) (rest []byte, found bool) {
	if c.Type != segmentChunk {
		return nil, false
	}
	return bytes.CutPrefix(c.Data, append([]byte{marker}, prefix...))
}

// jpegHeader is what a JPEG's application segments and comments say.
type jpegHeader struct {
	meta        Metadata
	pictures    []int64 // where each embedded picture begins, the main one first
	picturesEnd int64   // where the last of the others ends

	// These may be spread over several segments.
	profileParts [256][]byte // by their numbers
	comment      []byte
}

// readJPEGHeader reads the metadata of f, which is parsed from data.
func readJPEGHeader(f *jpeg.File, data []byte) *jpegHeader {
	h := &jpegHeader{}
	for _, s := range f.Segments {
		h.readMetadata(s)
	}
	h.endComment()
	h.meta.addProfile(slices.Concat(h.profileParts[:]...))
	h.nameTheRest(f, data)
	return h
}

func (h *jpegHeader) readMetadata(s jpeg.Segment) {
	is := func(marker byte, prefix string) bool { return s.Marker == marker && matches(s.Data, prefix) }
	switch {
	case is(markerJFIF, jfifPrefix):
		h.readDensity(s.Data[len(jfifPrefix):])
	case is(markerExif, exifPrefix) && h.meta.find("eXIf") == nil:
		h.meta.add("eXIf", s.Data[len(exifPrefix):])
	case is(markerExif, xmpPrefix):
		h.meta.addText(xmpKeyword, s.Data[len(xmpPrefix):])
	case is(markerExif, extendedXMPPrefix), s.Marker == markerIPTC:
		h.meta.add(segmentChunk, append([]byte{s.Marker}, s.Data...))
	case is(markerProfile, profilePrefix+"??"):
		part := s.Data[len(profilePrefix):]
		number := part[0]
		h.profileParts[number] = part[2:]
	case is(markerProfile, picturesPrefix):
		indexOffset := s.Offset + len(picturesPrefix)
		h.readPictures(s.Data[len(picturesPrefix):], int64(indexOffset))
	case s.Marker == markerComment:
		h.comment = append(h.comment, s.Data...)
		if len(s.Data) < maxSegment { // a full segment goes on in the next
			h.endComment()
		}
	case is(markerAdobe, adobePrefix): // it only says how the colours are coded
	default:
		h.meta.addLost(segmentName(s))
	}
}

func (h *jpegHeader) endComment() {
	h.meta.addText(commentKeyword, h.comment)
	h.comment = nil
}

// readDensity reads JFIF's fields: two bytes of version, a unit, and the pixels
// to that unit across and down.
func (h *jpegHeader) readDensity(fields []byte) {
	if len(fields) < 7 {
		return
	}
	x := float64(be.Uint16(fields[3:5]))
	y := float64(be.Uint16(fields[5:7]))
	switch fields[2] {
	case jfifInch:
		h.meta.addResolution(x*inchesPerMetre, y*inchesPerMetre)
	case jfifCentimetre:
		h.meta.addResolution(x*centimetresPerMetre, y*centimetresPerMetre)
	}
}

// readPictures reads an index of the Multi-Picture Format (CIPA DC-007),
// whose offsets count from base, where it lies in the file.
func (h *jpegHeader) readPictures(index []byte, base int64) {
	const (
		tagEntries  = 0xb002
		entrySize   = 16
		sizeField   = 4 // within an entry
		offsetField = 8
	)
	d := exifDirectory(index)
	entries := d.field(tagEntries).value
	h.pictures = []int64{0} // the first entry is the main picture
	for i := 1; i < len(entries)/entrySize; i++ {
		entry := entries[i*entrySize:]
		start := base + int64(d.order.Uint32(entry[offsetField:]))
		h.pictures = append(h.pictures, start)
		h.picturesEnd = max(h.picturesEnd, start+int64(d.order.Uint32(entry[sizeField:])))
	}
}
