package tiff

// The values of meta.TagCompression that are read.
const (
	compressionNone       = 1
	compressionFax3       = 3 // section 11
	compressionFax4       = 4 // section 11
	compressionLZW        = 5 // section 13
	compressionJPEG       = 7 // Technical Note 2
	compressionDeflate    = 8
	compressionPackBits   = 32773 // section 9
	compressionOldDeflate = 32946
)

// Values of meta.TagPhotometric.
const (
	whiteIsZero  = 0
	blackIsZero  = 1
	photoRGB     = 2
	photoPalette = 3
	photoCMYK    = 5 // section 16
	photoYCbCr   = 6 // section 21
	photoLab     = 8 // section 23
	photoICCLab  = 9
)

// Values of the other tags.
const (
	subfileReduced = 1 // a bit of meta.TagSubfileType: the page is a thumbnail

	fillHighBitFirst = 1 // meta.TagFillOrder
	fillLowBitFirst  = 2

	planarInterleaved = 1 // meta.TagPlanar
	planarSeparate    = 2

	faxTwoDimensional = 1 // bits of meta.TagFaxOptions (section 11)
	faxUncompressed   = 2

	predictorNone       = 1 // meta.TagPredictor (section 14)
	predictorHorizontal = 2

	premultipliedAlpha = 1 // meta.TagExtraSamples (section 18)
	straightAlpha      = 2

	unsignedSamples = 1 // meta.TagSampleFormat (section 19)
)
