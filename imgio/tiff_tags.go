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
	tagWhitePoint     = 318
	tagPrimaries      = 319
	tagColorMap       = 320
	tagTileWidth      = 322
	tagTileHeight     = 323
	tagTileOffsets    = 324
	tagTileSizes      = 325
	tagSubDirectories = 330
	tagExtraSamples   = 338
	tagSampleFormat   = 339
	tagJPEGTables     = 347
	tagOldJPEGOffset  = 513
	tagOldJPEGSize    = 514
	tagChromaWeights  = 529
	tagChromaSampling = 530
	tagChromaPosition = 531
	tagBlackAndWhite  = 532
	tagXMP            = 700
	tagRating         = 18246
	tagRatingPercent  = 18249
	tagCopyright      = 33432
	tagIPTC           = 33723
	tagResources      = 34377 // Photoshop's
	tagExif           = 34665
	tagProfile        = 34675
	tagGPS            = 34853
	tagXPTitle        = 40091 // these five are what Windows shows
	tagXPComment      = 40092
	tagXPAuthor       = 40093
	tagXPKeywords     = 40094
	tagXPSubject      = 40095
	tagPrintSettings  = 50341
	tagPadding        = 59932 // room that Windows leaves for later edits
)

// The tags in the directories that tagExif and tagGPS point to (CIPA DC-008,
// sections 4.6.5 and 4.6.6).
const (
	tagExifVersion     = 36864
	tagComponents      = 37121
	tagCompressedBits  = 37122
	tagMakerNote       = 37500
	tagFlashpixVersion = 40960
	tagColourSpace     = 40961
	tagExifWidth       = 40962
	tagExifHeight      = 40963
	tagInterop         = 40965

	tagGPSVersion = 0
)

// descriptiveTags describe the picture and not its storage. They make up the
// EXIF of a TIFF.
var descriptiveTags = []uint16{
	tagDocumentName, tagPageName, tagDateTime, tagArtist, tagCopyright, tagIPTC, tagResources,
	tagRating, tagRatingPercent, tagXPTitle, tagXPComment, tagXPAuthor, tagXPKeywords, tagXPSubject,
	tagMake, tagModel, tagSoftware, tagHostComputer,
	tagOrientation, tagExif, tagGPS,
}

// harmlessTags are the others that may go from EXIF into a TIFF.
var harmlessTags = []uint16{tagDescription, tagWhitePoint, tagPrimaries, tagPrintSettings, tagPadding}

// storageTags say how a TIFF stores its pixels. In EXIF they are left over from
// another file.
var storageTags = []uint16{
	tagWidth, tagHeight, tagBitsPerSample, tagCompression, tagPhotometric, tagSamples, tagPlanar,
	tagStripOffsets, tagRowsPerStrip, tagStripSizes, tagOldJPEGOffset, tagOldJPEGSize, tagChromaSampling,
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

	unitNone       = 1 // tagResolutionUnit
	unitInch       = 2
	unitCentimetre = 3

	predictorNone       = 1 // tagPredictor (section 14)
	predictorHorizontal = 2

	premultipliedAlpha = 1 // tagExtraSamples (section 18)
	straightAlpha      = 2

	unsignedSamples = 1 // tagSampleFormat (section 19)
)
