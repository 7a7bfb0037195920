package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// CutResources returns the block of all the resources and IPTC in the metadata,
// and the chunks that hold something else.
func CutResources(m raster.Metadata) (block []byte, others raster.Metadata) {
	var iptcCopies [][]byte
	for _, c := range m {
		part, isSegment := SegmentAfter(c, meta.MarkerIPTC, meta.PhotoshopPrefix)
		if isSegment {
			block = append(block, part...)
			continue
		}
		data := rawResources(c)
		switch {
		case len(data) == 0:
			others = append(others, c)
		case raw.Matches(data, meta.ResourceSignature) || c.HasKeyword(meta.ResourcesKeyword):
			iptc, rest := meta.CutResource(data, meta.ResourceIPTC)
			iptcCopies = append(iptcCopies, iptc)
			if !bytes.Contains(block, rest) {
				block = append(block, rest...)
			}
		default:
			iptcCopies = append(iptcCopies, data)
		}
	}
	for _, iptc := range iptcCopies {
		block = meta.WithIPTC(block, iptc)
	}
	return block, others
}

// rawResources returns what a PNG's text of IPTC or resources holds, or nil. The
// text is an empty line, a name, a count of bytes, and lines of hexadecimal.
func rawResources(c raster.Chunk) []byte {
	const headLines = 3
	if !c.HasKeyword(meta.IPTCKeyword) && !c.HasKeyword(meta.ResourcesKeyword) {
		return nil
	}
	_, text := c.Text()
	lines := strings.SplitN(text, "\n", headLines+1)
	if len(lines) <= headLines {
		return nil
	}
	data, err := hex.DecodeString(strings.Join(strings.Fields(lines[headLines]), ""))
	if err != nil {
		return nil
	}
	return data
}

// SegmentAfter returns the rest of the body, if c holds a segment that has this
// marker and begins with prefix.
func SegmentAfter(c raster.Chunk, marker byte, prefix string) (rest []byte, found bool) {
	if c.Type != meta.SegmentChunk {
		return nil, false
	}
	return bytes.CutPrefix(c.Data, append([]byte{marker}, prefix...))
}

// JoinXMP returns the metadata with a JPEG's extension moved into the main packet.
// Segments that cannot be joined to it remain.
func JoinXMP(m raster.Metadata) raster.Metadata {
	if m.Find(meta.SegmentChunk) == nil {
		return m
	}
	pointer := regexp.MustCompile(`\s\w+:HasExtendedXMP\s*=\s*["'](\w{32})["']` +
		`|<\w+:HasExtendedXMP>(\w{32})</\w+:HasExtendedXMP>`)
	main := m.Text(meta.XMPKeyword)
	match := pointer.FindStringSubmatch(main)
	if match == nil {
		return m
	}
	extension, others := cutExtension(m, cmp.Or(match[1], match[2]))
	joined, ok := meta.MergeRDF(strings.Replace(main, match[0], "", 1), extension)
	if !ok {
		return m
	}
	others = slices.DeleteFunc(others, func(c raster.Chunk) bool { return c.HasKeyword(meta.XMPKeyword) })
	return append(others, raster.TextChunk(meta.XMPKeyword, joined))
}

// cutExtension returns the extension with a name, or "" if a part of it is
// missing, and the chunks that hold something else.
func cutExtension(m raster.Metadata, name string) (extension string, others raster.Metadata) {
	const placeSize = meta.ExtensionHeadSize - meta.ExtensionNameSize
	var length uint32
	parts := map[uint32][]byte{} // by their offsets
	for _, c := range m {
		body, found := SegmentAfter(c, meta.MarkerExif, meta.ExtendedXMPPrefix+name)
		if !found || len(body) <= placeSize {
			others = append(others, c)
			continue
		}
		length = binary.BigEndian.Uint32(body[0:4])
		parts[binary.BigEndian.Uint32(body[4:8])] = body[placeSize:]
	}

	var whole []byte
	for uint32(len(whole)) < length {
		part, found := parts[uint32(len(whole))]
		if !found {
			return "", others
		}
		whole = append(whole, part...)
	}
	return string(whole), others
}
