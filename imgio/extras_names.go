package imgio

import (
	"fmt"
	"slices"
	"strings"
)

// This file names what is left out, for a person.

// Names that begin with one of these and a space are listed together.
const (
	pngChunkFamily     = "the PNG chunk"
	tiffTagFamily      = "the TIFF tag"
	gifExtensionFamily = "the GIF extension"
	jpegSegmentFamily  = "the JPEG segment"
	webpChunkFamily    = "the WebP chunk"
)

var families = []string{pngChunkFamily, tiffTagFamily, gifExtensionFamily, jpegSegmentFamily, webpChunkFamily}

// memberName names one of a family. Its label comes from a file, and must not reach
// a terminal as it is.
func memberName(family, label string) string {
	printable := func(c rune) rune {
		if c < ' ' || c > '~' {
			return '?'
		}
		return c
	}
	return family + " " + strings.Map(printable, label)
}

func pngChunkName(chunkType string) string { return memberName(pngChunkFamily, chunkType) }

func tiffTagName(tag uint16) string { return memberName(tiffTagFamily, fmt.Sprint(tag)) }

const credentials = "the Content Credentials"

// credentialsName names a C2PA manifest, which no file that is written anew can keep.
func credentialsName(place string) string {
	return credentials + " (" + place + "), whose signature covers the file's bytes"
}

func trailerName(size int64) string { return "the data after the picture (" + sizeName(size) + ")" }

func sizeName(size int64) string {
	const kilo, mega = 1e3, 1e6
	switch {
	case size < kilo:
		return fmt.Sprintf("%d B", size)
	case size < mega:
		return fmt.Sprintf("%d kB", size/kilo)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/mega)
}

// summarise returns each name once, and the members of a family as one name.
func summarise(names []string) []string {
	var out []string
	seen := map[string]bool{}
	labels := map[string][]string{} // by family
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		i := slices.IndexFunc(families, func(family string) bool { return strings.HasPrefix(name, family+" ") })
		if i < 0 {
			out = append(out, name)
			continue
		}
		family := families[i]
		if labels[family] == nil {
			out = append(out, family) // it holds the place until all members are known
		}
		labels[family] = append(labels[family], strings.TrimPrefix(name, family+" "))
	}
	for family, members := range labels {
		out[slices.Index(out, family)] = familyName(family, members)
	}
	return out
}

// familyName returns a name such as "the TIFF tags 1, 2 and 3".
func familyName(family string, labels []string) string {
	const maxListed = 12
	if len(labels) == 1 {
		return family + " " + labels[0]
	}
	if more := len(labels) - maxListed; more > 0 {
		labels = append(labels[:maxListed], fmt.Sprint(more, " more"))
	}
	return family + "s " + listOf(labels, "and")
}
