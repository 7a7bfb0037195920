package imgio

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
)

func (e *encoder) bmp(m *Image) (writeFunc, error) {
	l, err := e.fit(m, nearestBMPLayout)
	if err != nil {
		return nil, err
	}
	if bmpStride(int64(m.Width), bmpDepth(l))*int64(m.Height) > math.MaxInt32 {
		return nil, e.cannotHold("more than 2 GiB of pixels")
	}
	meta := e.suitProfile(m.Meta, rgb8) // BMP has grey only as a palette
	e.noteLostMetadata(meta)
	return func(w io.Writer) error {
		converted, _ := m.withMeta(meta).Convert(l)
		return writeBMP(w, converted)
	}, nil
}

func writeBMP(w io.Writer, m *Image) error {
	stride := bmpStride(int64(m.Width), bmpDepth(m.Layout))
	profile := m.Meta.Profile()
	headers, err := bmpHeaders(m, uint32(stride)*uint32(m.Height), uint32(len(profile)))
	if err != nil {
		return err
	}

	out := bufio.NewWriterSize(w, pieceSize)
	if _, err := out.Write(headers); err != nil {
		return err
	}
	padded := make([]byte, stride)
	row := padded[:m.packedSize(m.Width)]
	for y := range m.Height {
		if m.Depth < 8 {
			pack(row, m.row(m.Height-1-y), m.Depth)
		} else {
			copy(row, m.row(m.Height-1-y))
		}
		if m.Color == RGB || m.Color == RGBA {
			swapRedAndBlue(row, m.PixelSize())
		}
		if _, err := out.Write(padded); err != nil {
			return err
		}
	}
	if err := writeAll(out, profile, m.Meta.trailer()); err != nil {
		return err
	}
	return out.Flush()
}

// bmpDepth returns the bits in a pixel.
func bmpDepth(l Layout) int { return l.Color.Channels() * l.Depth }

func nearestBMPLayout(l Layout) Layout {
	if l.Color == Paletted && !l.transparent() {
		if l.Depth == 2 { // only Windows CE has that
			l.Depth = 4
		}
		return l
	}
	colour := l.Color != Gray // BMP has no grey with alpha
	return direct(colour, l.Color.HasAlpha(), 8)
}

func swapRedAndBlue(row []byte, pixelSize int) {
	for i := 0; i < len(row); i += pixelSize {
		row[i], row[i+2] = row[i+2], row[i]
	}
}

// bmpHeaders returns all that comes before the rows. Any profile follows them.
func bmpHeaders(m *Image, imageSize, profileSize uint32) ([]byte, error) {
	info := bmpInfo{
		Size:        bmpInfoSize,
		Width:       int32(m.Width),
		Height:      int32(m.Height),
		Planes:      1,
		Depth:       uint16(bmpDepth(m.Layout)),
		Compression: bmpPlain,
		ImageSize:   imageSize,
		ColoursUsed: uint32(len(m.Palette)),
	}
	info.XPerMetre, info.YPerMetre = m.Meta.resolution()

	var table []byte
	switch m.Color {
	case Gray: // BMP has grey only as a palette
		for v := range 256 {
			table = append(table, byte(v), byte(v), byte(v), 0)
		}
	case Paletted:
		for _, c := range m.Palette {
			table = append(table, c.B, c.G, c.R, 0)
		}
	case RGBA: // without a mask, a reader may take alpha for padding
		info.Size = bmpV4Size
		info.Compression = bmpBitFields
		info.Masks = bmpMasks32
		info.ColourSpace = bmpSRGB
	}
	if profileSize > 0 {
		const perceptualIntent = 4
		info.Size = bmpV5Size
		info.ColourSpace = bmpEmbeddedProfile
		info.Intent = perceptualIntent
		info.ProfileOffset = bmpV5Size + uint32(len(table)) + imageSize
		info.ProfileSize = profileSize
	}

	pixelOffset := bmpFileHeaderSize + info.Size + uint32(len(table))
	file := bmpFileHeader{
		Signature:   [2]byte{'B', 'M'},
		FileSize:    pixelOffset + imageSize + profileSize,
		PixelOffset: pixelOffset,
	}
	out, err := binary.Append(nil, le, file)
	if err != nil {
		return nil, err
	}
	out, err = binary.Append(out, le, info)
	if err != nil {
		return nil, err
	}
	out = out[:bmpFileHeaderSize+info.Size] // without the fields of later versions
	return append(out, table...), nil
}
