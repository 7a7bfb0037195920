package meta

import (
	"fmt"
	"slices"
	"strings"

	"example.com/scramble/internal/english"
)

// This file names what is left out, for a person.

// Names that begin with one of these and a space are listed together.
const (
	pngChunkFamily     = "the PNG chunk"
	tiffTagFamily      = "the TIFF tag"
	exifTagFamily      = "the EXIF tag"
	gifExtensionFamily = "the GIF extension"
	JPEGSegmentFamily  = "the JPEG segment"
	WebPChunkFamily    = "the WebP chunk"
)

var families = []string{
	pngChunkFamily, tiffTagFamily, exifTagFamily, gifExtensionFamily, JPEGSegmentFamily, WebPChunkFamily,
}

// MemberName names one of a family. Its label comes from a file, and must not reach
// a terminal as it is.
func MemberName(family, label string) string {
	printable := func(c rune) rune {
		if c < ' ' || c > '~' {
			return '?'
		}
		return c
	}
	return family + " " + strings.Map(printable, label)
}

// PNGChunkName names a PNG's chunk.
func PNGChunkName(chunkType string) string { return MemberName(pngChunkFamily, chunkType) }

// TIFFTagName names a TIFF's tag.
func TIFFTagName(tag uint16) string { return MemberName(tiffTagFamily, fmt.Sprint(tag)) }

const credentials = "the Content Credentials"

// CredentialsName names a C2PA manifest, which no file that is written anew can keep.
func CredentialsName(place string) string {
	return credentials + " (" + place + "), whose signature covers the file's bytes"
}

// TrailerName names the bytes after the end of a picture.
func TrailerName(size int64) string { return "the data after the picture (" + SizeName(size) + ")" }

// SizeName writes a number of bytes, as in "3 kB".
func SizeName(size int64) string {
	const kilo, mega = 1e3, 1e6
	switch {
	case size < kilo:
		return fmt.Sprintf("%d B", size)
	case size < mega:
		return fmt.Sprintf("%d kB", size/kilo)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/mega)
}

// Summarise returns each name once, and the members of a family as one name.
func Summarise(names []string) []string {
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
	return family + "s " + english.List(labels, "and")
}

// gifApplications names the application extensions that people know by another name.
var gifApplications = map[string]string{
	"XMP DataXMP": "the GIF's XMP",
	"ICCRGBG1012": "the GIF's colour profile",
	"MGKIPTC0000": "the GIF's IPTC",
}

// GIFExtensionName names a GIF's extension, given all its bytes.
func GIFExtensionName(blocks []byte) string {
	const plainText, control, application = 0x01, 0xf9, 0xff // labels (GIF89a, sections 23 to 26)
	const nameOffset, nameSize = 3, 11                       // of an application
	label := blocks[1]
	switch {
	case label == plainText || label == control:
		return "the GIF's plain text"
	case label != application || len(blocks) < nameOffset+nameSize:
		return MemberName(gifExtensionFamily, fmt.Sprintf("0x%02x", label))
	}
	identifier := string(blocks[nameOffset:][:nameSize])
	if name, known := gifApplications[identifier]; known {
		return name
	}
	return MemberName(gifExtensionFamily, strings.TrimSpace(identifier))
}
