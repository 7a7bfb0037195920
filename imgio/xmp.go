package imgio

import (
	"cmp"
	"crypto/md5"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// XMP that is too long for one segment of a JPEG is cut in two: a main packet,
// and an extension that may take many segments. The main packet names the
// extension by its MD5 in hexadecimal. Each segment holds that name, the length
// of the extension, the offset of its own part, and the part. Other formats have
// one packet of any length (XMP Specification, part 3, section 1.1.3.1).
const (
	extensionNameSize = 2 * md5.Size
	extensionHeadSize = extensionNameSize + 4 + 4
)

// emptyMainPacket holds nothing but the name of an extension.
const emptyMainPacket = "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" +
	`<x:xmpmeta xmlns:x="adobe:ns:meta/">` +
	`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
	`<rdf:Description rdf:about="" xmlns:xmpNote="http://ns.adobe.com/xmp/note/" ` +
	`xmpNote:HasExtendedXMP="%s"/>` +
	`</rdf:RDF></x:xmpmeta><?xpacket end="w"?>`

// splitXMP returns a main packet, and the bodies of the segments that hold all
// of xmp as its extension.
func splitXMP(xmp string) (main string, bodies [][]byte) {
	const partSize = maxSegment - len(extendedXMPPrefix) - extensionHeadSize
	wrapper := regexp.MustCompile(`<\?xpacket[^>]*>`)
	extension := []byte(strings.TrimSpace(wrapper.ReplaceAllString(xmp, "")))
	name := fmt.Sprintf("%X", md5.Sum(extension))

	offset := 0
	for part := range slices.Chunk(extension, partSize) {
		place := uint32s(uint32(len(extension)), uint32(offset))
		bodies = append(bodies, slices.Concat([]byte(extendedXMPPrefix+name), place, part))
		offset += len(part)
	}
	return fmt.Sprintf(emptyMainPacket, name), bodies
}

// joinXMP returns the metadata with a JPEG's extension moved into the main packet.
// Segments that cannot be joined to it remain.
func (m Metadata) joinXMP() Metadata {
	if m.find(segmentChunk) == nil {
		return m
	}
	pointer := regexp.MustCompile(`\s\w+:HasExtendedXMP\s*=\s*["'](\w{32})["']` +
		`|<\w+:HasExtendedXMP>(\w{32})</\w+:HasExtendedXMP>`)
	main := m.text(xmpKeyword)
	match := pointer.FindStringSubmatch(main)
	if match == nil {
		return m
	}
	extension, others := m.cutExtension(cmp.Or(match[1], match[2]))
	joined, ok := mergeRDF(strings.Replace(main, match[0], "", 1), extension)
	if !ok {
		return m
	}
	others = slices.DeleteFunc(others, func(c Chunk) bool { return c.hasKeyword(xmpKeyword) })
	return append(others, TextChunk(xmpKeyword, joined))
}

// cutExtension returns the extension with a name, or "" if a part of it is
// missing, and the chunks that hold something else.
func (m Metadata) cutExtension(name string) (extension string, others Metadata) {
	const placeSize = extensionHeadSize - extensionNameSize
	var length uint32
	parts := map[uint32][]byte{} // by their offsets
	for _, c := range m {
		body, found := c.segmentAfter(markerExif, extendedXMPPrefix+name)
		if !found || len(body) <= placeSize {
			others = append(others, c)
			continue
		}
		length = be.Uint32(body[0:4])
		parts[be.Uint32(body[4:8])] = body[placeSize:]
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

// mergeRDF returns main with the descriptions of extension added to its own.
func mergeRDF(main, extension string) (merged string, ok bool) {
	// The groups are all up to the end of the start tag, the descriptions, and the rest.
	document := regexp.MustCompile(`(?s)^(.*?<rdf:RDF[^>]*)>(.*)(</rdf:RDF>.*)$`)
	mainParts := document.FindStringSubmatch(main)
	extensionParts := document.FindStringSubmatch(extension)
	if mainParts == nil || extensionParts == nil {
		return "", false
	}

	// The descriptions may rely on namespaces that were declared around them.
	head := mainParts[1]
	namespace := regexp.MustCompile(`\s(xmlns:[^\s=]+=)(?:"[^"]*"|'[^']*')`)
	const maxNamespaces = 1000
	for _, declaration := range namespace.FindAllStringSubmatch(extensionParts[1], maxNamespaces) {
		if !strings.Contains(head, declaration[1]) {
			head += declaration[0]
		}
	}
	return head + ">" + mainParts[2] + extensionParts[2] + mainParts[3], true
}
