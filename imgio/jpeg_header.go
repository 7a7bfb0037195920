package imgio

import (
	"bytes"
	"math"
	"slices"
)

// A JPEG is a series of segments: 0xff, a marker, a length that counts its own
// two bytes, and a body (ITU-T T.81, section B.1.1 and table B.1).
const (
	markerPrefix = 0xff

	markerBaseline     = 0xc0 // SOF0, the first of the frame headers
	markerProgressive  = 0xc2 // SOF2, the last of them that is read
	markerHuffman      = 0xc4 // DHT, which lies among them
	markerConditioning = 0xcc // DAC, which does too
	markerLastFrame    = 0xcf // SOF15
	markerStart        = 0xd8 // SOI, which has no length or body
	markerEnd          = 0xd9 // EOI, which has none either
	markerScan         = 0xda // SOS
	markerJFIF         = 0xe0 // APP0
	markerExif         = 0xe1 // APP1, which also holds XMP
	markerProfile      = 0xe2 // APP2, which also holds the index of embedded pictures
	markerIPTC         = 0xed // APP13
	markerAdobe        = 0xee // APP14
	markerComment      = 0xfe // COM

	markerSize      = 2
	lengthSize      = 2
	segmentHeadSize = markerSize + lengthSize
	maxSegment      = math.MaxUint16 - lengthSize // bytes in a body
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

type segment struct {
	marker byte
	body   []byte
	offset int // of the body, in the file
}

func (s segment) is(marker byte, prefix string) bool {
	return s.marker == marker && matches(s.body, prefix)
}

func (s segment) isFrameHeader() bool {
	const leastSize = 6
	inRange := markerBaseline <= s.marker && s.marker <= markerLastFrame
	return inRange && s.marker != markerHuffman && s.marker != markerConditioning && len(s.body) >= leastSize
}

// nextSegment returns the first segment from offset at on. It passes over fill
// bytes and stray ones, as viewers do.
func nextSegment(data []byte, at int) (segment, error) {
	for ; at+segmentHeadSize <= len(data); at++ {
		marker := data[at+1]
		if data[at] != markerPrefix || marker == markerPrefix || marker == 0 {
			continue
		}
		length := int(be.Uint16(data[at+markerSize:]))
		start := at + segmentHeadSize
		end := start + max(length-lengthSize, 0)
		if end > len(data) {
			break
		}
		return segment{marker: marker, body: data[start:end], offset: start}, nil
	}
	return segment{}, errTruncated
}

// jpegHeader is what a JPEG says before its first scan.
type jpegHeader struct {
	width, height int64
	meta          Metadata
	pictures      []int64 // where each embedded picture begins, the main one first

	// These may be spread over several segments.
	profileParts [256][]byte // by their numbers
	comment      []byte
}

func readJPEGHeader(data []byte) (*jpegHeader, error) {
	h := &jpegHeader{}
	at := markerSize // after the start of the image
	for {
		s, err := nextSegment(data, at)
		if err != nil {
			return nil, err
		}
		switch {
		case s.marker == markerScan:
			h.endComment()
			h.meta.addProfile(slices.Concat(h.profileParts[:]...))
			return h, nil
		case s.isFrameHeader(): // T.81, section B.2.2
			precision := s.body[0]
			if s.marker > markerProgressive || precision != 8 {
				return nil, unsupported("lossless, arithmetic-coded or 12-bit JPEG")
			}
			h.height = int64(be.Uint16(s.body[1:3]))
			h.width = int64(be.Uint16(s.body[3:5]))
		default:
			h.readMetadata(s)
		}
		at = s.offset + len(s.body)
	}
}

func (h *jpegHeader) readMetadata(s segment) {
	switch {
	case s.is(markerJFIF, jfifPrefix):
		h.readDensity(s.body[len(jfifPrefix):])
	case s.is(markerExif, exifPrefix) && h.meta.find("eXIf") == nil:
		h.meta.add("eXIf", s.body[len(exifPrefix):])
	case s.is(markerExif, xmpPrefix):
		h.meta.addText(xmpKeyword, s.body[len(xmpPrefix):])
	case s.is(markerExif, extendedXMPPrefix), s.marker == markerIPTC:
		h.meta.add(segmentChunk, append([]byte{s.marker}, s.body...))
	case s.is(markerProfile, profilePrefix+"??"):
		part := s.body[len(profilePrefix):]
		number := part[0]
		h.profileParts[number] = part[2:]
	case s.is(markerProfile, picturesPrefix):
		indexOffset := s.offset + len(picturesPrefix)
		h.pictures = embeddedPictures(s.body[len(picturesPrefix):], int64(indexOffset))
	case s.marker == markerComment:
		h.comment = append(h.comment, s.body...)
		if len(s.body) < maxSegment { // a full segment goes on in the next
			h.endComment()
		}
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

// embeddedPictures reads an index of the Multi-Picture Format (CIPA DC-007),
// whose offsets count from base, where it lies in the file.
func embeddedPictures(index []byte, base int64) []int64 {
	const (
		tagEntries  = 0xb002
		entrySize   = 16
		offsetField = 8 // within an entry
	)
	d := exifDirectory(index)
	entries := d.field(tagEntries).value
	offsets := []int64{0} // the first entry is the main picture
	for i := 1; i < len(entries)/entrySize; i++ {
		offset := d.order.Uint32(entries[i*entrySize+offsetField:])
		offsets = append(offsets, base+int64(offset))
	}
	return offsets
}
