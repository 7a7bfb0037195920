package imgio

import (
	"bytes"
	"fmt"

	"example.com/scramble/internal/jpeg"
)

// Once a JPEG is pixels, nothing can put back its other pictures, its video or its
// unknown segments, which may count on offsets and on the coded data. They are named.

const (
	markerBoxes = 0xeb // APP11, which holds Content Credentials

	adobePrefix   = "Adobe"
	gainMapPrefix = "urn:iso:std:iso:ts:21496:-1"
	gainMapName   = "the gain map"
)

// segmentName names a segment that is not carried.
func segmentName(s jpeg.Segment) string {
	switch {
	case s.Marker == markerComment:
		return memberName(jpegSegmentFamily, "COM")
	case s.Marker == markerProfile && matches(s.Data, gainMapPrefix):
		return gainMapName
	case s.Marker == markerBoxes && matches(s.Data, "JP") && bytes.Contains(s.Data, []byte("c2pa")):
		return credentialsName("APP11")
	}
	return memberName(jpegSegmentFamily, fmt.Sprint("APP", s.Marker-markerJFIF))
}

// nameTheRest adds markers for what follows the first scan of f, which is parsed from data.
func (h *jpegHeader) nameTheRest(f *jpeg.File, data []byte) {
	ending := f.Ending()
	for _, s := range ending.Segments {
		h.meta.addLost(segmentName(s))
	}

	others := len(h.pictures) - 1
	if others > 0 && containsAny(h.meta.text(xmpKeyword), gainMapNamespaces) {
		h.meta.addLost(gainMapName)
		others--
	}
	if others == 1 {
		h.meta.addLost("the JPEG's other picture")
	} else if others > 1 {
		h.meta.addLost(fmt.Sprintf("the JPEG's %d other pictures", others))
	}

	end := max(int64(ending.Offset), h.picturesEnd)
	rest := data[min(end, int64(len(data))):]
	size := int64(len(rest))
	switch {
	case isPadding(rest):
	case bytes.Contains(rest, []byte("ftyp")): // the box that begins an MP4
		h.meta.addLost("the video after the picture (" + sizeName(size) + ")")
	default:
		h.meta.addLost(trailerName(size))
	}
}
