package bmp

import (
	"encoding/binary"
	"image/color"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

var le = binary.LittleEndian

// A file is a file header, an info header, a table of colours or masks, and the
// rows, usually from the bottom up. This file reads all but the rows.

const fileHeaderSize = 14

// storedHeaders is Windows's BITMAPFILEHEADER, and then its BITMAPV5HEADER. The earlier
// info headers are the first bytes of that.
type storedHeaders struct {
	Signature   [2]byte
	FileSize    uint32
	_           uint32
	PixelOffset uint32

	Size          uint32 // of the info header, which begins here
	Width, Height int32  // a negative height means rows from the top down
	Planes        uint16
	Depth         uint16 // bits in a pixel
	Compression   uint32
	ImageSize     uint32
	XPerMetre     uint32
	YPerMetre     uint32
	ColoursUsed   uint32
	_             uint32 // how many of the colours are important

	Masks       channelMasks
	ColourSpace uint32
	Calibration [48]byte // end points and gamma

	Intent        uint32
	ProfileOffset uint32 // from the start of the info header
	ProfileSize   uint32
	_             uint32
}

// channelMasks says which bits of a pixel belong to each channel.
type channelMasks struct{ Red, Green, Blue, Alpha uint32 }

func (m channelMasks) inOrder() []uint32 { return []uint32{m.Red, m.Green, m.Blue, m.Alpha} }

// The masks of pixels that are not given any.
var (
	masks16 = channelMasks{Red: 0x7c00, Green: 0x03e0, Blue: 0x001f}
	masks24 = channelMasks{Red: 0xff0000, Green: 0x00ff00, Blue: 0x0000ff}
	masks32 = channelMasks{Red: 0xff0000, Green: 0x00ff00, Blue: 0x0000ff, Alpha: 0xff000000}
)

// The versions of the info header are told by their sizes.
const (
	coreSize     = 12 // OS/2 1.x, whose fields are narrower
	shortOS2Size = 16
	infoSize     = 40 // BITMAPINFOHEADER, the common one
	v2Size       = 52
	v3Size       = 56
	os2Size      = 64 // OS/2 2.x, in which compression 3 is not bit fields
	v4Size       = 108
	v5Size       = 124
)

var infoSizes = []uint32{coreSize, shortOS2Size, infoSize, v2Size, v3Size, os2Size, v4Size, v5Size}

// Values of storedHeaders.Compression.
const (
	compressionNone           = 0
	compressionRLE8           = 1
	compressionRLE4           = 2
	compressionBitFields      = 3
	compressionAlphaBitFields = 6
)

// Values of storedHeaders.ColourSpace.
const (
	spaceCalibrated = 0
	spaceLinked     = 0x4c494e4b // "LINK"
	spaceSRGB       = 0x73524742 // "sRGB"
	spaceEmbedded   = 0x4d424544 // "MBED"
)

// header is what a file says before its pixels, in any version.
type header struct {
	width, height int64
	topDown       bool
	depth         int
	compression   uint32
	masks         channelMasks  // for a depth over 8
	palette       []color.NRGBA // for the others
	meta          raster.Metadata
	pixelOffset   int64
	tableEnd      int64    // of the headers, and any masks or palette after them
	profile       raw.Span // if there is one

	// These are found in the pixels.
	flaws         codec.Flaws
	paddingVaries bool
	padding       uint32 // the bits of the first pixel that no mask covers
	painted       int64  // how many pixels the runs gave a colour
}

// rowStride returns the bytes in a stored row, which is padded to 32 bits.
func rowStride(width int64, depth int) int64 {
	words := (width*int64(depth) + 31) / 32
	return 4 * words
}

// maxHeaders is the size of both headers and the longest table that is of use.
const maxHeaders = fileHeaderSize + v5Size + 256*4

func readHeader(d *codec.Decoder) (*header, error) {
	fileSize := d.File.Size()
	data, err := d.Bytes(0, min(fileSize, maxHeaders))
	if err != nil {
		return nil, err
	}
	if len(data) < fileHeaderSize+coreSize {
		return nil, fault.ErrTruncated
	}
	pixelOffset := int64(le.Uint32(data[10:14]))
	size := le.Uint32(data[fileHeaderSize:])
	tableStart := fileHeaderSize + int64(size)
	if max(tableStart, pixelOffset) > fileSize {
		return nil, fault.ErrTruncated
	}
	if size < coreSize || size > v5Size {
		return nil, codec.Malformed("it declares a header of %d bytes", size)
	}
	if !slices.Contains(infoSizes, size) {
		return nil, codec.Unsupported("BMP with a header of %d bytes", size)
	}
	tableEnd := min(pixelOffset, maxHeaders)
	table := data[tableStart:max(tableStart, tableEnd)]
	info := readInfo(data[fileHeaderSize:tableStart], table)

	h := &header{
		width:       int64(info.Width),
		height:      int64(info.Height),
		topDown:     info.Height < 0,
		depth:       int(info.Depth),
		compression: info.Compression,
		meta:        readMetadata(d, info),
		pixelOffset: pixelOffset,
		tableEnd:    tableStart,
	}
	if info.ColourSpace == spaceEmbedded || info.ColourSpace == spaceLinked {
		h.profile = raw.Span{Start: fileHeaderSize + int64(info.ProfileOffset), Size: int64(info.ProfileSize)}
	}
	if h.topDown {
		h.height = -h.height
	}
	return h, h.readColours(info, table)
}

// readInfo reads any version of the info header as the latest. The fields
// that it lacks are zero.
func readInfo(header, table []byte) storedHeaders {
	if len(header) == coreSize {
		return storedHeaders{
			Size:   coreSize,
			Width:  int32(le.Uint16(header[4:6])),
			Height: int32(le.Uint16(header[6:8])),
			Depth:  le.Uint16(header[10:12]),
		}
	}

	var padded [fileHeaderSize + v5Size]byte
	fields := padded[fileHeaderSize:]
	copy(fields, header)
	if len(header) == infoSize {
		// Any masks follow this header, just where the later versions have them.
		copy(fields[infoSize:v3Size], table)
	}
	var info storedHeaders
	_, _ = binary.Decode(padded[:], le, &info) // padded has just its size
	if len(header) == infoSize && info.Compression != compressionAlphaBitFields {
		info.Masks.Alpha = 0 // there were only three
	}
	return info
}

func readMetadata(d *codec.Decoder, info storedHeaders) raster.Metadata {
	var metadata raster.Metadata
	metadata.AddResolution(float64(info.XPerMetre), float64(info.YPerMetre))
	calibrated := info.ColourSpace == spaceCalibrated && info.Size >= v4Size && !raw.IsPadding(info.Calibration[:])
	switch {
	case calibrated:
		metadata.AddLost("the BMP's primaries and gamma")
	case info.ColourSpace == spaceLinked:
		metadata.AddLost("the BMP's link to a colour profile")
	case info.ColourSpace == spaceEmbedded:
		profile, err := d.Bytes(fileHeaderSize+int64(info.ProfileOffset), int64(info.ProfileSize))
		if err != nil {
			codec.Tell(d.Note, raster.NoteLeftOut, "dropped the BMP's colour profile, which is cut short")
			return metadata
		}
		metadata.AddProfile(profile)
	}
	return metadata
}

// readColours sets the masks or the palette, whichever the pixels need.
func (h *header) readColours(info storedHeaders, table []byte) error {
	plain := h.compression == compressionNone
	bitFields := h.compression == compressionBitFields || h.compression == compressionAlphaBitFields
	switch {
	case bitFields && info.Size != os2Size && (h.depth == 16 || h.depth == 32):
		h.masks = info.Masks
		h.tableEnd = max(h.tableEnd, fileHeaderSize+v2Size)
		if h.compression == compressionAlphaBitFields {
			h.tableEnd = max(h.tableEnd, fileHeaderSize+v3Size)
		}
	case plain && h.depth == 16:
		h.masks = masks16
	case plain && h.depth == 24:
		h.masks = masks24
	case plain && h.depth == 32:
		// The fourth byte is padding, unless a later header gives it to alpha.
		h.masks = masks24
		if info.Size != os2Size && info.Masks.Alpha == masks32.Alpha {
			h.masks = masks32
		}
	case plain && slices.Contains([]int{1, 2, 4, 8}, h.depth),
		h.compression == compressionRLE8 && h.depth == 8,
		h.compression == compressionRLE4 && h.depth == 4:
		h.readPalette(info, table)
		if len(h.palette) == 0 {
			return codec.Malformed("it has no palette")
		}
	case !slices.Contains([]int{0, 1, 2, 4, 8, 16, 24, 32, 64}, h.depth): // 0 is for a wrapped JPEG or PNG
		return codec.Malformed("it declares %d bits a pixel", h.depth)
	default:
		return codec.Unsupported("BMP with compression %d at %d bits a pixel", h.compression, h.depth)
	}
	return nil
}

func (h *header) readPalette(info storedHeaders, table []byte) {
	entrySize := 4 // blue, green, red and a spare byte
	if info.Size == coreSize {
		entrySize = 3
	}
	entries := min(len(table)/entrySize, 1<<info.Depth)
	h.tableEnd += int64(entries * entrySize)
	for bgr := range slices.Chunk(table[:entries*entrySize], entrySize) {
		h.palette = append(h.palette, color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: raster.Opaque8})
	}
}
