package codec

import (
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

// A Kind names a chunk for a person, who is told when it is left out.
type Kind string

// The kinds that a format may keep, and the one that needs no place.
const (
	kindMinor      Kind = "" // not worth a note
	KindProfile    Kind = "colour profile"
	KindResolution Kind = "resolution"
	KindEXIF       Kind = "EXIF"
	KindXMP        Kind = "XMP"
	KindComment    Kind = "comment"
)

var chunkKinds = map[string]Kind{
	"iCCP":            KindProfile,
	"cHRM":            "colour space",
	"cICP":            "colour space",
	"gAMA":            "gamma",
	"pHYs":            KindResolution,
	"eXIf":            KindEXIF,
	"tEXt":            "text",
	"zTXt":            "text",
	"iTXt":            "text",
	meta.SegmentChunk: "a JPEG's APP13 segment",
	"sRGB":            kindMinor, // it is what readers assume
	"tIME":            kindMinor,
}

// KindOf returns what a chunk holds.
func KindOf(c raster.Chunk) Kind {
	_, isResources := SegmentAfter(c, meta.MarkerIPTC, meta.PhotoshopPrefix)
	_, isExtension := SegmentAfter(c, meta.MarkerExif, "")
	switch {
	case isResources, c.HasKeyword(meta.IPTCKeyword), c.HasKeyword(meta.ResourcesKeyword):
		return "IPTC"
	case isExtension:
		return "extended XMP"
	case c.HasKeyword(meta.XMPKeyword):
		return KindXMP
	case c.HasKeyword(meta.CommentKeyword):
		return KindComment
	}
	if kind, known := chunkKinds[c.Type]; known {
		return kind
	}
	if meta.Portable(c.Type) && !slices.Contains(meta.LayoutChunks, c.Type) {
		return Kind(meta.PNGChunkName(c.Type))
	}
	return kindMinor
}

// IsKnownMetadata reports whether a PNG's chunk is one that the writers understand.
func IsKnownMetadata(chunkType string) bool {
	_, hasKind := chunkKinds[chunkType]
	return hasKind || slices.Contains(meta.KnownPortable, chunkType) || chunkType == meta.MaxvalChunk
}
