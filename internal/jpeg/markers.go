package jpeg

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// A marker is 0xff and one of these bytes (table B.1). Most are followed by a
// length that counts its own two bytes, and a body.
const (
	markerPrefix = 0xff

	stuffed           = 0x00 // no marker: the 0xff before it is data
	markerTemporary   = 0x01 // TEM, which has no body
	markerBaseline    = 0xc0 // SOF0
	markerExtended    = 0xc1 // SOF1, which allows larger tables
	markerProgressive = 0xc2 // SOF2
	markerHuffman     = 0xc4 // DHT
	markerLastFrame   = 0xcf // SOF15
	markerRestart0    = 0xd0 // RST0 to RST7 have no body
	markerRestart7    = 0xd7
	markerStart       = 0xd8 // SOI has none either,
	markerEnd         = 0xd9 // nor has EOI
	markerScan        = 0xda // SOS
	markerQuant       = 0xdb // DQT
	markerInterval    = 0xdd // DRI
	markerJFIF        = 0xe0 // APP0
	markerAdobe       = 0xee // APP14
	markerLastApp     = 0xef // APP15
	markerComment     = 0xfe // COM

	markerSize = 2
	lengthSize = 2
	maxBody    = math.MaxUint16 - lengthSize
)

const (
	jfifPrefix  = "JFIF\x00"
	adobePrefix = "Adobe"

	// Adobe's segment has a version, two words of flags, and then this byte.
	adobeTransformAt = len(adobePrefix) + 6

	adobeNoTransform = 0
	adobeYCCK        = 2
)

var be = binary.BigEndian

// A Segment is a marker and its body.
type Segment struct {
	Marker byte
	Data   []byte
	Offset int // of Data in the file that it was read from
}

func (s Segment) is(marker byte, prefix string) bool {
	return s.Marker == marker && bytes.HasPrefix(s.Data, []byte(prefix))
}

func isRestart(marker byte) bool { return markerRestart0 <= marker && marker <= markerRestart7 }

// restartMarker returns the marker that follows an interval. They count modulo 8.
func restartMarker(interval int) byte { return markerRestart0 + byte(interval%8) }

// nextMarker finds the first marker from an offset on. It begins at start, with
// any number of 0xff as fill, and its last byte lies just before end. If there is
// none, start is where the data ends.
func nextMarker(data []byte, from int) (marker byte, start, end int, found bool) {
	for {
		distance := bytes.IndexByte(data[from:], markerPrefix)
		if distance < 0 {
			return 0, len(data), len(data), false
		}
		start = from + distance
		end = start
		for end < len(data) && data[end] == markerPrefix {
			end++
		}
		if end == len(data) {
			return 0, start, end, false
		}
		if data[end] != stuffed {
			return data[end], start, end + 1, true
		}
		from = end + 1
	}
}

// AppendSegment appends a segment whose body is the parts joined.
func AppendSegment(dst []byte, marker byte, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	dst = append(dst, markerPrefix, marker)
	dst = be.AppendUint16(dst, uint16(lengthSize+len(body)))
	return append(dst, body...)
}
