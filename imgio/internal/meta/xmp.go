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

// XMP can say that a file has a video, a gain map or a signature. A gallery that
// believes it looks for them in bytes that now are something else, so a claim goes
// when its subject does. The text is edited in place, so that all else stays as it is.

// gainMapNamespaces and containerNamespaces begin the names of the namespaces whose
// every property is about a further picture or video in the file.
var (
	gainMapNamespaces   = []string{"http://ns.adobe.com/hdr-gain-map/", "http://ns.apple.com/HDRGainMap/"}
	containerNamespaces = []string{"http://ns.google.com/photos/1.0/container/", "http://ns.google.com/photos/dd/"}
)

// motionProperties begin the names of a motion photo's properties. They share a
// namespace, which differs from maker to maker, with others that stay true.
var motionProperties = []string{"MotionPhoto", "MicroVideo"}

// provenanceProperty points to Content Credentials.
const provenanceProperty = "provenance"

// ClaimsGainMap reports whether XMP speaks of a gain map.
func ClaimsGainMap(xmp string) bool { return containsAny(xmp, gainMapNamespaces) }

// WithoutClaims returns XMP that does not speak of the parts that are named in lost.
// mediaKept says that the file still has a part in which a video or a gain map can lie.
func WithoutClaims(xmp string, lost []string, mediaKept bool) string {
	var namespaces, properties []string
	if !mediaKept {
		namespaces = slices.Concat(gainMapNamespaces, containerNamespaces)
		properties = slices.Clone(motionProperties)
	}
	if slices.ContainsFunc(lost, func(name string) bool { return strings.HasPrefix(name, credentials) }) {
		properties = append(properties, provenanceProperty)
	}
	return withoutProperties(xmp, namespaces, properties)
}

// withoutProperties removes from XMP the properties whose namespace or name begins
// with one of those given, whether they are elements or attributes.
func withoutProperties(xmp string, namespaces, properties []string) string {
	if !containsAny(xmp, namespaces) && !containsAny(xmp, properties) {
		return xmp // as nearly always, and the search below is slow
	}
	const quoted = `\s*=\s*(?:"([^"]*)"|'([^']*)')`
	unwantedPrefixes := map[string]bool{}
	for _, match := range regexp.MustCompile(`xmlns:([\w.-]+)`+quoted).FindAllStringSubmatch(xmp, -1) {
		prefix, namespace := match[1], match[2]+match[3]
		if beginsWithAny(namespace, namespaces) {
			unwantedPrefixes[prefix] = true
		}
	}
	unwanted := func(qualifiedName string) bool {
		prefix, name, _ := strings.Cut(qualifiedName, ":")
		if prefix == "xmlns" {
			return unwantedPrefixes[name]
		}
		return unwantedPrefixes[prefix] || beginsWithAny(name, properties)
	}

	attribute := regexp.MustCompile(`\s+([\w.-]+:[\w.-]+)` + quoted)
	return attribute.ReplaceAllStringFunc(withoutElements(xmp, unwanted), func(text string) string {
		if unwanted(attribute.FindStringSubmatch(text)[1]) {
			return ""
		}
		return text
	})
}

// withoutElements removes the unwanted elements from XML, with all that is in them.
func withoutElements(xml string, unwanted func(name string) bool) string {
	tag := regexp.MustCompile(`</?([\w.:-]+)(?:[^<>"']|"[^"]*"|'[^']*')*>`)
	var out strings.Builder
	done := 0  // all before this offset has been copied or passed over
	depth := 0 // how many unwanted elements are open
	for _, match := range tag.FindAllStringSubmatchIndex(xml, -1) {
		start, end := match[0], match[1]
		if !unwanted(xml[match[2]:match[3]]) {
			continue
		}
		if depth == 0 {
			out.WriteString(xml[done:start])
		}
		done = end
		switch text := xml[start:end]; {
		case strings.HasPrefix(text, "</"):
			depth = max(depth-1, 0)
		case !strings.HasSuffix(text, "/>"):
			depth++
		}
	}
	return out.String() + xml[done:]
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func beginsWithAny(text string, beginnings []string) bool {
	return slices.ContainsFunc(beginnings, func(beginning string) bool { return strings.HasPrefix(text, beginning) })
}
