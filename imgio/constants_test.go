package imgio

// The tests build files by hand, from these values of each format's specification.

// BMP
const (
	bmpFileHeaderSize = 14
	bmpV3Size         = 56
	bmpV5Size         = 124
	bmpPlain          = 0
	bmpRLE8           = 1
	bmpRLE4           = 2
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

// GIF
const (
	gifHasTable   = 0x80
	gifInterlaced = 0x40
	maxGIFPlays   = 65536
)

// JPEG
const (
	gainMapPrefix  = "urn:iso:std:iso:ts:21496:-1"
	markerPrefix   = 0xff
	markerStart    = 0xd8
	markerJFIF     = 0xe0
	markerProfile  = 0xe2
	markerAdobe    = 0xee
	markerSize     = 2
	xmpPrefix      = "http://ns.adobe.com/xap/1.0/\x00"
	profilePrefix  = "ICC_PROFILE\x00"
	picturesPrefix = "MPF\x00"
	adobeRGB       = "Adobe\x00\x64\x00\x00\x00\x00\x00"
)

// Directories, IPTC and profiles
const (
	ifdCountSize       = 2
	ifdEntrySize       = 12
	ifdSlotSize        = 4
	ifdNextSize        = 4
	resourceDigest     = 0x0425
	iccSignatureOffset = 36
)

// PNG
const (
	filterNone      = 0
	filterUp        = 2
	pngSignature    = "\x89PNG\r\n\x1a\n"
	chunkLengthSize = 4
	chunkCRCSize    = 4
	chunkHeadSize   = 8
	chunkOverhead   = 12
	interlaceNone   = 0
	interlaceAdam7  = 1
	blendSource     = 0
	blendOver       = 1
	bandChunk       = "baND"
)

// TIFF
const (
	tiffFax3            = 3
	tiffFax4            = 4
	tiffLZW             = 5
	tiffOldJPEG         = 6
	tiffJPEG            = 7
	tiffDeflate         = 8
	tiffPackBits        = 32773
	tiffLZMA            = 34925
	whiteIsZero         = 0
	blackIsZero         = 1
	photoRGB            = 2
	photoPalette        = 3
	photoCMYK           = 5
	photoYCbCr          = 6
	photoLab            = 8
	subfileReduced      = 1
	fillLowBitFirst     = 2
	planarSeparate      = 2
	predictorHorizontal = 2
	premultipliedAlpha  = 1
)

// WebP
const (
	riffNameSize = 4
	riffHeadSize = 8
	vp8xHasAlpha = 0x10
	anmfDispose  = 0x01
	anmfNoBlend  = 0x02
)
