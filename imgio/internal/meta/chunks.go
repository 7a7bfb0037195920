package meta

import (
	"math"
	"slices"
)

// An extra is a part of a file that its reader does not understand. Each is
// wrapped in a chunk, and only the writer of the format that it came from puts it back.
//
// These types begin with a capital, so no PNG's own metadata can pass for one.
// Scrambled files hold them, so their layouts may never change (docs/format.md).
const (
	PNGExtra     = "XPNG" // a chunk: see raster's Chunk.PNGChunk
	TIFFExtra    = "XTIF" // a field: see Chunk.TIFFField
	TIFFPacked   = "XZIP" // empty: the TIFF was compressed, so the next one should be
	GIFExtra     = "XGIF" // an extension: see Chunk.GIFBlocks
	GIFTextTable = "XGCT" // the global colour table, from which plain text takes its colours
	TrailerExtra = "XEND" // a format's extension, a zero, and the bytes after the end of the picture
	LostExtra    = "XOUT" // the name of something that no writer can put back
)

// SegmentChunk holds the marker and body of a JPEG's segment for which PNG has no chunk:
// IPTC captions, or XMP too long for one segment. It is never written as a chunk.
const SegmentChunk = "jpSg"

// The markers of those segments, and how their bodies begin (ITU-T T.81, table B.1).
const (
	MarkerExif = 0xe1 // APP1, which also holds XMP
	MarkerIPTC = 0xed // APP13

	ExtendedXMPPrefix = "http://ns.adobe.com/xmp/extension/\x00"
	PhotoshopPrefix   = "Photoshop 3.0\x00"
)

// MaxSegment is the most bytes in a segment's body. Its length counts its own two bytes.
const MaxSegment = math.MaxUint16 - 2

// LayoutChunks only make sense beside the layout that they were written for.
var LayoutChunks = []string{"bKGD", "hIST", "sBIT", "PLTE", MaxvalChunk}

// ChunkTypeSize is the number of letters in a chunk's type.
const ChunkTypeSize = 4

// IsAncillary reports whether a reader may pass over a chunk. The case of each letter
// in its type is a flag (PNG, section 5.4).
func IsAncillary(chunkType string) bool { return chunkType[0] >= 'a' }

// IsSafeToCopy reports whether an editor may keep a chunk that it does not know.
func IsSafeToCopy(chunkType string) bool { return chunkType[3] >= 'a' }

// KnownPortable lists the chunks that are not marked as safe to copy, and that
// are known not to depend on how the pixels are stored.
var KnownPortable = []string{
	"PLTE", "bKGD", "cHRM", "cICP", "cLLI", "gAMA", "hIST", "iCCP",
	"mDCV", "pCAL", "sBIT", "sCAL", "sPLT", "sRGB", "sTER", "tIME",
}

// GridChunks say how large a pixel is, or where a stereo pair is cut.
var GridChunks = []string{"sCAL", "sTER"}

// Portable reports whether a chunk stays true when the pixels are written anew.
func Portable(chunkType string) bool {
	if len(chunkType) != ChunkTypeSize {
		return false
	}
	if IsAncillary(chunkType) && IsSafeToCopy(chunkType) {
		return true
	}
	return slices.Contains(KnownPortable, chunkType)
}

// GainMapChunk holds the gain map of an HDR picture.
const GainMapChunk = "gdAT"

// MaxvalChunk remembers a PGM's or PPM's largest sample value where it is not
// one that PNG has, so that writing such a file again gives the same numbers.
const MaxvalChunk = "mxVl"

// The keywords of the texts that other formats have too.
const (
	XMPKeyword     = "XML:com.adobe.xmp"
	CommentKeyword = "Comment"
)
