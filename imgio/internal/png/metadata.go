package png

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// suitMetadata returns metadata as the chunks that a PNG in layout l should have.
func suitMetadata(e *codec.Encoder, metadata raster.Metadata, l raster.Layout) raster.Metadata {
	metadata = resourcesAsText(codec.JoinXMP(e.SuitProfile(metadata, l)))
	if metadata.Find("iCCP") != nil { // the two may not stand together (section 11.3.2.5)
		metadata = metadata.Without("sRGB")
	}

	var out raster.Metadata
	for _, c := range metadata {
		switch {
		case c.Type == meta.SegmentChunk:
			e.LeaveOut(string(codec.KindOf(c)), c)
		case c.Type == "iCCP":
			out = append(out, suitProfileChunk(c))
		case raster.IsTextChunk(c.Type):
			out = append(out, withLegalText(withLegalKeyword(c)))
		default:
			out = append(out, c)
		}
	}
	return out
}

// withLegalKeyword gives a text chunk a keyword of 1 to 79 printable Latin-1
// characters, with spaces only singly and between words (section 11.3.3.1).
func withLegalKeyword(c raster.Chunk) raster.Chunk {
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
		legal = []byte(meta.CommentKeyword)
	}
	if !bytes.Equal(legal, keyword) {
		c.Data = slices.Concat(legal, []byte{0}, rest)
	}
	return c
}

// withLegalText moves a text that has control characters, such as a comment with
// carriage returns, from tEXt to iTXt. In tEXt pngcheck takes them for an error.
func withLegalText(c raster.Chunk) raster.Chunk {
	isControl := func(b byte) bool { return b != '\n' && unicode.IsControl(rune(b)) }
	keyword, text, _ := bytes.Cut(c.Data, []byte{0})
	if c.Type != "tEXt" || !slices.ContainsFunc(text, isControl) {
		return c
	}
	if utf8.Valid(text) {
		return raster.UTF8TextChunk(string(keyword), string(text))
	}
	var fromLatin1 strings.Builder
	for _, b := range text {
		fromLatin1.WriteRune(rune(b))
	}
	return raster.UTF8TextChunk(string(keyword), fromLatin1.String())
}

// addRawResources adds the text that rawResources reads, unless data is empty.
func addRawResources(m *raster.Metadata, keyword string, data []byte) {
	const bytesPerLine = 36
	if len(data) == 0 {
		return
	}
	name := keyword[strings.LastIndex(keyword, " ")+1:]
	text := fmt.Appendf(nil, "\n%s\n%8d\n", name, len(data))
	for line := range slices.Chunk(data, bytesPerLine) {
		text = append(hex.AppendEncode(text, line), '\n')
	}
	m.Add("zTXt", slices.Concat([]byte(keyword), []byte{0, compressionDeflate}, meta.Deflate(text)))
}

// resourcesAsText moves resources that came from another format into PNG's text.
// ImageMagick prefers the block, and Exiv2 reads only IPTC, so both are written.
func resourcesAsText(m raster.Metadata) raster.Metadata {
	fromOtherFormat := func(c raster.Chunk) bool {
		_, found := codec.SegmentAfter(c, meta.MarkerIPTC, meta.PhotoshopPrefix)
		return found
	}
	if !slices.ContainsFunc(m, fromOtherFormat) {
		return m
	}
	block, out := codec.CutResources(m)
	iptc, others := meta.CutResource(block, meta.ResourceIPTC)
	if len(others) > 0 {
		addRawResources(&out, meta.ResourcesKeyword, block)
	}
	addRawResources(&out, meta.IPTCKeyword, iptc)
	return out
}

// layoutForProfile returns m's layout, or for an animation the colour type that its
// profile describes, if no pixel changes by it. Composing the frames chose a type by
// their colours alone.
func layoutForProfile(m *raster.Image) raster.Layout {
	if len(m.Frames) == 1 {
		return m.Layout
	}
	other := raster.Direct(!m.Color.HasColor(), m.Transparent(), max(m.Depth, 8))
	if meta.ProfileSuits(m.Meta.Profile(), other.Color.HasColor()) && m.Fits(other) {
		return other
	}
	return m.Layout
}

// oldSRGBSums holds the CRC-32 of the sRGB profile of 1998, which many cameras
// embed, with each of its two rendering intents. Its white point is wrong, so
// libpng warns of a "known incorrect sRGB profile".
var oldSRGBSums = []uint32{0x182ea552, 0xf29e526d}

// suitProfileChunk returns the chunk for a profile that SuitProfile has passed. A
// PNG's own stays as it came.
func suitProfileChunk(c raster.Chunk) raster.Chunk {
	if !raw.Matches(c.Data, meta.ProfileHead) {
		return c
	}
	icc := raster.Metadata{c}.Profile()
	length := be.Uint32(icc)
	if length >= meta.ICCLeastSize && int(length) < len(icc) { // a JPEG may pad its last part
		icc = icc[:length]
		c.Data = append([]byte(meta.ProfileHead), meta.Deflate(icc)...)
	}
	if slices.Contains(oldSRGBSums, crc32.ChecksumIEEE(icc)) {
		intent := be.Uint32(icc[meta.ICCIntentOffset:])
		return raster.Chunk{Type: "sRGB", Data: []byte{byte(intent)}}
	}
	return c
}
