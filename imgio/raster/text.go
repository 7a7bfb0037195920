package raster

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/scramble/imgio/internal/meta"
)

// PNG has three chunks for text (section 11.3.3). Each begins with a keyword
// and a zero. What follows is:
//
//	tEXt  the text, in Latin-1
//	zTXt  the compression method, and the same compressed
//	iTXt  a compression flag, the method, a language and a translated keyword
//	      that each end in a zero, and the text in UTF-8

// TextChunk returns a chunk that holds text under a keyword. JPEG, TIFF, GIF
// and PGM/PPM files have room only for the keyword "Comment".
func TextChunk(keyword, text string) Chunk {
	beyondASCII := strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
	needsUTF8 := beyondASCII && utf8.ValidString(text)
	if keyword == meta.XMPKeyword || needsUTF8 {
		return UTF8TextChunk(keyword, text)
	}
	return Chunk{Type: "tEXt", Data: []byte(keyword + "\x00" + text)}
}

// UTF8TextChunk returns an iTXt chunk, whatever the text.
func UTF8TextChunk(keyword, text string) Chunk {
	const emptyFields = "\x00\x00\x00\x00" // not compressed, and in no named language
	return Chunk{Type: "iTXt", Data: []byte(keyword + "\x00" + emptyFields + text)}
}

// Text returns the keyword and text of any of PNG's three kinds of text chunk.
// For another chunk, or a damaged one, the keyword is empty.
func (c Chunk) Text() (keyword, text string) {
	name, rest, found := bytes.Cut(c.Data, []byte{0})
	if !found {
		return "", ""
	}
	body, ok := textAfterKeyword(c.Type, rest)
	if !ok {
		return "", ""
	}
	return string(name), string(body)
}

func textAfterKeyword(chunkType string, rest []byte) (text []byte, ok bool) {
	switch {
	case chunkType == "tEXt":
		return rest, true
	case chunkType == "zTXt" && len(rest) > 0:
		return meta.Inflate(rest[1:])
	case chunkType == "iTXt" && len(rest) > 2:
		compressed := rest[0] != 0
		_, afterLanguage, _ := bytes.Cut(rest[2:], []byte{0})
		_, text, ok = bytes.Cut(afterLanguage, []byte{0})
		if ok && compressed {
			return meta.Inflate(text)
		}
		return text, ok
	}
	return nil, false
}

// HasKeyword tells a text chunk by its keyword, without inflating it.
func (c Chunk) HasKeyword(keyword string) bool {
	return IsTextChunk(c.Type) && bytes.HasPrefix(c.Data, []byte(keyword+"\x00"))
}

// IsTextChunk reports whether a type is one of the three for text.
func IsTextChunk(chunkType string) bool { return strings.HasSuffix(chunkType, "Xt") }

// Texts yields each text under a keyword that is not empty.
func (m Metadata) Texts(keyword string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range m {
			if !c.HasKeyword(keyword) {
				continue
			}
			_, text := c.Text()
			if text != "" && !yield(text) {
				return
			}
		}
	}
}

// Text returns all the texts under a keyword, each on a line.
func (m Metadata) Text(keyword string) string {
	return strings.Join(slices.Collect(m.Texts(keyword)), "\n")
}

// AddText adds another format's text, without the zeros that PNG forbids in it.
func (m *Metadata) AddText(keyword string, text []byte) {
	text = bytes.ReplaceAll(text, []byte{0}, nil)
	if len(text) > 0 {
		*m = append(*m, TextChunk(keyword, string(text)))
	}
}
