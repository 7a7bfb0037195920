// Package jpeg reads and writes a JPEG as pixels and metadata. The module's internal/jpeg,
// here called core, decodes the pixels, and image/jpeg encodes them.
package jpeg

import (
	"image"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
	core "example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/memory"
)

// DecodeMetadata reads the main picture's metadata, and none of its pixels.
func DecodeMetadata(d *codec.Decoder) (raster.Metadata, error) {
	data, err := d.Whole()
	if err != nil {
		return nil, err
	}
	defer memory.Release(data)

	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	return h.meta, d.Admit(int64(h.file.Width), int64(h.file.Height), 1)
}

// Decode reads the main picture, or the embedded one that Frame names.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	data, err := d.Whole()
	if err != nil {
		return nil, err
	}
	defer memory.Release(data) // at quality 100 it can be larger than the pixels

	h, err := choosePicture(d, data)
	if err != nil {
		return nil, err
	}
	f := h.file
	if err := d.Admit(int64(f.Width), int64(f.Height), 1); err != nil {
		return nil, err
	}
	d.Announce(f.Width, f.Height, h.meta)
	m, err := Pixels(f, d.Jobs, d.Tiled)
	if err != nil {
		return nil, err
	}
	codec.Flaws(f.Warnings).Tell(d)
	m.Meta = h.meta
	if f.Colour == core.CMYK || f.Colour == core.YCCK {
		d.DropCMYKProfile(m)
	}
	return m, nil
}

// choosePicture parses the main picture, or the embedded one that Frame names.
func choosePicture(d *codec.Decoder, data []byte) (*header, error) {
	h, err := readHeader(data)
	if err != nil || len(h.pictures) <= 1 || d.Frame == 0 {
		return h, err
	}
	i, err := d.Choose(len(h.pictures))
	if err != nil {
		return nil, err
	}
	if h.pictures[i] >= int64(len(data)) {
		return nil, fault.ErrTruncated
	}
	return readHeader(data[h.pictures[i]:])
}

// Pixels decodes a JPEG, whose size has been admitted, to grey or RGB.
func Pixels(f *core.File, jobs int, tiled bool) (*raster.Image, error) {
	layout := raster.RGB8
	if f.Colour == core.Gray {
		layout = raster.Gray8
	}
	m := raster.New(f.Width, f.Height, layout)
	m.Lossy = true
	m.Block = image.Rectangle{Max: f.MCU()}
	if err := f.Pixels(m.Pix(), core.PixelOptions{Jobs: jobs, Tiled: tiled}); err != nil {
		return nil, f.Diagnose(err)
	}
	return m, nil
}

// adobeRGB is the body of the segment that says a JPEG's samples are not YCbCr:
// its name, version 100, two words of flags, and transform 0.
const adobeRGB = "Adobe" + "\x00\x64" + "\x00\x00\x00\x00" + "\x00"

// ParseAbbreviated parses a picture whose tables are stored apart, as a JPEG with
// no picture (ITU-T T.81, sections B.4 and B.5).
func ParseAbbreviated(tables, data []byte, isRGB bool) (*core.File, error) {
	file := []byte{markerPrefix, markerStart}
	if isRGB {
		file = core.AppendSegment(file, markerAdobe, []byte(adobeRGB))
	}
	if len(tables) > 2*markerSize {
		file = append(file, tables[markerSize:len(tables)-markerSize]...)
	}
	return core.Parse(append(file, data[min(markerSize, len(data)):]...))
}
