package imgio

import (
	"encoding/binary"
	"image/color"
	"slices"

	"example.com/scramble/internal/fault"
)

// This package has its own BMP codec because those to be had for Go refuse OS/2
// headers, most bit masks and a gap before the pixels, and one widens 5 bits by
// shifting, so that white becomes 248.
//
// A file is a file header, an info header, a table of colours or masks, and the
// rows, usually from the bottom up. This file reads all but the rows.

// bmpFileHeader is Windows's BITMAPFILEHEADER.
type bmpFileHeader struct {
	Signature   [2]byte
	FileSize    uint32
	_           uint32
	PixelOffset uint32
}

const bmpFileHeaderSize = 14

// bmpInfo is Windows's BITMAPV5HEADER. The earlier headers are its first bytes.
type bmpInfo struct {
	Size          uint32
	Width, Height int32 // a negative height means rows from the top down
	Planes        uint16
	Depth         uint16 // bits in a pixel
	Compression   uint32
	ImageSize     uint32
	XPerMetre     uint32
	YPerMetre     uint32
	ColoursUsed   uint32
	_             uint32 // how many of the colours are important

	Masks       bmpMasks
	ColourSpace uint32
	Calibration [48]byte // end points and gamma

	Intent        uint32
	ProfileOffset uint32 // from the start of this header
	ProfileSize   uint32
	_             uint32
}

// bmpMasks says which bits of a pixel belong to each channel.
type bmpMasks struct{ Red, Green, Blue, Alpha uint32 }

func (m bmpMasks) inOrder() []uint32 { return []uint32{m.Red, m.Green, m.Blue, m.Alpha} }

// The masks of pixels that are not given any.
var (
	bmpMasks16 = bmpMasks{Red: 0x7c00, Green: 0x03e0, Blue: 0x001f}
	bmpMasks24 = bmpMasks{Red: 0xff0000, Green: 0x00ff00, Blue: 0x0000ff}
	bmpMasks32 = bmpMasks{Red: 0xff0000, Green: 0x00ff00, Blue: 0x0000ff, Alpha: 0xff000000}
)

// The versions of the info header are told by their sizes.
const (
	bmpCoreSize     = 12 // OS/2 1.x, whose fields are narrower
	bmpShortOS2Size = 16
	bmpInfoSize     = 40 // BITMAPINFOHEADER, the common one
	bmpV2Size       = 52
	bmpV3Size       = 56
	bmpOS2Size      = 64 // OS/2 2.x, in which compression 3 is not bit fields
	bmpV4Size       = 108
	bmpV5Size       = 124
)

var bmpInfoSizes = []int{
	bmpCoreSize, bmpShortOS2Size, bmpInfoSize, bmpV2Size, bmpV3Size, bmpOS2Size, bmpV4Size, bmpV5Size,
}

