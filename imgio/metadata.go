package imgio

import (
	"bytes"
	"math"
	"slices"
)

// MaxMetadata is the most metadata that a file may hold, in bytes.
const MaxMetadata = 64 << 20

// A Chunk is a piece of metadata as PNG stores it: "iCCP" for a colour profile,
// "eXIf" for EXIF, "pHYs" for resolution, "tEXt" for text, and so on. Decode
// translates the other formats' metadata into chunks, and Encode back. What it
// does not understand becomes chunks too: see [Metadata.WithoutExtras].
type Chunk struct {
	Type string
	Data []byte
}

// Metadata is a list of chunks.
type Metadata []Chunk

// WithoutLayout returns a copy without the chunks that only make sense beside the
// [Layout] that they were written for: a background colour, a histogram,
// significant bits, a suggested palette, and a PGM's or PPM's largest value.
// Of a TIFF's tags about its samples, only the names remain. The other chunks
// share their data with m.
func (m Metadata) WithoutLayout() Metadata {
	out := m.without(layoutChunks...)
	for i, c := range out {
		if c.isFieldOf(sampleTags) {
			out[i] = c.asLost()
		}
	}
	return out
}

var layoutChunks = []string{"bKGD", "hIST", "sBIT", "PLTE", maxvalChunk}

// size returns the bytes of data in all the chunks.
func (m Metadata) size() int {
	size := 0
	for _, c := range m {
		size += len(c.Data)
	}
	return size
}

// find returns the data of the first chunk of a type, or nil.
func (m Metadata) find(chunkType string) []byte {
	for _, c := range m {
		if c.Type == chunkType {
			return c.Data
		}
	}
	return nil
}

// only returns the chunks of a type.
func (m Metadata) only(chunkType string) Metadata {
	return slices.DeleteFunc(slices.Clone(m), func(c Chunk) bool { return c.Type != chunkType })
}

// without returns a copy that has no chunk of these types.
func (m Metadata) without(chunkTypes ...string) Metadata {
	unwanted := func(c Chunk) bool { return slices.Contains(chunkTypes, c.Type) }
	return slices.DeleteFunc(slices.Clone(m), unwanted)
}

// add appends a chunk with a copy of data, unless data is empty.
func (m *Metadata) add(chunkType string, data []byte) {
	if len(data) > 0 {
		*m = append(*m, Chunk{Type: chunkType, Data: bytes.Clone(data)})
	}
}

// addProfile adds an ICC colour profile.
func (m *Metadata) addProfile(icc []byte) {
	if len(icc) > 0 {
		m.add("iCCP", append([]byte(profileHead), deflate(icc)...))
	}
}

// Profile returns the ICC colour profile, or nil if it is absent or damaged.
func (m Metadata) Profile() []byte {
	_, afterName, _ := bytes.Cut(m.find("iCCP"), []byte{0})
	if len(afterName) == 0 {
		return nil
	}
	icc, _ := inflate(afterName[1:])
	return icc
}

const (
	inchesPerMetre      = 1 / 0.0254
	centimetresPerMetre = 100
)

// A pHYs chunk holds the pixels to a unit across and down, in four bytes each,
// and then the unit (PNG, section 11.3.4.3).
const (
	physSize   = 9
	physNoUnit = 0
	physMetre  = 1
)

// addResolution takes pixels to the metre, and passes over a senseless value.
func (m *Metadata) addResolution(x, y float64) {
	sensible := func(v float64) bool { return v >= 1 && v < math.MaxInt32 }
	if !sensible(x) || !sensible(y) {
		return
	}
	data := uint32s(uint32(math.Round(x)), uint32(math.Round(y)))
	m.add("pHYs", append(data, physMetre))
}

// resolution returns pixels to the metre, or zeros.
func (m Metadata) resolution() (x, y uint32) {
	data := m.find("pHYs")
	if len(data) != physSize || data[8] != physMetre {
		return 0, 0
	}
	return be.Uint32(data[0:4]), be.Uint32(data[4:8])
}

// pixelShape returns the pixels across and down to a length that is not named.
// They are 1 and 1 unless the metadata says otherwise.
func (m Metadata) pixelShape() (x, y uint32) {
	data := m.find("pHYs")
	if len(data) != physSize {
		return 1, 1
	}
	return max(be.Uint32(data[0:4]), 1), max(be.Uint32(data[4:8]), 1)
}

// A metadataKind names a chunk for a person, who is told when it is left out.
type metadataKind string

const (
	kindMinor       metadataKind = "" // not worth a note
	kindProfile     metadataKind = "colour profile"
	kindColourSpace metadataKind = "colour space"
	kindGamma       metadataKind = "gamma"
	kindResolution  metadataKind = "resolution"
	kindEXIF        metadataKind = "EXIF"
	kindXMP         metadataKind = "XMP"
	kindComment     metadataKind = "comment"
	kindText        metadataKind = "text"
	kindIPTC        metadataKind = "IPTC"
	kindExtendedXMP metadataKind = "extended XMP"
	kindSegment     metadataKind = "a JPEG's APP13 segment"
)

var chunkKinds = map[string]metadataKind{
	"iCCP":       kindProfile,
	"cHRM":       kindColourSpace,
	"cICP":       kindColourSpace,
	"gAMA":       kindGamma,
	"pHYs":       kindResolution,
	"eXIf":       kindEXIF,
	"tEXt":       kindText,
	"zTXt":       kindText,
	"iTXt":       kindText,
	segmentChunk: kindSegment,
	"sRGB":       kindMinor, // it is what readers assume
	"tIME":       kindMinor,
}

func (c Chunk) kind() metadataKind {
	_, isResources := c.segmentAfter(markerIPTC, photoshopPrefix)
	_, isExtension := c.segmentAfter(markerExif, "")
	switch {
	case isResources, c.hasKeyword(iptcKeyword), c.hasKeyword(resourcesKeyword):
		return kindIPTC
	case isExtension:
		return kindExtendedXMP
	case c.hasKeyword(xmpKeyword):
		return kindXMP
	case c.hasKeyword(commentKeyword):
		return kindComment
	}
	if kind, known := chunkKinds[c.Type]; known {
		return kind
	}
	if portable(c.Type) && !slices.Contains(layoutChunks, c.Type) {
		return metadataKind(pngChunkName(c.Type))
	}
	return kindMinor
}

// isKnownMetadata reports whether a PNG's chunk is one that this package understands.
func isKnownMetadata(chunkType string) bool {
	_, hasKind := chunkKinds[chunkType]
	return hasKind || slices.Contains(knownPortable, chunkType) || chunkType == maxvalChunk
}
