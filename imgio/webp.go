package imgio

import (
	"bytes"
	"image"

	"golang.org/x/image/webp"
)

func (d *decoder) webp(data []byte) (*Image, error) {
	end := int64(le.Uint32(data[4:])) + 8
	if end > int64(len(data)) || end < 12 {
		return nil, errTruncated
	}
	var meta Metadata
	for rest := data[12:end]; len(rest) >= 8; {
		size := int64(le.Uint32(rest[4:]))
		if size > int64(len(rest)-8) {
			return nil, errTruncated
		}
		switch body := rest[8 : 8+size]; string(rest[:4]) {
		case "ANIM", "ANMF":
			return nil, unsupported("animated WebP")
		case "ICCP":
			meta.addProfile(body)
		case "EXIF":
			meta.add("eXIf", bytes.TrimPrefix(body, []byte(exifPrefix)))
		case "XMP ":
			meta.addText(xmpKeyword, body)
		}
		rest = rest[min(8+size+size%2, int64(len(rest))):]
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
		m, _ = d.fromYCbCr(&src.YCbCr, studioRange).Convert(Layout{Color: RGBA, Depth: 8})
		for i := range m.Width * m.Height {
			m.Pix()[4*i+3] = src.A[i/m.Width*src.AStride+i%m.Width]
		}
		m.Lossy = true
	default:
		m = FromStd(src)
		m, _ = m.Convert(direct(true, m.narrowest().Color.HasAlpha(), 8))
	}
	m.Meta = meta
	return m, nil
}
