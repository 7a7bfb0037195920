package imgio

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"
)

// MaxMetadata is the most metadata that a file may hold, in bytes.
const MaxMetadata = 64 << 20

// A Chunk is a piece of metadata as PNG stores it: "iCCP" for a colour profile,
// "eXIf" for EXIF, "pHYs" for resolution, "tEXt" for text, and so on. Decode
// translates the other formats' metadata into chunks, and Encode back.
type Chunk struct {
	Type string
	Data []byte
}

// Metadata is a list of chunks.
type Metadata []Chunk

const (
	xmpKeyword     = "XML:com.adobe.xmp"
	commentKeyword = "Comment" // the one text that formats other than PNG can hold
)

// WithoutLayout returns a copy without the chunks that only make sense beside the
// [Layout] that they were written for: a background colour, a histogram,
// significant bits, a suggested palette, and a PGM's or PPM's largest value.
// The chunks that remain share their data with m.
func (m Metadata) WithoutLayout() Metadata {
	return m.without("bKGD", "hIST", "sBIT", "PLTE", maxvalChunk)
}

// size returns the bytes of data in all the chunks.
func (m Metadata) size() int {
	size := 0
	for _, c := range m {
		size += len(c.Data)
	}
	return size
}

// TextChunk returns a chunk that holds text under a keyword. JPEG, TIFF, GIF
// and PGM/PPM files have room only for the keyword "Comment".
func TextChunk(keyword, text string) Chunk {
	beyondASCII := strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
	if keyword == xmpKeyword || beyondASCII && utf8.ValidString(text) {
		return Chunk{"iTXt", []byte(keyword + "\x00\x00\x00\x00\x00" + text)}
	}
	return Chunk{"tEXt", []byte(keyword + "\x00" + text)}
}

// Text returns the keyword and text of any of PNG's three kinds of text chunk.
// For another chunk, or a damaged one, the keyword is empty.
func (c Chunk) Text() (keyword, text string) {
	name, rest, ok := bytes.Cut(c.Data, []byte{0})
	switch {
	case c.Type == "tEXt":
	case c.Type == "zTXt" && len(rest) > 0:
		rest, ok = inflate(rest[1:])
	case c.Type == "iTXt" && len(rest) > 2:
		compressed, fields := rest[0] != 0, bytes.SplitN(rest[2:], []byte{0}, 3)
		if rest, ok = fields[len(fields)-1], len(fields) == 3; ok && compressed {
			rest, ok = inflate(rest)
		}
	default:
		ok = false
	}
	if !ok {
		return "", ""
	}
	return string(name), string(rest)
}

// hasKeyword tells a text chunk by its keyword, without inflating it.
func (c Chunk) hasKeyword(keyword string) bool {
	return strings.HasSuffix(c.Type, "Xt") && bytes.HasPrefix(c.Data, []byte(keyword+"\x00"))
}

func (m Metadata) texts(keyword string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range m {
			if !c.hasKeyword(keyword) {
				continue
			}
			if _, text := c.Text(); text != "" && !yield(text) {
				return
			}
		}
	}
}

func (m Metadata) text(keyword string) string {
	return strings.Join(slices.Collect(m.texts(keyword)), "\n")
}

func (m Metadata) find(chunkType string) []byte {
	if i := slices.IndexFunc(m, func(c Chunk) bool { return c.Type == chunkType }); i >= 0 {
		return m[i].Data
	}
	return nil
}

func (m Metadata) without(chunkTypes ...string) Metadata {
	return slices.DeleteFunc(slices.Clone(m), func(c Chunk) bool { return slices.Contains(chunkTypes, c.Type) })
}

func (m *Metadata) add(chunkType string, data []byte) {
	if len(data) > 0 {
		*m = append(*m, Chunk{chunkType, bytes.Clone(data)})
	}
}

func (m *Metadata) addText(keyword string, text []byte) {
	if text = bytes.ReplaceAll(text, []byte{0}, nil); len(text) > 0 {
		*m = append(*m, TextChunk(keyword, string(text)))
	}
}

func (m *Metadata) addProfile(icc []byte) {
	if len(icc) > 0 {
		m.add("iCCP", append([]byte("ICC profile\x00\x00"), deflate(icc)...))
	}
}

func (m Metadata) profile() []byte {
	_, rest, _ := bytes.Cut(m.find("iCCP"), []byte{0})
	icc, _ := inflate(rest[min(1, len(rest)):])
	return icc
}

const inchesPerMetre = 1 / 0.0254

// addResolution takes pixels to the metre.
func (m *Metadata) addResolution(x, y float64) {
	if x >= 1 && y >= 1 && x < math.MaxInt32 && y < math.MaxInt32 {
		m.add("pHYs", append(uint32s(uint32(math.Round(x)), uint32(math.Round(y))), 1))
	}
}

// resolution returns pixels to the metre, or zeros.
func (m Metadata) resolution() (x, y uint32) {
	if data := m.find("pHYs"); len(data) == 9 && data[8] == 1 {
		return be.Uint32(data), be.Uint32(data[4:])
	}
	return 0, 0
}

// A metadataKind names a chunk for a person, who is told when it is left out.
type metadataKind string

const (
	kindMinor       metadataKind = "" // not worth a note
	kindProfile     metadataKind = "colour profile"
	kindColourSpace metadataKind = "colour space"
	kindGamma       metadataKind = "gamma"
	kindResolution  metadataKind = "resolution"
	kindEXIF        metadataKind = "EXIF"
	kindXMP         metadataKind = "XMP"
	kindComment     metadataKind = "comment"
	kindText        metadataKind = "text"
	kindSegment     metadataKind = "IPTC or extended XMP"
)

var chunkKinds = map[string]metadataKind{
	"iCCP":       kindProfile,
	"cHRM":       kindColourSpace,
	"cICP":       kindColourSpace,
	"gAMA":       kindGamma,
	"pHYs":       kindResolution,
	"eXIf":       kindEXIF,
	"tEXt":       kindText,
	"zTXt":       kindText,
	"iTXt":       kindText,
	segmentChunk: kindSegment,
}

func (c Chunk) kind() metadataKind {
	switch {
	case c.hasKeyword(xmpKeyword):
		return kindXMP
	case c.hasKeyword(commentKeyword):
		return kindComment
	}
	return chunkKinds[c.Type]
}

var be, le = binary.BigEndian, binary.LittleEndian

func uint32s(values ...uint32) (dst []byte) {
	for _, v := range values {
		dst = be.AppendUint32(dst, v)
	}
	return dst
}

func inflate(data []byte) ([]byte, bool) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	out, err := io.ReadAll(io.LimitReader(r, MaxMetadata+1))
	if err != nil || len(out) > MaxMetadata {
		return nil, false
	}
	return out, true
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // a Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}
