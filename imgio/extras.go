package imgio

import (
	"bytes"
	"slices"
)

// An extra is a part of a file that this package does not understand. Decode wraps
// each in a chunk, and only the writer of the format that it came from puts it back.
//
// These types begin with a capital, so no PNG's own metadata can pass for one.
// Scrambled files hold them, so their layouts may never change (docs/format.md).
const (
	pngExtra     = "XPNG" // a chunk: see png_extras.go
	tiffExtra    = "XTIF" // a field: see tiff_extras.go
	tiffPacked   = "XZIP" // empty: the TIFF was compressed, so the next one should be
	gifExtra     = "XGIF" // an extension: see gif_extras.go
	gifTextTable = "XGCT" // the global colour table, from which plain text takes its colours
	trailerExtra = "XEND" // a Format, a zero, and the bytes after the end of the picture
	lostExtra    = "XOUT" // the name of something that no writer can put back
)

// An extra describes a chunk of one of those types.
type extra struct {
	home Format // whose writer puts it back; "" if none does
	name string // for a person; "" if its loss is not worth a word
}

// extra describes c, if it is an extra.
func (c Chunk) extra() (x extra, isExtra bool) {
	if chunk, _, ok := c.pngChunk(); ok {
		return extra{home: PNG, name: pngChunkName(chunk.Type)}, true
	}
	if f, _, ok := c.tiffField(); ok {
		return extra{home: TIFF, name: tiffTagName(f.tag)}, true
	}
	if blocks, _, ok := c.gifBlocks(); ok {
		return extra{home: GIF, name: gifExtensionName(blocks)}, true
	}
	switch c.Type {
	case tiffPacked:
		return extra{home: TIFF}, true
	case gifTextTable:
		return extra{home: GIF}, true
	case trailerExtra:
		format, data, _ := bytes.Cut(c.Data, []byte{0})
		return extra{home: Format(format), name: trailerName(int64(len(data)))}, true
	case lostExtra:
		return extra{name: string(c.Data)}, true
	}
	return extra{}, false
}

// lostChunk returns the marker for something that cannot be carried.
func lostChunk(name string) Chunk { return Chunk{Type: lostExtra, Data: []byte(name)} }

// addLost adds the marker for something that cannot be carried.
func (m *Metadata) addLost(name string) { *m = append(*m, lostChunk(name)) }

// asLost returns a marker in place of an extra.
func (c Chunk) asLost() Chunk {
	x, _ := c.extra()
	return lostChunk(x.name)
}

// WithoutExtras returns a copy without the parts that only the source's own format
// can hold, or that none can, and without what XMP says of them. The names in lost
// are fit for a list after "left out: ".
func (m Metadata) WithoutExtras() (kept Metadata, lost []string) {
	kept, lost = m.withExtrasOf(nil)
	return kept, summarise(lost)
}

// withExtrasOf returns a copy with only the extras of these formats, and names the others.
func (m Metadata) withExtrasOf(formats []Format) (kept Metadata, lost []string) {
	for _, c := range m {
		x, isExtra := c.extra()
		inner, _, isPNGs := c.pngChunk()
		switch {
		case !isExtra, slices.Contains(formats, x.home):
			kept = append(kept, c)
		case isPNGs && portable(inner.Type): // it was wrapped only to remember its place
			kept = append(kept, inner)
		case x.name != "":
			lost = append(lost, x.name)
		}
	}
	return kept.withoutClaims(lost), lost
}

// withinLimit returns a copy with markers for the extras that MaxMetadata has no room for.
func (m Metadata) withinLimit() Metadata {
	// The markers, and a writer's own fields, need some room too.
	const reserve = 1 << 20
	room := MaxMetadata - reserve
	for _, c := range m {
		if _, isExtra := c.extra(); !isExtra {
			room -= len(c.Data)
		}
	}
	out := slices.Clone(m)
	for i, c := range out {
		x, _ := c.extra()
		switch {
		case x.home == "":
		case len(c.Data) > room:
			out[i] = c.asLost()
		default:
			room -= len(c.Data)
		}
	}
	return out
}

// addTrailer adds to meta the bytes from offset on, which follow a picture in a format.
func (d *decoder) addTrailer(meta *Metadata, format Format, offset int64) error {
	size := d.file.Size() - offset
	if size <= 0 {
		return nil
	}
	if size > MaxMetadata {
		meta.addLost(trailerName(size))
		return nil
	}
	data, err := d.read(offset, size)
	if err == nil && !isPadding(data) {
		*meta = append(*meta, Chunk{Type: trailerExtra, Data: slices.Concat([]byte(format), []byte{0}, data)})
	}
	return err
}

// isPadding tells zeros, white space and DOS's mark for the end of a file, which say nothing.
func isPadding(data []byte) bool {
	return len(bytes.TrimLeft(data, "\x00\x1a \t\n\v\f\r")) == 0
}

// trailer returns the bytes to write after the end of the picture.
func (m Metadata) trailer() []byte {
	_, data, _ := bytes.Cut(m.find(trailerExtra), []byte{0})
	return data
}
