package imgio

import (
	"bytes"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// IPTC holds captions, keywords and copyright. Photoshop keeps it in a block of
// resources, among such things as clipping paths. The formats store them so:
//
//	JPEG  the block, spread over APP13 segments
//	TIFF  IPTC in one tag, and the rest of the block in another
//	PNG   either or both as hexadecimal text, as ImageMagick and ExifTool do
//
// On the way between formats they are one block.

const (
	iptcKeyword      = "Raw profile type iptc"
	resourcesKeyword = "Raw profile type 8bim"
)

// A resource is a signature, an ID, a name after its length, and a value after
// its length. The name and the value are each padded to an even size (Adobe
// Photoshop File Formats Specification, "Image Resource Blocks").
const (
	resourceSignature  = "8BIM"
	resourceNameOffset = 6
	resourceLengthSize = 4

	resourceIPTC   = 0x0404
	resourceDigest = 0x0425 // the MD5 of IPTC, as it was when XMP last agreed with it
)

// newResource returns a resource that has no name.
func newResource(id uint16, value []byte) []byte {
	const noName = "\x00\x00"
	out := be.AppendUint16([]byte(resourceSignature), id)
	out = append(out, noName...)
	out = be.AppendUint32(out, uint32(len(value)))
	return padded(append(out, value...), wordSize)
}

// cutResource returns the value of the first resource with an ID, and the block
// without that resource. The search ends where the block is damaged.
func cutResource(block []byte, id uint16) (value, others []byte) {
	rest := block
	for len(rest) > resourceNameOffset {
		nameSize := 1 + int(rest[resourceNameOffset])
		lengthOffset := resourceNameOffset + nameSize + nameSize%2
		start := lengthOffset + resourceLengthSize
		if start > len(rest) || int64(be.Uint32(rest[lengthOffset:])) > int64(len(rest)-start) {
			break
		}
		end := start + int(be.Uint32(rest[lengthOffset:]))
		after := rest[min(end+end%2, len(rest)):]
		if be.Uint16(rest[len(resourceSignature):]) == id {
			before := block[:len(block)-len(rest)]
			return rest[start:end], slices.Concat(before, after)
		}
		rest = after
	}
	return nil, block
}

// withIPTC returns a block that holds iptc. Files often have it twice, once with
// zeros at its end.
func withIPTC(block, iptc []byte) []byte {
	if bytes.Contains(block, bytes.TrimRight(iptc, "\x00")) {
		return block
	}
	return append(newResource(resourceIPTC, iptc), block...)
}

// cutResources returns the block of all the resources and IPTC in the metadata,
// and the chunks that hold something else.
func (m Metadata) cutResources() (block []byte, others Metadata) {
	var iptcCopies [][]byte
	for _, c := range m {
		part, isSegment := c.segmentAfter(markerIPTC, photoshopPrefix)
		if isSegment {
			block = append(block, part...)
			continue
		}
		data := c.rawResources()
		switch {
		case len(data) == 0:
			others = append(others, c)
		case matches(data, resourceSignature) || c.hasKeyword(resourcesKeyword):
			iptc, rest := cutResource(data, resourceIPTC)
			iptcCopies = append(iptcCopies, iptc)
			if !bytes.Contains(block, rest) {
				block = append(block, rest...)
			}
		default:
			iptcCopies = append(iptcCopies, data)
		}
	}
	for _, iptc := range iptcCopies {
		block = withIPTC(block, iptc)
	}
	return block, others
}

// rawResources returns what a PNG's text of IPTC or resources holds, or nil. The
// text is an empty line, a name, a count of bytes, and lines of hexadecimal.
func (c Chunk) rawResources() []byte {
	const headLines = 3
	if !c.hasKeyword(iptcKeyword) && !c.hasKeyword(resourcesKeyword) {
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

// addRawResources adds the text that rawResources reads, unless data is empty.
func (m *Metadata) addRawResources(keyword string, data []byte) {
	const bytesPerLine = 36
	if len(data) == 0 {
		return
	}
	name := keyword[strings.LastIndex(keyword, " ")+1:]
	text := fmt.Appendf(nil, "\n%s\n%8d\n", name, len(data))
	for line := range slices.Chunk(data, bytesPerLine) {
		text = append(hex.AppendEncode(text, line), '\n')
	}
	m.add("zTXt", slices.Concat([]byte(keyword), []byte{0, compressionDeflate}, deflate(text)))
}

// resourcesAsText moves resources that came from another format into PNG's text.
// ImageMagick prefers the block, and Exiv2 reads only IPTC, so both are written.
func (m Metadata) resourcesAsText() Metadata {
	fromOtherFormat := func(c Chunk) bool {
		_, found := c.segmentAfter(markerIPTC, photoshopPrefix)
		return found
	}
	if !slices.ContainsFunc(m, fromOtherFormat) {
		return m
	}
	block, out := m.cutResources()
	iptc, others := cutResource(block, resourceIPTC)
	if len(others) > 0 {
		out.addRawResources(resourcesKeyword, block)
	}
	out.addRawResources(iptcKeyword, iptc)
	return out
}

// setResources sets a TIFF's two fields.
func (d *directory) setResources(block []byte) {
	iptc, others := cutResource(block, resourceIPTC)

	// IPTC's field is of longs, and a digest that was right must cover the padding.
	longs := padded(bytes.Clone(iptc), int(typeSizes[typeLong]))
	digest, withoutDigest := cutResource(others, resourceDigest)
	if oldSum := md5.Sum(iptc); bytes.Equal(digest, oldSum[:]) {
		newSum := md5.Sum(longs)
		others = append(newResource(resourceDigest, newSum[:]), withoutDigest...)
	}
	d.setBytes(tagIPTC, typeLong, longs)
	d.setBytes(tagResources, typeByte, others)
}
