package imgio

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"io"
	"math"
	"slices"
)

const defaultQuality = 90

func (e *encoder) jpeg(w io.Writer, m *Image) error {
	m, err := e.fit(m, func(l Layout) Layout { return direct(l.Color.hasColour(), false, 8) })
	if err != nil {
		return err
	}
	if err := e.lose("exact pixels"); err != nil {
		return err
	}

	var src image.Image
	if m.Color == RGB {
		rgba, _ := m.Convert(rgba8) // image/jpeg is quick only on RGBA
		src = &image.RGBA{Pix: rgba.Pix(), Stride: rgba.stride(), Rect: m.bounds()}
	} else {
		src = &image.Gray{Pix: m.Pix(), Stride: m.stride(), Rect: m.bounds()}
	}
	var buf bytes.Buffer
	if err := jpeg.Encode(&buf, src, &jpeg.Options{Quality: cmp.Or(e.Quality, defaultQuality)}); err != nil {
		return err
	}

	// image/jpeg writes no metadata, so ours goes in after its first marker.
	file := buf.Bytes()
	return writeAll(w, file[:markerSize], e.jpegMetadata(m.Meta), file[markerSize:])
}

// appendSegment appends a segment whose body is the parts joined.
func appendSegment(dst []byte, marker byte, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	dst = append(dst, markerPrefix, marker)
	dst = be.AppendUint16(dst, uint16(lengthSize+len(body)))
	return append(dst, body...)
}

// jpegMetadata returns the segments that hold meta, and notes what they cannot.
func (e *encoder) jpegMetadata(meta Metadata) []byte {
	out := appendSegment(nil, markerJFIF, jfifBody(meta))

	// These kinds are kept only if they fit one segment.
	var kept []metadataKind
	addIfItFits := func(kind metadataKind, prefix string, data []byte) {
		if len(data) > 0 && len(prefix)+len(data) <= maxSegment {
			out = appendSegment(out, markerExif, []byte(prefix), data)
			kept = append(kept, kind)
		}
	}
	addIfItFits(kindEXIF, exifPrefix, meta.find("eXIf"))
	addIfItFits(kindXMP, xmpPrefix, []byte(meta.text(xmpKeyword)))
	for _, c := range meta {
		if c.Type != segmentChunk || len(c.Data) == 0 {
			continue
		}
		marker := c.Data[0]
		body := c.Data[1:]
		if len(body) <= maxSegment && (marker == markerIPTC || marker == markerExif) {
			out = appendSegment(out, marker, body)
			kept = append(kept, kindSegment)
		}
	}

	// These take as many segments as they need.
	const maxProfilePart = maxSegment - len(profilePrefix) - 2
	parts := slices.Collect(slices.Chunk(meta.profile(), maxProfilePart))
	for i, part := range parts {
		numberAndCount := []byte{byte(i + 1), byte(len(parts))}
		out = appendSegment(out, markerProfile, []byte(profilePrefix), numberAndCount, part)
	}
	for comment := range meta.texts(commentKeyword) {
		for part := range slices.Chunk([]byte(comment), maxSegment) {
			out = appendSegment(out, markerComment, part)
		}
	}
	e.noteLostMetadata(meta, kept...)
	return out
}

// jfifBody returns the body of the segment that gives the resolution (ITU-T T.871,
// section 10.1).
func jfifBody(meta Metadata) []byte {
	const (
		version     = "\x01\x02"
		noThumbnail = "\x00\x00"
	)
	unit := byte(jfifNoUnit)
	var across, down uint16 = 1, 1 // square pixels
	x, y := meta.resolution()
	if x > 0 {
		unit = jfifInch
		across = perInch(x)
		down = perInch(y)
	}
	body := append([]byte(jfifPrefix+version), unit)
	body = be.AppendUint16(body, across)
	body = be.AppendUint16(body, down)
	return append(body, noThumbnail...)
}

func perInch(perMetre uint32) uint16 {
	rounded := math.Round(float64(perMetre) / inchesPerMetre)
	return uint16(min(rounded, math.MaxUint16))
}
