// Frozen: this file defines where in a file the header is put and looked for.

package envelope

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

func (o Options) holdsHeader() bool { return o.Format != imgio.BMP }

// headerChunk returns the metadata that carries a header in the output format.
func (o Options) headerChunk(line string) imgio.Metadata {
	switch {
	case o.writesPNG():
		return imgio.Metadata{imgio.TextChunk(headerKeyword, line)}
	case !o.holdsHeader():
		o.note("BMP has no room for the header or metadata: "+
			"decrypt cannot check the seed, and needs the scheme (%v)", o.Scheme)
		return nil
	}
	return imgio.Metadata{imgio.TextChunk(commentKeyword, line)}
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

// findHeader returns the first header in the metadata, or "".
func findHeader(meta imgio.Metadata) string {
	for _, c := range meta {
		if line := headerIn(c); line != "" {
			return line
		}
	}
	return ""
}

// innerHeaders strips metadata, but for the header of an image that was
// scrambled before, which is needed to restore it.
func innerHeaders(meta imgio.Metadata) imgio.Metadata {
	return slices.DeleteFunc(slices.Clone(meta), func(c imgio.Chunk) bool { return !isHeader(c) })
}
