package jpeg

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	stdjpeg "image/jpeg"
	"math"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	core "example.com/scramble/internal/jpeg"
)

const defaultQuality = 90

// Encode plans a baseline JPEG.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	l, err := e.Fit(m, func(l raster.Layout) raster.Layout { return raster.Direct(l.Color.HasColor(), false, 8) })
	if err != nil {
		return nil, err
	}
	if err := e.Lose(raster.NoteCompressed, "exact pixels"); err != nil {
		return nil, err
	}
	stored := *m
	stored.Layout = l
	segments := metadataSegments(e, &stored)
	return func(out *codec.Output) error {
		converted, _ := m.Convert(l)
		return write(e, out, converted, segments)
	}, nil
}

func write(e *codec.Encoder, out *codec.Output, m *raster.Image, segments []byte) error {
	var src image.Image = &image.Gray{Pix: m.Pix(), Stride: m.Stride(), Rect: m.Bounds()}
	if m.Color == raster.RGB {
		rgba, _ := m.Convert(raster.RGBA8) // image/jpeg is quick only on RGBA
		src = &image.RGBA{Pix: rgba.Pix(), Stride: rgba.Stride(), Rect: m.Bounds()}
	}
	var buf bytes.Buffer
	if err := stdjpeg.Encode(&buf, src, &stdjpeg.Options{Quality: cmp.Or(e.Quality, defaultQuality)}); err != nil {
		return err
	}

	// image/jpeg writes no metadata, so ours goes in after its first marker.
	file := buf.Bytes()
	out.Put(file[:markerSize], segments, file[markerSize:])
	return nil
}

// metadataSegments returns the segments that hold m's metadata, and notes what they cannot.
func metadataSegments(e *codec.Encoder, m *raster.Image) []byte {
	resources, metadata := codec.CutResources(e.SuitProfile(m.Meta, m.Layout))
	out := core.AppendSegment(nil, markerJFIF, jfifBody(metadata))
	out = appendEXIF(e, out, m)
	out = appendXMP(out, metadata.Text(meta.XMPKeyword))
	out = appendOtherSegments(e, out, metadata)
	out = appendProfile(e, out, metadata)
	for part := range slices.Chunk(resources, meta.MaxSegment-len(meta.PhotoshopPrefix)) {
		out = core.AppendSegment(out, meta.MarkerIPTC, []byte(meta.PhotoshopPrefix), part)
	}
	for comment := range metadata.Texts(meta.CommentKeyword) {
		for part := range slices.Chunk([]byte(comment), meta.MaxSegment) {
			out = core.AppendSegment(out, markerComment, part)
		}
	}
	e.NoteLostMetadata(metadata.Without(meta.SegmentChunk))
	return out
}

// appendEXIF appends the one segment that EXIF may take.
func appendEXIF(e *codec.Encoder, dst []byte, m *raster.Image) []byte {
	const maxSize = meta.MaxSegment - len(meta.EXIFPrefix)
	exif := meta.EXIFForJPEG(m.Meta.Find("eXIf"), m.Size(), m.Color.HasColor(), m.Meta.Resolution())
	if len(exif) > maxSize {
		exif = m.Meta.Find("eXIf") // it is better kept without the required tags than lost
	}
	switch {
	case len(exif) == 0:
		return dst
	case len(exif) > maxSize:
		e.LeaveOut("EXIF of more than 64 KiB", m.Meta.Only("eXIf")...)
		return dst
	}
	return core.AppendSegment(dst, meta.MarkerExif, []byte(meta.EXIFPrefix), exif)
}

func appendXMP(dst []byte, xmp string) []byte {
	if xmp == "" {
		return dst
	}
	var extension [][]byte
	if len(xmpPrefix)+len(xmp) > meta.MaxSegment {
		xmp, extension = meta.SplitXMP(xmp)
	}
	dst = core.AppendSegment(dst, meta.MarkerExif, []byte(xmpPrefix+xmp))
	for _, body := range extension {
		dst = core.AppendSegment(dst, meta.MarkerExif, body)
	}
	return dst
}

// appendOtherSegments appends those that came from a JPEG and go back unchanged.
func appendOtherSegments(e *codec.Encoder, dst []byte, metadata raster.Metadata) []byte {
	for _, c := range metadata {
		if c.Type != meta.SegmentChunk || len(c.Data) == 0 {
			continue
		}
		marker := c.Data[0]
		body := c.Data[1:]
		if len(body) <= meta.MaxSegment && (marker == meta.MarkerIPTC || marker == meta.MarkerExif) {
			dst = core.AppendSegment(dst, marker, body)
		} else {
			e.LeaveOut(string(codec.KindOf(c)), c)
		}
	}
	return dst
}

// appendProfile appends a colour profile in numbered parts (ICC.1, annex B.4).
func appendProfile(e *codec.Encoder, dst []byte, metadata raster.Metadata) []byte {
	const maxPart = meta.MaxSegment - len(profilePrefix) - 2
	parts := slices.Collect(slices.Chunk(metadata.Profile(), maxPart))
	if len(parts) > math.MaxUint8 {
		e.LeaveOut(string(codec.KindProfile), metadata.Only("iCCP")...)
		return dst
	}
	for i, part := range parts {
		numberAndCount := []byte{byte(i + 1), byte(len(parts))}
		dst = core.AppendSegment(dst, markerProfile, []byte(profilePrefix), numberAndCount, part)
	}
	return dst
}

// jfifBody returns the body of the segment that gives the resolution (ITU-T T.871,
// section 10.1).
func jfifBody(metadata raster.Metadata) []byte {
	const (
		version     = "\x01\x02"
		noThumbnail = "\x00\x00"
	)
	unit := byte(jfifNoUnit)
	across, down := metadata.Resolution().PixelShape()
	for max(across, down) > math.MaxUint16 { // only their ratio counts
		across -= across / 2
		down -= down / 2
	}
	x, y := metadata.Resolution().PerMetre()
	if x > 0 {
		unit = jfifInch
		across = max(uint32(meta.PerInch(x)), 1)
		down = max(uint32(meta.PerInch(y)), 1)
	}
	body := append([]byte(jfifPrefix+version), unit)
	body = binary.BigEndian.AppendUint16(body, uint16(across))
	body = binary.BigEndian.AppendUint16(body, uint16(down))
	return append(body, noThumbnail...)
}
