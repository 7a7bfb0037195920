package imgio

import (
	"bytes"
	"encoding/binary"
	"slices"

	"example.com/scramble/imgio/internal/raw"
)

// PictureKind tells a picture by the signature in head, which should have [HeadSize] bytes,
// whether or not [Decode] reads its format. The rest of the file is not checked. The name is
// as people write it, and the extension is the usual one, without its dot. A raw file that
// is a TIFF, such as a DNG, is called a TIFF.
//
// isPicture is false for a document, an archive, a video, and any file that is not known.
func PictureKind(head []byte) (name, extension string, isPicture bool) {
	c, found := rowFor(head)
	if !found || c.refusal != nil {
		return "", "", false
	}
	if c.extension != "" {
		return c.name, c.extension, true
	}
	return c.name, c.extensions[0], true
}

// rowFor returns the first row that recognises a file with these first bytes.
func rowFor(head []byte) (c formatRow, found bool) {
	i := slices.IndexFunc(table, func(c formatRow) bool { return c.recognises(head) })
	if i < 0 {
		return formatRow{}, false
	}
	return table[i], true
}

func (c formatRow) recognises(head []byte) bool {
	for _, signature := range c.signatures {
		if raw.Matches(head, signature) {
			return true
		}
	}
	return c.recognise != nil && c.recognise(head)
}

// isBMP also asks for the zeros in the info header's size, since a text may begin with "BM".
func isBMP(head []byte) bool {
	const signature = "BM????????????" + "??\x00\x00"
	isCutShort := len(head) < len(signature) && bytes.IndexByte(head, 0) >= 0
	return raw.Matches(head, signature) || isCutShort && raw.Matches(head, "BM")
}

// isAVIF looks for AVIF's brands in the file type box. That has a size, a name, the main
// brand, a version and the other brands, in four bytes each.
func isAVIF(head []byte) bool {
	if !raw.Matches(head, "????ftyp") {
		return false
	}
	size := min(binary.BigEndian.Uint32(head), uint32(len(head)))
	for brand := range slices.Chunk(head[:size], 4) {
		if string(brand) == "avif" || string(brand) == "avis" {
			return true
		}
	}
	return false
}

// isICO looks as far as the first picture's planes, which are 0 or 1, since the first
// four bytes may also be the size of a video's first box.
func isICO(head []byte) bool {
	const (
		header = "\x00\x00\x01\x00" + "?\x00" // its type, and a count of under 256 pictures
		entry  = "????" + "?\x00"             // width, height, colours, a spare byte, and planes
	)
	return raw.Matches(head, header+entry) && head[4] > 0
}

// isPAM asks for a line of the header too, since a text may begin with the line "P7".
func isPAM(head []byte) bool {
	rest, found := bytes.CutPrefix(head, []byte("P7\n"))
	begins := func(word string) bool { return raw.Matches(rest, word) }
	return found && slices.ContainsFunc([]string{"#", "WIDTH", "HEIGHT", "DEPTH", "MAXVAL", "TUPLTYPE"}, begins)
}
