package bmp

import (
	"encoding/binary"
	"math"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// Encode plans a BMP that is not compressed.
func Encode(e *codec.Encoder, m *raster.Image) (codec.WriteFunc, error) {
	l, err := e.Fit(m, nearestLayout)
	if err != nil {
		return nil, err
	}
	if rowStride(int64(m.Width), pixelDepth(l))*int64(m.Height) > math.MaxInt32 {
		return nil, e.CannotHold("more than 2 GiB of pixels")
	}
	metadata := e.SuitProfile(m.Meta, raster.RGB8) // BMP has grey only as a palette
	e.NoteLostMetadata(metadata)
	return func(out *codec.Output) error {
		converted, _ := m.WithMeta(metadata).Convert(l)
		return write(out, converted)
	}, nil
}

func write(out *codec.Output, m *raster.Image) error {
	stride := rowStride(int64(m.Width), pixelDepth(m.Layout))
	profile := m.Meta.Profile()
	headers, err := encodeHeaders(m, uint32(stride)*uint32(m.Height), uint32(len(profile)))
	if err != nil {
		return err
	}
	out.Put(headers)
	padded := make([]byte, stride)
	row := padded[:m.PackedSize(m.Width)]
	for y := range m.Height {
		raw.Pack(row, m.Row(m.Height-1-y), m.Depth)
		if m.Color == raster.RGB || m.Color == raster.RGBA {
			swapRedAndBlue(row, m.PixelSize())
		}
		out.Put(padded)
	}
	out.Put(profile, m.Meta.Trailer())
	return nil
}

// pixelDepth returns the bits in a pixel.
func pixelDepth(l raster.Layout) int { return l.Color.Channels() * l.Depth }

func nearestLayout(l raster.Layout) raster.Layout {
	if l.Color == raster.Paletted && !l.Transparent() {
		if l.Depth == 2 { // only Windows CE has that
			l.Depth = 4
		}
		return l
	}
	colour := l.Color != raster.Gray // BMP has no grey with alpha
	return raster.Direct(colour, l.Color.HasAlpha(), 8)
}

func swapRedAndBlue(row []byte, pixelSize int) {
	for i := 0; i < len(row); i += pixelSize {
		row[i], row[i+2] = row[i+2], row[i]
	}
}

// encodeHeaders returns all that comes before the rows. Any profile follows them.
func encodeHeaders(m *raster.Image, imageSize, profileSize uint32) ([]byte, error) {
	info := storedHeaders{
		Size:        infoSize,
		Width:       int32(m.Width),
		Height:      int32(m.Height),
		Planes:      1,
		Depth:       uint16(pixelDepth(m.Layout)),
		Compression: compressionNone,
		ImageSize:   imageSize,
		ColoursUsed: uint32(len(m.Palette)),
	}
	info.XPerMetre, info.YPerMetre = m.Meta.Resolution().PerMetre()

	var table []byte
	switch m.Color {
	case raster.Gray: // BMP has grey only as a palette
		for v := range 256 {
			table = append(table, byte(v), byte(v), byte(v), 0)
		}
	case raster.Paletted:
		for _, c := range m.Palette {
			table = append(table, c.B, c.G, c.R, 0)
		}
	case raster.RGBA: // without a mask, a reader may take alpha for padding
		info.Size = v4Size
		info.Compression = compressionBitFields
		info.Masks = masks32
		info.ColourSpace = spaceSRGB
	}
	if profileSize > 0 {
		const perceptualIntent = 4
		info.Size = v5Size
		info.ColourSpace = spaceEmbedded
		info.Intent = perceptualIntent
		info.ProfileOffset = v5Size + uint32(len(table)) + imageSize
		info.ProfileSize = profileSize
	}

	info.Signature = [2]byte{'B', 'M'}
	info.PixelOffset = fileHeaderSize + info.Size + uint32(len(table))
	info.FileSize = info.PixelOffset + imageSize + profileSize
	out, err := binary.Append(nil, le, info)
	if err != nil {
		return nil, err
	}
	out = out[:fileHeaderSize+info.Size] // without the fields of later versions
	return append(out, table...), nil
}
