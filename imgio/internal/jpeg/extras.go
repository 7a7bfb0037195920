package jpeg

import (
	"bytes"
	"fmt"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	core "example.com/scramble/internal/jpeg"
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

// nameTheRest adds markers for what follows the first scan of f, which is parsed from data.
func (h *header) nameTheRest(f *core.File, data []byte) {
	ending := f.Ending()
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
