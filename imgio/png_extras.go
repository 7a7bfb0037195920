package imgio

import "slices"

// A pngExtra holds a place, a chunk's type, and its data. An unknown chunk may be
// moved anywhere but past a critical one (section 14.2), so these are all the places.
const (
	placeFirst       = 0
	placeAfterPLTE   = 1
	placeAfterPixels = 2
)

const (
	gainMapChunk     = "gdAT"
	credentialsChunk = "caBX"
	signatureChunk   = "dSIG" // it signs the bytes of the other chunks
	appleBandChunk   = "iDOT" // like bandChunk, it only says where the old pixel data lay
)

// pngChunk returns the chunk in a pngExtra, and its place.
func (c Chunk) pngChunk() (inner Chunk, place byte, ok bool) {
	const headSize = 1 + chunkTypeSize
	if c.Type != pngExtra || len(c.Data) < headSize {
		return Chunk{}, 0, false
	}
	inner = Chunk{Type: string(c.Data[1:headSize]), Data: c.Data[headSize:]}
	return inner, c.Data[0], true
}

// isExtra reports whether a chunk that the reader has come to is carried as an extra.
// One that is safe to copy is plain metadata, unless it has a place to remember.
func (p *pngReader) isExtra(chunkType string) bool {
	_, isControl := fixedSizes[chunkType]
	understood := isControl || chunkType == "tRNS" || isKnownMetadata(chunkType)
	return isAncillary(chunkType) && !understood && (!isSafeToCopy(chunkType) || p.afterPixels())
}

// addExtra keeps a chunk that is intact.
func (p *pngReader) addExtra(chunkType string, data []byte) {
	meta := &p.image.Meta
	switch chunkType {
	case appleBandChunk:
	case credentialsChunk:
		meta.addLost(credentialsName(chunkType))
	case signatureChunk:
		meta.addLost(pngChunkName(chunkType))
	default:
		*meta = append(*meta, Chunk{Type: pngExtra, Data: slices.Concat([]byte{p.place()}, []byte(chunkType), data)})
	}
}

// place returns how far the reader has come.
func (p *pngReader) place() byte {
	switch {
	case p.afterPixels():
		return placeAfterPixels
	case p.image.Palette != nil || p.hasSuggestion:
		return placeAfterPLTE
	}
	return placeFirst
}

// appendPNGExtras appends the chunks that belong in a place.
func appendPNGExtras(dst []byte, meta Metadata, place byte) []byte {
	for _, c := range meta {
		if inner, itsPlace, ok := c.pngChunk(); ok && itsPlace == place {
			dst = appendChunk(dst, inner.Type, inner.Data)
		}
	}
	return dst
}
