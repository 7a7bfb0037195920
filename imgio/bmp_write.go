package imgio

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
)

func (e *encoder) bmp(w io.Writer, m *Image) error {
	m, err := e.fit(m, nearestBMPLayout)
	if err != nil {
		return err
	}
	stride := bmpStride(int64(m.Width), 8*m.PixelSize())
	imageSize := stride * int64(m.Height)
	if imageSize > math.MaxInt32 {
		return e.cannotHold("more than 2 GiB of pixels")
	}
	headers, err := bmpHeaders(m, uint32(imageSize))
	if err != nil {
		return err
	}

	e.noteLostMetadata(m.Meta)
	out := bufio.NewWriterSize(w, pieceSize)
	if _, err := out.Write(headers); err != nil {
		return err
	}
	padded := make([]byte, stride)
	row := padded[:m.stride()]
	for y := range m.Height {
		copy(row, m.row(m.Height-1-y))
		if m.Color == RGB || m.Color == RGBA {
			swapRedAndBlue(row, m.PixelSize())
		}
		if _, err := out.Write(padded); err != nil {
			return err
		}
	}
	return out.Flush()
}

func nearestBMPLayout(l Layout) Layout {
	if l.Color == Paletted && !l.transparent() {
		return Layout{Color: Paletted, Depth: 8, Palette: l.Palette}
	}
	colour := l.Color != Gray // BMP has no grey with alpha
	return direct(colour, l.Color.HasAlpha(), 8)
}

func swapRedAndBlue(row []byte, pixelSize int) {
	for i := 0; i < len(row); i += pixelSize {
		row[i], row[i+2] = row[i+2], row[i]
	}
}

// bmpHeaders returns all that comes before the rows.
func bmpHeaders(m *Image, imageSize uint32) ([]byte, error) {
	info := bmpInfo{
		Size:        bmpInfoSize,
		Width:       int32(m.Width),
		Height:      int32(m.Height),
		Planes:      1,
		Depth:       uint16(8 * m.PixelSize()),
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

	pixelOffset := bmpFileHeaderSize + info.Size + uint32(len(table))
	file := bmpFileHeader{
		Signature:   [2]byte{'B', 'M'},
		FileSize:    pixelOffset + imageSize,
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
