package meta

// The tags of TIFF 6.0, whose appendix A lists them, and of later additions.
const (
	TagSubfileType     = 254
	TagWidth           = 256
	TagHeight          = 257
	TagBitsPerSample   = 258
	TagCompression     = 259
	TagPhotometric     = 262
	TagFillOrder       = 266
	TagDocumentName    = 269
	TagDescription     = 270
	TagMake            = 271
	TagModel           = 272
	TagStripOffsets    = 273
	TagOrientation     = 274
	TagSamples         = 277
	TagRowsPerStrip    = 278
	TagStripSizes      = 279
	TagXResolution     = 282
	TagYResolution     = 283
	TagPlanar          = 284
	TagPageName        = 285
	TagFaxOptions      = 292
	TagResolutionUnit  = 296
	TagSoftware        = 305
	TagDateTime        = 306
	TagArtist          = 315
	TagHostComputer    = 316
	TagPredictor       = 317
	TagWhitePoint      = 318
	TagPrimaries       = 319
	TagColorMap        = 320
	TagTileWidth       = 322
	TagTileHeight      = 323
	TagTileOffsets     = 324
	TagTileSizes       = 325
	TagSubDirectories  = 330
	TagExtraSamples    = 338
	TagSampleFormat    = 339
	TagJPEGTables      = 347
	TagOldJPEGOffset   = 513
	TagOldJPEGSize     = 514
	TagChromaWeights   = 529
	TagChromaSampling  = 530
	TagChromaPosition  = 531
	TagBlackAndWhite   = 532
	TagXMP             = 700
	TagRating          = 18246
	TagRatingPercent   = 18249
	TagCopyright       = 33432
	TagIPTC            = 33723
	TagResources       = 34377 // Photoshop's
	TagExif            = 34665
	TagProfile         = 34675
	TagGPS             = 34853
	TagPhotoshopLayers = 37724
	TagXPTitle         = 40091 // these five are what Windows shows
	TagXPComment       = 40092
	TagXPAuthor        = 40093
	TagXPKeywords      = 40094
	TagXPSubject       = 40095
	TagPrintSettings   = 50341
	TagCredentials     = 52545
	TagPadding         = 59932 // room that Windows leaves for later edits
)

// The tags in the directories that TagExif and TagGPS point to (CIPA DC-008,
// sections 4.6.5 and 4.6.6).
const (
	TagExifVersion     = 36864
	TagComponents      = 37121
	TagCompressedBits  = 37122
	TagMakerNote       = 37500
	TagFlashpixVersion = 40960
	TagColourSpace     = 40961
	TagExifWidth       = 40962
	TagExifHeight      = 40963
	TagInterop         = 40965

	TagGPSVersion = 0
)

// DescriptiveTags describe the picture and not its storage. They make up the
// EXIF of a TIFF.
var DescriptiveTags = []uint16{
	TagDocumentName, TagPageName, TagDateTime, TagArtist, TagCopyright, TagIPTC, TagResources,
	TagRating, TagRatingPercent, TagXPTitle, TagXPComment, TagXPAuthor, TagXPKeywords, TagXPSubject,
	TagMake, TagModel, TagSoftware, TagHostComputer,
	TagOrientation, TagExif, TagGPS,
}

// harmlessTags are the others that may go from EXIF into a TIFF.
var harmlessTags = []uint16{TagDescription, TagWhitePoint, TagPrimaries, TagPrintSettings, TagPadding}

// StorageTags say how a TIFF stores its pixels. In EXIF they are left over from
// another file.
var StorageTags = []uint16{
	TagWidth, TagHeight, TagBitsPerSample, TagCompression, TagPhotometric, TagSamples, TagPlanar,
	TagStripOffsets, TagRowsPerStrip, TagStripSizes, TagOldJPEGOffset, TagOldJPEGSize, TagChromaSampling,
}

// Values of TagResolutionUnit.
const (
	UnitNone       = 1
	UnitInch       = 2
	UnitCentimetre = 3
)

// ResolutionTags give the resolution.
var ResolutionTags = []uint16{TagXResolution, TagYResolution, TagResolutionUnit}

// SampleTags are true only of the samples as the file stored them.
var SampleTags = []uint16{
	TagPhotoshopLayers, TagBlackAndWhite,
	280, 281, 340, 341, // the least and greatest values
	290, 291, 301, 342, // curves of response and transfer
	332, 333, 334, 336, // inks
	42113, // GDAL's value for "no data"
}

// GridTags are true only of the rows and columns as the file stored them.
var GridTags = []uint16{
	TagPhotoshopLayers,
	286, 287, // XPosition and YPosition
	33550, 33920, 33922, 34264, 50844, // the ways from a pixel to a place on Earth
}
