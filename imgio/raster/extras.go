package raster

import (
	"bytes"
	"encoding/binary"
	"slices"

	"example.com/scramble/imgio/internal/meta"
)

// extra reports whether c wraps a part of a file that its reader does not understand. home is
// the usual extension of the format whose writer puts it back, or "" if none does. name is for
// a person, or "" if the loss is not worth a word.
func (c Chunk) extra() (home, name string, isExtra bool) {
	if chunk, _, ok := c.PNGChunk(); ok {
		return "png", meta.PNGChunkName(chunk.Type), true
	}
	if f, _, ok := c.TIFFField(); ok {
		if f.Tag == meta.TagColorMap || slices.Contains(meta.ResolutionTags, f.Tag) {
			return "tiff", "", true // it only says how the file wrote what the image has anyway
		}
		return "tiff", meta.TIFFTagName(f.Tag), true
	}
	if blocks, _, ok := c.GIFBlocks(); ok {
		return "gif", meta.GIFExtensionName(blocks), true
	}
	switch c.Type {
	case meta.TIFFPacked:
		return "tiff", "", true
	case meta.GIFTextTable:
		return "gif", "", true
	case meta.TrailerExtra:
		format, data, _ := bytes.Cut(c.Data, []byte{0})
		return string(format), meta.TrailerName(int64(len(data))), true
	case meta.LostExtra:
		return "", string(c.Data), true
	}
	return "", "", false
}

// lostChunk returns the marker for something that cannot be carried.
func lostChunk(name string) Chunk { return Chunk{Type: meta.LostExtra, Data: []byte(name)} }

// AddLost adds the marker for something that cannot be carried.
func (m *Metadata) AddLost(name string) { *m = append(*m, lostChunk(name)) }

// asLost returns a marker in place of an extra.
func (c Chunk) asLost() Chunk {
	_, name, _ := c.extra()
	return lostChunk(name)
}

// WithoutExtras returns a copy without the parts that only the source's own format
// can hold, or that none can, and without what XMP says of them. The names in lost
// are fit for a list after "left out: ".
func (m Metadata) WithoutExtras() (kept Metadata, lost []string) {
	kept, lost = m.WithExtrasOf(func(string) bool { return false })
	return kept, meta.Summarise(lost)
}

// WithExtrasOf returns a copy with only the extras of the wanted formats, and names the others.
func (m Metadata) WithExtrasOf(wanted func(extension string) bool) (kept Metadata, lost []string) {
	for _, c := range m {
		home, name, isExtra := c.extra()
		inner, _, isPNGs := c.PNGChunk()
		switch {
		case !isExtra, wanted(home):
			kept = append(kept, c)
		case isPNGs && meta.Portable(inner.Type): // it was wrapped only to remember its place
			kept = append(kept, inner)
		case name != "":
			lost = append(lost, name)
		}
	}
	return kept.withoutClaims(lost), lost
}

// WithinLimit returns a copy with markers for the extras that imgio.MaxMetadata has no room for.
func (m Metadata) WithinLimit() Metadata {
	// The markers, and a writer's own fields, need some room too.
	const reserve = 1 << 20
	room := meta.MaxSize - reserve
	for _, c := range m {
		if _, _, isExtra := c.extra(); !isExtra {
			room -= len(c.Data)
		}
	}
	out := slices.Clone(m)
	for i, c := range out {
		home, _, _ := c.extra()
		switch {
		case home == "":
		case len(c.Data) > room:
			out[i] = c.asLost()
		default:
			room -= len(c.Data)
		}
	}
	return out
}

// Trailer returns the bytes to write after the end of the picture.
func (m Metadata) Trailer() []byte {
	_, data, _ := bytes.Cut(m.Find(meta.TrailerExtra), []byte{0})
	return data
}

// A GIF's extra holds the number of frames that came before an extension, in four bytes,
// and then the extension as the file had it. XMP needs that: its text is not cut into
// sub-blocks, and only happens to read as some. Plain text brings its graphic control.
const gifExtraHeadSize = 4

// GIFBlocks returns the blocks in a GIF's extra, and how many frames come before them.
func (c Chunk) GIFBlocks() (blocks []byte, framesBefore uint32, ok bool) {
	const shortestExtension = 3
	if c.Type != meta.GIFExtra || len(c.Data) < gifExtraHeadSize+shortestExtension {
		return nil, 0, false
	}
	return c.Data[gifExtraHeadSize:], binary.BigEndian.Uint32(c.Data), true
}

// PNGChunk returns the chunk in a PNG's extra, and its place.
func (c Chunk) PNGChunk() (inner Chunk, place byte, ok bool) {
	const headSize = 1 + meta.ChunkTypeSize
	if c.Type != meta.PNGExtra || len(c.Data) < headSize {
		return Chunk{}, 0, false
	}
	inner = Chunk{Type: string(c.Data[1:headSize]), Data: c.Data[headSize:]}
	return inner, c.Data[0], true
}

// A TIFF's extra holds "I" or "M" for the file's byte order, a tag and a type with the
// high byte first, and the value as the file had it. A value of bytes may hide
// numbers, as Photoshop's layers do, so it only goes into a file of the same order.
const tiffExtraHeadSize = 5

// TIFFField returns the field in a TIFF's extra, and the byte order of its value.
func (c Chunk) TIFFField() (f meta.Field, order meta.ByteOrder, ok bool) {
	if c.Type != meta.TIFFExtra || len(c.Data) < tiffExtraHeadSize {
		return meta.Field{}, nil, false
	}
	order = binary.LittleEndian
	if c.Data[0] == 'M' {
		order = binary.BigEndian
	}
	f.Tag = binary.BigEndian.Uint16(c.Data[1:3])
	f.Kind = binary.BigEndian.Uint16(c.Data[3:5])
	f.Value = c.Data[tiffExtraHeadSize:]
	return f, order, meta.TypeSizes[f.Kind] > 0
}

// isFieldOf reports whether c is a TIFF's extra with one of these tags.
func (c Chunk) isFieldOf(tags []uint16) bool {
	f, _, ok := c.TIFFField()
	return ok && slices.Contains(tags, f.Tag)
}

// withoutClaims returns m, or a copy whose XMP does not speak of what is lost.
func (m Metadata) withoutClaims(lost []string) Metadata {
	if len(lost) == 0 {
		return m
	}
	mediaKept := slices.ContainsFunc(m, Chunk.mayHoldMedia)
	out := slices.Clone(m)
	for i, c := range out {
		if !c.HasKeyword(meta.XMPKeyword) {
			continue
		}
		_, xmp := c.Text()
		edited := meta.WithoutClaims(xmp, lost, mediaKept)
		if edited != xmp {
			out[i] = TextChunk(meta.XMPKeyword, edited)
		}
	}
	return out
}

// mayHoldMedia tells the extras in which a video or a gain map can lie.
func (c Chunk) mayHoldMedia() bool {
	inner, _, _ := c.PNGChunk()
	return c.Type == meta.TrailerExtra || inner.Type == meta.GainMapChunk
}
