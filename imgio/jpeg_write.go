package imgio

import (
	"bytes"
	"cmp"
	"image"
	stdjpeg "image/jpeg"
	"io"
	"math"
	"slices"

	"example.com/scramble/internal/jpeg"
)

const defaultQuality = 90

func (e *encoder) jpeg(m *Image) (writeFunc, error) {
	l, err := e.fit(m, func(l Layout) Layout { return direct(l.Color.hasColour(), false, 8) })
	if err != nil {
		return nil, err
	}
	if err := e.lose(NoteCompressed, "exact pixels"); err != nil {
		return nil, err
	}
	stored := *m
	stored.Layout = l
	segments := e.jpegMetadata(&stored)
	return func(w io.Writer) error {
		converted, _ := m.Convert(l)
		return e.writeJPEG(w, converted, segments)
	}, nil
}

func (e *encoder) writeJPEG(w io.Writer, m *Image, segments []byte) error {
	var src image.Image
	if m.Color == RGB {
		rgba, _ := m.Convert(rgba8) // image/jpeg is quick only on RGBA
		src = &image.RGBA{Pix: rgba.Pix(), Stride: rgba.stride(), Rect: m.bounds()}
	} else {
		src = &image.Gray{Pix: m.Pix(), Stride: m.stride(), Rect: m.bounds()}
	}
	var buf bytes.Buffer
	if err := stdjpeg.Encode(&buf, src, &stdjpeg.Options{Quality: cmp.Or(e.Quality, defaultQuality)}); err != nil {
		return err
	}

	// image/jpeg writes no metadata, so ours goes in after its first marker.
	file := buf.Bytes()
	return writeAll(w, file[:markerSize], segments, file[markerSize:])
}

// jpegMetadata returns the segments that hold m's metadata, and notes what they cannot.
func (e *encoder) jpegMetadata(m *Image) []byte {
	resources, meta := e.suitProfile(m.Meta, m.Layout).cutResources()
	out := jpeg.AppendSegment(nil, markerJFIF, jfifBody(meta))
	out = e.appendEXIF(out, m)
	out = appendXMP(out, meta.text(xmpKeyword))
	out = e.appendOtherSegments(out, meta)
	out = e.appendProfile(out, meta)
	for part := range slices.Chunk(resources, maxSegment-len(photoshopPrefix)) {
		out = jpeg.AppendSegment(out, markerIPTC, []byte(photoshopPrefix), part)
	}
	for comment := range meta.texts(commentKeyword) {
		for part := range slices.Chunk([]byte(comment), maxSegment) {
			out = jpeg.AppendSegment(out, markerComment, part)
		}
	}
	e.noteLostMetadata(meta.without(segmentChunk), kindEXIF, kindXMP)
	return out
}

// appendEXIF appends the one segment that EXIF may take.
func (e *encoder) appendEXIF(dst []byte, m *Image) []byte {
	const maxSize = maxSegment - len(exifPrefix)
	exif := exifForJPEG(m)
	if len(exif) > maxSize {
		exif = m.Meta.find("eXIf") // it is better kept without the required tags than lost
	}
	switch {
	case len(exif) == 0:
		return dst
	case len(exif) > maxSize:
		e.leaveOut("EXIF of more than 64 KiB", m.Meta.only("eXIf")...)
		return dst
	}
	return jpeg.AppendSegment(dst, markerExif, []byte(exifPrefix), exif)
}

func appendXMP(dst []byte, xmp string) []byte {
	if xmp == "" {
		return dst
	}
	var extension [][]byte
	if len(xmpPrefix)+len(xmp) > maxSegment {
		xmp, extension = splitXMP(xmp)
	}
	dst = jpeg.AppendSegment(dst, markerExif, []byte(xmpPrefix+xmp))
	for _, body := range extension {
		dst = jpeg.AppendSegment(dst, markerExif, body)
	}
	return dst
}

// appendOtherSegments appends those that came from a JPEG and go back unchanged.
func (e *encoder) appendOtherSegments(dst []byte, meta Metadata) []byte {
	for _, c := range meta {
		if c.Type != segmentChunk || len(c.Data) == 0 {
			continue
		}
		marker := c.Data[0]
		body := c.Data[1:]
		if len(body) <= maxSegment && (marker == markerIPTC || marker == markerExif) {
			dst = jpeg.AppendSegment(dst, marker, body)
		} else {
			e.leaveOut(string(c.kind()), c)
		}
	}
	return dst
}

// appendProfile appends a colour profile in numbered parts (ICC.1, annex B.4).
func (e *encoder) appendProfile(dst []byte, meta Metadata) []byte {
	const maxPart = maxSegment - len(profilePrefix) - 2
	parts := slices.Collect(slices.Chunk(meta.Profile(), maxPart))
	if len(parts) > math.MaxUint8 {
		e.leaveOut(string(kindProfile), meta.only("iCCP")...)
		return dst
	}
	for i, part := range parts {
		numberAndCount := []byte{byte(i + 1), byte(len(parts))}
		dst = jpeg.AppendSegment(dst, markerProfile, []byte(profilePrefix), numberAndCount, part)
	}
	return dst
}

// jfifBody returns the body of the segment that gives the resolution (ITU-T T.871,
// section 10.1).
func jfifBody(meta Metadata) []byte {
	const (
		version     = "\x01\x02"
		noThumbnail = "\x00\x00"
	)
	unit := byte(jfifNoUnit)
	across, down := meta.pixelShape()
	for max(across, down) > math.MaxUint16 { // only their ratio counts
		across -= across / 2
		down -= down / 2
	}
	x, y := meta.resolution()
	if x > 0 {
		unit = jfifInch
		across = max(uint32(perInch(x)), 1)
		down = max(uint32(perInch(y)), 1)
	}
	body := append([]byte(jfifPrefix+version), unit)
	body = be.AppendUint16(body, uint16(across))
	body = be.AppendUint16(body, uint16(down))
	return append(body, noThumbnail...)
}