// Values of bmpInfo.Compression.
const (
	bmpPlain          = 0
	bmpRLE8           = 1
	bmpRLE4           = 2
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

// Values of bmpInfo.ColourSpace.
const (
	bmpCalibrated      = 0
	bmpLinkedProfile   = 0x4c494e4b // "LINK"
	bmpSRGB            = 0x73524742 // "sRGB"
	bmpEmbeddedProfile = 0x4d424544 // "MBED"
)

// bmpHeader is what a file says before its pixels, in any version.
type bmpHeader struct {
	width, height int64
	topDown       bool
	depth         int
	compression   uint32
	masks         bmpMasks      // for a depth over 8
	palette       []color.NRGBA // for the others
	meta          Metadata
	pixelOffset   int64
	end           int64 // of the last part of the file that has been read
	flaws         flaws
}

// bmpStride returns the bytes in a stored row, which is padded to 32 bits.
func bmpStride(width int64, depth int) int64 {
	words := (width*int64(depth) + 31) / 32
	return 4 * words
}

// maxBMPHeaders is the size of both headers and the longest table that is of use.
const maxBMPHeaders = bmpFileHeaderSize + bmpV5Size + 256*4

func (d *decoder) readBMPHeader() (*bmpHeader, error) {
	fileSize := d.file.Size()
	data, err := d.read(0, min(fileSize, maxBMPHeaders))
	if err != nil {
		return nil, err
	}
	if len(data) < bmpFileHeaderSize+bmpCoreSize {
		return nil, fault.ErrTruncated
	}
	var file bmpFileHeader
	if _, err := binary.Decode(data, le, &file); err != nil {
		return nil, err
	}
	rest := data[bmpFileHeaderSize:]
	if int64(le.Uint32(rest)) > fileSize-bmpFileHeaderSize || int64(file.PixelOffset) > fileSize {
		return nil, fault.ErrTruncated
	}
	size := int(le.Uint32(rest))
	if !slices.Contains(bmpInfoSizes, size) {
		return nil, unsupported("BMP with a header of %d bytes", size)
	}
	tableStart := bmpFileHeaderSize + size
	tableEnd := int(min(file.PixelOffset, maxBMPHeaders))
	table := data[tableStart:max(tableStart, tableEnd)]
	info, err := readBMPInfo(rest[:size], table)
	if err != nil {
		return nil, err
	}

	h := &bmpHeader{
		width:       int64(info.Width),
		height:      int64(info.Height),
		topDown:     info.Height < 0,
		depth:       int(info.Depth),
		compression: info.Compression,
		meta:        d.bmpMetadata(info),
		pixelOffset: int64(file.PixelOffset),
	}
	if info.ColourSpace == bmpEmbeddedProfile || info.ColourSpace == bmpLinkedProfile {
		h.end = bmpFileHeaderSize + int64(info.ProfileOffset) + int64(info.ProfileSize)
	}
	if h.topDown {
		h.height = -h.height
	}
	if err := h.readColours(info, table); err != nil {
		return nil, err
	}
	return h, nil
}

// readBMPInfo reads any version of the info header as the latest. The fields
// that it lacks are zero.
func readBMPInfo(header, table []byte) (bmpInfo, error) {
	if len(header) == bmpCoreSize {
		return bmpInfo{
			Size:   bmpCoreSize,
			Width:  int32(le.Uint16(header[4:6])),
			Height: int32(le.Uint16(header[6:8])),
			Depth:  le.Uint16(header[10:12]),
		}, nil
	}

	var padded [bmpV5Size]byte
	copy(padded[:], header)
	if len(header) == bmpInfoSize {
		// Any masks follow this header, just where the later versions have them.
		copy(padded[bmpInfoSize:bmpV3Size], table)
	}
	var info bmpInfo
	_, err := binary.Decode(padded[:], le, &info)
	if len(header) == bmpInfoSize && info.Compression != bmpAlphaBitFields {
		info.Masks.Alpha = 0 // there were only three
	}
	return info, err
}

func (d *decoder) bmpMetadata(info bmpInfo) Metadata {
	var meta Metadata
	meta.addResolution(float64(info.XPerMetre), float64(info.YPerMetre))
	calibrated := info.ColourSpace == bmpCalibrated && info.Size >= bmpV4Size && !isPadding(info.Calibration[:])
	switch {
	case calibrated:
		meta.addLost("the BMP's primaries and gamma")
	case info.ColourSpace == bmpLinkedProfile:
		meta.addLost("the BMP's link to a colour profile")
	case info.ColourSpace == bmpEmbeddedProfile:
		profile, err := d.read(bmpFileHeaderSize+int64(info.ProfileOffset), int64(info.ProfileSize))
		if err != nil {
			d.note(NoteLeftOut, "dropped the BMP's colour profile, which is cut short")
			return meta
		}
		meta.addProfile(profile)
	}
	return meta
}

// readColours sets the masks or the palette, whichever the pixels need.
func (h *bmpHeader) readColours(info bmpInfo, table []byte) error {
	plain := h.compression == bmpPlain
	bitFields := h.compression == bmpBitFields || h.compression == bmpAlphaBitFields
	switch {
	case bitFields && info.Size != bmpOS2Size && (h.depth == 16 || h.depth == 32):
		h.masks = info.Masks
	case plain && h.depth == 16:
		h.masks = bmpMasks16
	case plain && h.depth == 24:
		h.masks = bmpMasks24
	case plain && h.depth == 32:
		// The fourth byte is padding, unless a later header gives it to alpha.
		h.masks = bmpMasks24
		if info.Size != bmpOS2Size && info.Masks.Alpha == bmpMasks32.Alpha {
			h.masks = bmpMasks32
		}
	case plain && slices.Contains([]int{1, 2, 4, 8}, h.depth),
		h.compression == bmpRLE8 && h.depth == 8,
		h.compression == bmpRLE4 && h.depth == 4:
		h.palette = readBMPPalette(info, table)
		if len(h.palette) == 0 {
			return malformed("it has no palette")
		}
	default:
		return unsupported("BMP with compression %d at %d bits a pixel", h.compression, h.depth)
	}
	return nil
}

func readBMPPalette(info bmpInfo, table []byte) []color.NRGBA {
	entrySize := 4 // blue, green, red and a spare byte
	if info.Size == bmpCoreSize {
		entrySize = 3
	}
	entries := min(len(table)/entrySize, 1<<info.Depth)
	var palette []color.NRGBA
	for bgr := range slices.Chunk(table[:entries*entrySize], entrySize) {
		palette = append(palette, color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: opaque8})
	}
	return palette
}
