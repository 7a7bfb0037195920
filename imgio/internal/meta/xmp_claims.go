package meta

import (
	"regexp"
	"slices"
	"strings"
)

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
