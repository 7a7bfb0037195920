// Frozen: this file defines where in a file the header is put and looked for.

package header

import (
	"slices"
	"strings"

	"example.com/scramble/imgio"
)

// The header is text, because editors keep text chunks and drop private ones.
const (
	headerKeyword  = "scramble"
	commentKeyword = "Comment" // the only text that formats other than PNG hold
)

// Carrier returns the metadata that carries a header in a format, or nil if it has no room.
func Carrier(format imgio.Format, line string) imgio.Metadata {
	switch {
	case format.HoldsChunks():
		return imgio.Metadata{imgio.TextChunk(headerKeyword, line)}
	case format.HoldsComment():
		return imgio.Metadata{imgio.TextChunk(commentKeyword, line)}
	}
	return nil
}

// headerIn returns the header that a text chunk holds, or "". Editors move it
// between keywords, and may put comments of their own on the lines around it.
func headerIn(c imgio.Chunk) string {
	_, text := c.Text()
	for line := range strings.Lines(text) {
		rest, hasPrefix := strings.CutPrefix(line, headerPrefix)
		if hasPrefix && rest != "" && '0' <= rest[0] && rest[0] <= '9' {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func isHeader(c imgio.Chunk) bool { return headerIn(c) != "" }

// Find returns the first header in the metadata, or "".
func Find(meta imgio.Metadata) string {
	for _, c := range meta {
		if line := headerIn(c); line != "" {
			return line
		}
	}
	return ""
}

// Only strips metadata, but for the header of an image that was
// scrambled before, which is needed to restore it.
func Only(meta imgio.Metadata) imgio.Metadata {
	return slices.DeleteFunc(slices.Clone(meta), func(c imgio.Chunk) bool { return !isHeader(c) })
}

// Without returns a copy of the metadata that holds no header.
func Without(meta imgio.Metadata) imgio.Metadata {
	return slices.DeleteFunc(slices.Clone(meta), isHeader)
}
