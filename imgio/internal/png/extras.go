package png

import (
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
)

// A meta.PNGExtra holds a place, a chunk's type, and its data. An unknown chunk may be
// moved anywhere but past a critical one (section 14.2), so these are all the places.
const (
	placeFirst       = 0
	placeAfterPLTE   = 1
	placeAfterPixels = 2
)

const (
	credentialsChunk = "caBX"
	signatureChunk   = "dSIG" // it signs the bytes of the other chunks
	appleBandChunk   = "iDOT" // like bandChunk, it only says where the old pixel data lay
)

// isExtra reports whether a chunk that the reader has come to is carried as an extra.
// One that is safe to copy is plain metadata, unless it has a place to remember.
func (p *reader) isExtra(chunkType string) bool {
	_, isControl := fixedSizes[chunkType]
	understood := isControl || chunkType == "tRNS" || codec.IsKnownMetadata(chunkType)
	return meta.IsAncillary(chunkType) && !understood && (!meta.IsSafeToCopy(chunkType) || p.afterPixels())
}

// addExtra keeps a chunk that is intact.
func (p *reader) addExtra(chunkType string, data []byte) {
	metadata := &p.image.Meta
	switch chunkType {
	case appleBandChunk:
	case credentialsChunk:
		metadata.AddLost(meta.CredentialsName(chunkType))
	case signatureChunk:
		metadata.AddLost(meta.PNGChunkName(chunkType))
	default:
		extra := slices.Concat([]byte{p.place()}, []byte(chunkType), data)
		*metadata = append(*metadata, raster.Chunk{Type: meta.PNGExtra, Data: extra})
	}
}

// place returns how far the reader has come.
func (p *reader) place() byte {
	switch {
	case p.afterPixels():
		return placeAfterPixels
	case p.image.Palette != nil || p.hasSuggestion:
		return placeAfterPLTE
	}
	return placeFirst
}

// writeExtras writes the chunks that belong in a place.
func (p *writer) writeExtras(place byte) {
	for _, c := range p.image.Meta {
		if inner, itsPlace, ok := c.PNGChunk(); ok && itsPlace == place {
			p.writeChunk(inner.Type, inner.Data)
		}
	}
}
