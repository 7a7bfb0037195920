package imgio

// The tags of TIFF 6.0, whose appendix A lists them, and of later additions.
const (
	tagSubfileType    = 254
	tagWidth          = 256
	tagHeight         = 257
	tagBitsPerSample  = 258
	tagCompression    = 259
	tagPhotometric    = 262
	tagFillOrder      = 266
	tagDocumentName   = 269
	tagDescription    = 270
	tagMake           = 271
	tagModel          = 272
	tagStripOffsets   = 273
	tagOrientation    = 274
	tagSamples        = 277
	tagRowsPerStrip   = 278
	tagStripSizes     = 279
	tagXResolution    = 282
	tagYResolution    = 283
	tagPlanar         = 284
	tagPageName       = 285
	tagFaxOptions     = 292
	tagResolutionUnit = 296
	tagSoftware       = 305
	tagDateTime       = 306
	tagArtist         = 315
	tagHostComputer   = 316
	tagPredictor      = 317
	tagColorMap       = 320
	tagTileWidth      = 322
	tagTileHeight     = 323
	tagTileOffsets    = 324
	tagTileSizes      = 325
	tagSubDirectories = 330
	tagExtraSamples   = 338
	tagSampleFormat   = 339
	tagJPEGTables     = 347
	tagXMP            = 700
	tagCopyright      = 33432
	tagIPTC           = 33723
	tagExif           = 34665
	tagProfile        = 34675
	tagGPS            = 34853
	tagInterop        = 40965
)

// descriptiveTags describe the picture and not its storage.
var descriptiveTags = []uint16{
	tagDocumentName, tagPageName, tagDateTime, tagArtist, tagCopyright, tagIPTC,
	tagMake, tagModel, tagSoftware, tagHostComputer,
	tagOrientation, tagExif, tagGPS,
}

// Values of tagCompression.
const (
	tiffRaw        = 1
	tiffHuffman    = 2 // section 10
	tiffFax3       = 3 // section 11
	tiffFax4       = 4 // section 11
	tiffLZW        = 5 // section 13
	tiffOldJPEG    = 6 // section 22
	tiffJPEG       = 7 // Technical Note 2
	tiffDeflate    = 8
	tiffPackBits   = 32773 // section 9
	tiffOldDeflate = 32946
	tiffLZMA       = 34925
	tiffZstandard  = 50000
	tiffWebP       = 50001
)

// Values of tagPhotometric.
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
	subfileReduced = 1 // a bit of tagSubfileType: the page is a thumbnail

	fillHighBitFirst = 1 // tagFillOrder
	fillLowBitFirst  = 2

	planarInterleaved = 1 // tagPlanar
	planarSeparate    = 2

	faxTwoDimensional = 1 // bits of tagFaxOptions (section 11)
	faxUncompressed   = 2

	unitInch       = 2 // tagResolutionUnit
	unitCentimetre = 3

	predictorNone       = 1 // tagPredictor (section 14)
	predictorHorizontal = 2

	premultipliedAlpha = 1 // tagExtraSamples (section 18)
	straightAlpha      = 2

	unsignedSamples = 1 // tagSampleFormat (section 19)
)
