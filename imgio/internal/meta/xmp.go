package meta

import (
	"crypto/md5"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/raw"
)

// XMP that is too long for one segment of a JPEG is cut in two: a main packet,
// and an extension that may take many segments. The main packet names the
// extension by its MD5 in hexadecimal. Each segment holds that name, the length
// of the extension, the offset of its own part, and the part. Other formats have
// one packet of any length (XMP Specification, part 3, section 1.1.3.1).
const (
	ExtensionNameSize = 2 * md5.Size
	ExtensionHeadSize = ExtensionNameSize + 4 + 4
)

// emptyMainPacket holds nothing but the name of an extension.
const emptyMainPacket = "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>" +
	`<x:xmpmeta xmlns:x="adobe:ns:meta/">` +
	`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
	`<rdf:Description rdf:about="" xmlns:xmpNote="http://ns.adobe.com/xmp/note/" ` +
	`xmpNote:HasExtendedXMP="%s"/>` +
	`</rdf:RDF></x:xmpmeta><?xpacket end="w"?>`

// SplitXMP returns a main packet, and the bodies of the segments that hold all
// of xmp as its extension.
func SplitXMP(xmp string) (main string, bodies [][]byte) {
	const partSize = MaxSegment - len(ExtendedXMPPrefix) - ExtensionHeadSize
	wrapper := regexp.MustCompile(`<\?xpacket[^>]*>`)
	extension := []byte(strings.TrimSpace(wrapper.ReplaceAllString(xmp, "")))
	name := fmt.Sprintf("%X", md5.Sum(extension))

	offset := 0
	for part := range slices.Chunk(extension, partSize) {
		place := raw.Uint32s(uint32(len(extension)), uint32(offset))
		bodies = append(bodies, slices.Concat([]byte(ExtendedXMPPrefix+name), place, part))
		offset += len(part)
	}
	return fmt.Sprintf(emptyMainPacket, name), bodies
}

// MergeRDF returns main with the descriptions of extension added to its own.
func MergeRDF(main, extension string) (merged string, ok bool) {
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
