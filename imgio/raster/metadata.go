package raster

import (
	"bytes"
	"slices"

	"example.com/scramble/imgio/internal/meta"
)

// A Chunk is a piece of metadata as PNG stores it: "iCCP" for a colour profile,
// "eXIf" for EXIF, "pHYs" for resolution, "tEXt" for text, and so on. imgio
// translates the other formats' metadata into chunks, and back. What it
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
	out := m.Without(meta.LayoutChunks...)
	for i, c := range out {
		if c.isFieldOf(meta.SampleTags) {
			out[i] = c.asLost()
		}
	}
	return out
}

// Size returns the bytes of data in all the chunks.
func (m Metadata) Size() int {
	size := 0
	for _, c := range m {
		size += len(c.Data)
	}
	return size
}

// Find returns the data of the first chunk of a type, or nil.
func (m Metadata) Find(chunkType string) []byte {
	for _, c := range m {
		if c.Type == chunkType {
			return c.Data
		}
	}
	return nil
}

// Only returns the chunks of a type.
func (m Metadata) Only(chunkType string) Metadata {
	return slices.DeleteFunc(slices.Clone(m), func(c Chunk) bool { return c.Type != chunkType })
}

// Without returns a copy that has no chunk of these types.
func (m Metadata) Without(chunkTypes ...string) Metadata {
	unwanted := func(c Chunk) bool { return slices.Contains(chunkTypes, c.Type) }
	return slices.DeleteFunc(slices.Clone(m), unwanted)
}

// Add appends a chunk with a copy of data, unless data is empty.
func (m *Metadata) Add(chunkType string, data []byte) {
	if len(data) > 0 {
		*m = append(*m, Chunk{Type: chunkType, Data: bytes.Clone(data)})
	}
}

// AddProfile adds an ICC colour profile.
func (m *Metadata) AddProfile(icc []byte) {
	if len(icc) > 0 {
		m.Add("iCCP", append([]byte(meta.ProfileHead), meta.Deflate(icc)...))
	}
}

// Profile returns the ICC colour profile, or nil if it is absent or damaged.
func (m Metadata) Profile() []byte {
	_, afterName, _ := bytes.Cut(m.Find("iCCP"), []byte{0})
	if len(afterName) == 0 {
		return nil
	}
	icc, _ := meta.Inflate(afterName[1:])
	return icc
}

// Resolution returns the data of the pHYs chunk, or nil.
func (m Metadata) Resolution() meta.Resolution { return m.Find("pHYs") }

// AddResolution takes pixels to the metre, and passes over a senseless value.
func (m *Metadata) AddResolution(x, y float64) { m.Add("pHYs", meta.NewResolution(x, y)) }

// Resampled returns a copy for a picture that has been scaled, in which only the names remain of
// what is true of the original's pixels alone: GeoTIFF's tags, and PNG chunks that are unsafe to copy.
func (m Metadata) Resampled() Metadata {
	out := slices.Clone(m)
	for i, c := range out {
		if c.isTiedToPixels() {
			out[i] = c.asLost()
		} else if slices.Contains(meta.GridChunks, c.Type) {
			out[i] = lostChunk(meta.PNGChunkName(c.Type))
		}
	}
	return out
}

// isTiedToPixels tells an extra that would not be turned or scaled with them.
func (c Chunk) isTiedToPixels() bool {
	inner, _, isPNGs := c.PNGChunk()
	return c.isFieldOf(meta.GridTags) || isPNGs && !meta.IsSafeToCopy(inner.Type)
}
