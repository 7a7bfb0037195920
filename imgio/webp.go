package imgio

import (
	"bytes"
	"image"

	"golang.org/x/image/webp"
)

// A WebP file is one RIFF chunk, whose body is "WEBP" and further chunks. A chunk
// is a name, the size of its body, and the body padded to an even size (RFC 9649,
// sections 2.3 and 2.4).
const (
	riffHeadSize = 8
	webpHeadSize = riffHeadSize + 4
)

func (d *decoder) webp(data []byte) (*Image, error) {
	meta, err := webpMetadata(data)
	if err != nil {
		return nil, err
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fromLibrary(err)
	}
	if err := d.admit(int64(config.Width), int64(config.Height), 1); err != nil {
		return nil, err
	}
	src, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fromLibrary(err)
	}

	var m *Image
	d.Tiled = false // WebP's own filter has crossed the tiles' edges already
	switch src := src.(type) {
	case *image.YCbCr:
		m = d.fromYCbCr(src, studioRange)
		m.Lossy = true
	case *image.NYCbCrA:
		m = withAlphaPlane(d.fromYCbCr(&src.YCbCr, studioRange), src.A, src.AStride)
		m.Lossy = true
	default: // a lossless picture has alpha whether it uses it or not
		m = FromStd(src)
		usesAlpha := m.narrowest().Color.HasAlpha()
		m, _ = m.Convert(direct(true, usesAlpha, 8))
	}
	m.Meta = meta
	return m, nil
}

// webpMetadata reads the chunks that x/image/webp passes over (section 2.7).
func webpMetadata(data []byte) (Metadata, error) {
	end := riffHeadSize + int64(le.Uint32(data[4:8]))
	if end > int64(len(data)) || end < webpHeadSize {
		return nil, errTruncated
	}
	var meta Metadata
	rest := data[webpHeadSize:end]
	for len(rest) >= riffHeadSize {
		name := string(rest[0:4])
		size := int64(le.Uint32(rest[4:8]))
		rest = rest[riffHeadSize:]
		if size > int64(len(rest)) {
			return nil, errTruncated
		}
		body := rest[:size]
		switch name {
		case "ANIM", "ANMF":
			return nil, unsupported("animated WebP")
		case "ICCP":
			meta.addProfile(body)
		case "EXIF":
			meta.add("eXIf", bytes.TrimPrefix(body, []byte(exifPrefix)))
		case "XMP ":
			meta.addText(xmpKeyword, body)
		}
		padded := len(body) + len(body)%2
		rest = rest[min(padded, len(rest)):]
	}
	return meta, nil
}

// withAlphaPlane joins 8-bit RGB to alpha that is stored apart.
func withAlphaPlane(rgb *Image, alpha []byte, stride int) *Image {
	m, _ := rgb.Convert(rgba8)
	for y := range m.Height {
		row := m.row(y)
		for x := range m.Width {
			row[4*x+3] = alpha[y*stride+x]
		}
	}
	return m
}
