package imgio

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pngMetadata returns metadata as the chunks that a PNG in layout l should have.
func (e *encoder) pngMetadata(meta Metadata, l Layout) Metadata {
	meta = e.suitProfile(meta, l).joinXMP().resourcesAsText()
	if meta.find("iCCP") != nil { // the two may not stand together (section 11.3.2.5)
		meta = meta.without("sRGB")
	}

	var out Metadata
	for _, c := range meta {
		switch {
		case c.Type == segmentChunk:
			e.leaveOut(string(c.kind()), c)
		case c.Type == "iCCP":
			out = append(out, profileForPNG(c))
		case isTextChunk(c.Type):
			out = append(out, withLegalText(withLegalKeyword(c)))
		default:
			out = append(out, c)
		}
	}
	return out
}

// withLegalKeyword gives a text chunk a keyword of 1 to 79 printable Latin-1
// characters, with spaces only singly and between words (section 11.3.3.1).
func withLegalKeyword(c Chunk) Chunk {
	const (
		maxKeyword   = 79
		noBreakSpace = 0xa0
	)
	keyword, rest, found := bytes.Cut(c.Data, []byte{0})
	if !found {
		return c
	}
	isGap := func(b byte) bool { return b == ' ' || b == noBreakSpace || unicode.IsControl(rune(b)) }
	var legal []byte
	for i, b := range keyword {
		if isGap(b) {
			continue
		}
		if len(legal) > 0 && isGap(keyword[i-1]) {
			legal = append(legal, ' ')
		}
		legal = append(legal, b)
	}
	legal = bytes.TrimRight(legal[:min(len(legal), maxKeyword)], " ")
	if len(legal) == 0 {
		legal = []byte(commentKeyword)
	}
	if !bytes.Equal(legal, keyword) {
		c.Data = slices.Concat(legal, []byte{0}, rest)
	}
	return c
}

// withLegalText moves a text that has control characters, such as a comment with
// carriage returns, from tEXt to iTXt. In tEXt pngcheck takes them for an error.
func withLegalText(c Chunk) Chunk {
	isControl := func(b byte) bool { return b != '\n' && unicode.IsControl(rune(b)) }
	keyword, text, _ := bytes.Cut(c.Data, []byte{0})
	if c.Type != "tEXt" || !slices.ContainsFunc(text, isControl) {
		return c
	}
	if utf8.Valid(text) {
		return utf8TextChunk(string(keyword), string(text))
	}
	var fromLatin1 strings.Builder
	for _, b := range text {
		fromLatin1.WriteRune(rune(b))
	}
	return utf8TextChunk(string(keyword), fromLatin1.String())
}
