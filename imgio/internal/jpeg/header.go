package jpeg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	core "example.com/scramble/internal/jpeg"
)

// A JPEG is a series of segments: 0xff, a marker, a length that counts its own
// two bytes, and a body (ITU-T T.81, section B.1.1 and table B.1).
const (
	markerPrefix = 0xff

	markerStart   = 0xd8 // SOI, which has no length or body
	markerJFIF    = 0xe0 // APP0
	markerProfile = 0xe2 // APP2, which also holds the index of embedded pictures
	markerBoxes   = 0xeb // APP11, which holds Content Credentials
	markerAdobe   = 0xee // APP14
	markerComment = 0xfe // COM

	markerSize = 2
)

// An application segment's body begins by saying what it is.
const (
	jfifPrefix     = "JFIF\x00"
	xmpPrefix      = "http://ns.adobe.com/xap/1.0/\x00"
	profilePrefix  = "ICC_PROFILE\x00" // then the part's number from 1, and the count of parts
	picturesPrefix = "MPF\x00"
	adobePrefix    = "Adobe"
	gainMapPrefix  = "urn:iso:std:iso:ts:21496:-1"
)

// The units of JFIF's density (ITU-T T.871, section 10.1).
const (
	jfifNoUnit     = 0
	jfifInch       = 1
	jfifCentimetre = 2
)

// header is a parsed picture, and what its application segments and comments say.
type header struct {
	file        *core.File
	meta        raster.Metadata
	pictures    []int64 // where each embedded picture begins, the main one first
	picturesEnd int64   // where the last of the others ends

	// These may be spread over several segments.
	profileParts [256][]byte // by their numbers
	comment      []byte
}

// readHeader parses the picture with which data begins.
func readHeader(data []byte) (*header, error) {
	f, err := core.Parse(data)
	if err != nil {
		return nil, err
	}
	h := &header{file: f}
	for _, s := range f.Segments {
		h.readMetadata(s)
	}
	h.endComment()
	h.meta.AddProfile(slices.Concat(h.profileParts[:]...))
	h.nameTheRest(data)
	return h, nil
}

func (h *header) readMetadata(s core.Segment) {
	is := func(marker byte, prefix string) bool { return s.Marker == marker && raw.Matches(s.Data, prefix) }
	switch {
	case is(markerJFIF, jfifPrefix):
		h.readDensity(s.Data[len(jfifPrefix):])
	case is(meta.MarkerExif, meta.EXIFPrefix) && h.meta.Find("eXIf") == nil:
		h.meta.Add("eXIf", s.Data[len(meta.EXIFPrefix):])
	case is(meta.MarkerExif, xmpPrefix):
		h.meta.AddText(meta.XMPKeyword, s.Data[len(xmpPrefix):])
	case is(meta.MarkerExif, meta.ExtendedXMPPrefix), s.Marker == meta.MarkerIPTC:
		h.meta.Add(meta.SegmentChunk, append([]byte{s.Marker}, s.Data...))
	case is(markerProfile, profilePrefix+"??"):
		part := s.Data[len(profilePrefix):]
		number := part[0]
		h.profileParts[number] = part[2:]
	case is(markerProfile, picturesPrefix):
		indexOffset := s.Offset + len(picturesPrefix)
		h.readPictures(s.Data[len(picturesPrefix):], int64(indexOffset))
	case s.Marker == markerComment:
		h.comment = append(h.comment, s.Data...)
		if len(s.Data) < meta.MaxSegment { // a full segment goes on in the next
			h.endComment()
		}
	case is(markerAdobe, adobePrefix): // it only says how the colours are coded
	default:
		h.meta.AddLost(segmentName(s))
	}
}

func (h *header) endComment() {
	h.meta.AddText(meta.CommentKeyword, h.comment)
	h.comment = nil
}

// readDensity reads JFIF's fields: two bytes of version, a unit, and the pixels
// to that unit across and down.
func (h *header) readDensity(fields []byte) {
	if len(fields) < 7 {
		return
	}
	x := float64(binary.BigEndian.Uint16(fields[3:5]))
	y := float64(binary.BigEndian.Uint16(fields[5:7]))
	switch fields[2] {
	case jfifInch:
		h.meta.AddResolution(x*meta.InchesPerMetre, y*meta.InchesPerMetre)
	case jfifCentimetre:
		h.meta.AddResolution(x*meta.CentimetresPerMetre, y*meta.CentimetresPerMetre)
	}
}

// readPictures reads an index of the Multi-Picture Format (CIPA DC-007),
// whose offsets count from base, where it lies in the file.
func (h *header) readPictures(index []byte, base int64) {
	const (
		tagEntries  = 0xb002
		entrySize   = 16
		sizeField   = 4 // within an entry
		offsetField = 8
	)
	d := meta.EXIFDirectory(index)
	entries := d.Field(tagEntries).Value
	h.pictures = []int64{0} // the first entry is the main picture
	for i := 1; i < len(entries)/entrySize; i++ {
		entry := entries[i*entrySize:]
		start := base + int64(d.Order.Uint32(entry[offsetField:]))
		h.pictures = append(h.pictures, start)
		h.picturesEnd = max(h.picturesEnd, start+int64(d.Order.Uint32(entry[sizeField:])))
	}
}

// Once a JPEG is pixels, nothing can put back its other pictures, its video or its
// unknown segments, which may count on offsets and on the coded data. They are named.

const gainMapName = "the gain map"

// segmentName names a segment that is not carried.
func segmentName(s core.Segment) string {
	switch {
	case s.Marker == markerComment:
		return meta.MemberName(meta.JPEGSegmentFamily, "COM")
	case s.Marker == markerProfile && raw.Matches(s.Data, gainMapPrefix):
		return gainMapName
	case s.Marker == markerBoxes && raw.Matches(s.Data, "JP") && bytes.Contains(s.Data, []byte("c2pa")):
		return meta.CredentialsName("APP11")
	}
	return meta.MemberName(meta.JPEGSegmentFamily, fmt.Sprint("APP", s.Marker-markerJFIF))
}

// nameTheRest adds markers for what follows the first scan in data.
func (h *header) nameTheRest(data []byte) {
	ending := h.file.Ending()
	for _, s := range ending.Segments {
		h.meta.AddLost(segmentName(s))
	}

	others := len(h.pictures) - 1
	if others > 0 && meta.ClaimsGainMap(h.meta.Text(meta.XMPKeyword)) {
		h.meta.AddLost(gainMapName)
		others--
	}
	if others == 1 {
		h.meta.AddLost("the JPEG's other picture")
	} else if others > 1 {
		h.meta.AddLost(fmt.Sprintf("the JPEG's %d other pictures", others))
	}

	end := max(int64(ending.Offset), h.picturesEnd)
	rest := data[min(end, int64(len(data))):]
	size := int64(len(rest))
	switch {
	case raw.IsPadding(rest):
	case bytes.Contains(rest, []byte("ftyp")): // the box that begins an MP4
		h.meta.AddLost("the video after the picture (" + meta.SizeName(size) + ")")
	default:
		h.meta.AddLost(meta.TrailerName(size))
	}
}
