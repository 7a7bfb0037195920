package imgio

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
)

func (d *decoder) jpeg(data []byte) (*Image, error) {
	h, err := readJPEGHeader(data)
	if err != nil {
		return nil, err
	}
	pictures := len(h.pictures)
	if pictures > 1 && d.Frame == 0 {
		d.note("took the main picture of the %d in this JPEG; the others are previews, "+
			"gain maps or other views, and can be taken as frames 2 and up", pictures)
	} else if pictures > 1 {
		i, err := d.choose(pictures)
		if err != nil {
			return nil, err
		}
		data = data[min(h.pictures[i], int64(len(data))):]
		h, err = readJPEGHeader(data)
		if err != nil {
			return nil, err
		}
	}

	if err := d.admit(h.width, h.height, 1); err != nil {
		return nil, err
	}
	const maxPixelsPerByte = 8 * 64 // each 8×8 block takes at least a bit
	if h.width*h.height > maxPixelsPerByte*int64(len(data)) {
		return nil, errTruncated
	}
	d.announce(int(h.width), int(h.height), h.meta)
	m, wasCMYK, err := d.jpegPixels(data)
	if err != nil {
		return nil, err
	}
	m.Meta = h.meta
	if wasCMYK {
		d.dropCMYKProfile(m)
	}
	return m, nil
}

// jpegPixels decodes a JPEG to grey or RGB.
func (d *decoder) jpegPixels(data []byte) (m *Image, wasCMYK bool, err error) {
	src, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, false, fromJPEGError(err, data)
	}
	switch src := src.(type) {
	case *image.YCbCr:
		m = d.fromYCbCr(src, fullRange)
	case *image.CMYK:
		m = fromCMYK(fromRows(src.Rect, rgba8, src.Pix, src.Stride))
		wasCMYK = true
	default:
		m = FromStd(src)
	}
	m.Lossy = true
	return m, wasCMYK, nil
}

// fromJPEGError gives a kind to an error that image/jpeg found in data.
func fromJPEGError(err error, data []byte) error {
	var feature jpeg.UnsupportedError
	if errors.As(err, &feature) {
		return unsupported("JPEG with this feature (%s)", string(feature))
	}
	// The first half may hold the end of a thumbnail.
	secondHalf := data[len(data)/2:]
	if !bytes.Contains(secondHalf, []byte{markerPrefix, markerEnd}) {
		return errTruncated
	}
	return fromLibrary(err)
}
