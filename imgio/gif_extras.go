package imgio

import (
	"fmt"
	"slices"
	"strings"
)

// A gifExtra holds the number of frames that came before an extension, in four bytes,
// and then the extension as the file had it. XMP needs that: its text is not cut into
// sub-blocks, and only happens to read as some. Plain text brings its graphic control.
const gifExtraHeadSize = 4

// gifBlocks returns the blocks in a gifExtra, and how many frames come before them.
func (c Chunk) gifBlocks() (blocks []byte, framesBefore uint32, ok bool) {
	const shortestExtension = 3
	if c.Type != gifExtra || len(c.Data) < gifExtraHeadSize+shortestExtension {
		return nil, 0, false
	}
	return c.Data[gifExtraHeadSize:], be.Uint32(c.Data), true
}

// gifApplications names the application extensions that people know by another name.
var gifApplications = map[string]string{
	"XMP DataXMP": "the GIF's XMP",
	"ICCRGBG1012": "the GIF's colour profile",
	"MGKIPTC0000": "the GIF's IPTC",
}

func gifExtensionName(blocks []byte) string {
	const nameOffset, nameSize = 3, 11 // of an application (section 26)
	label := blocks[1]
	switch {
	case label == gifPlainTextLabel || label == gifControlLabel:
		return "the GIF's plain text"
	case label != gifApplicationLabel || len(blocks) < nameOffset+nameSize:
		return memberName(gifExtensionFamily, fmt.Sprintf("0x%02x", label))
	}
	application := string(blocks[nameOffset:][:nameSize])
	if name, known := gifApplications[application]; known {
		return name
	}
	return memberName(gifExtensionFamily, strings.TrimSpace(application))
}

// addExtra keeps an extension, given all its bytes.
func (g *gifReader) addExtra(extension []byte) {
	if g.cut { // the reader warns of that
		return
	}
	if matches(extension, "\x21\xff\x0bC2PA_GIF") {
		g.meta.addLost(credentialsName("C2PA_GIF"))
		return
	}
	var control []byte
	if extension[1] == gifPlainTextLabel { // it is drawn as a frame is (section 25)
		if g.control != nil {
			control = g.controlBytes
			g.control = nil
		}
		if !g.hasPlainText {
			g.meta.add(gifTextTable, g.globalTable)
			g.hasPlainText = true
		}
	}
	g.meta.add(gifExtra, slices.Concat(uint32s(uint32(len(g.frames))), control, extension))
}

// gifExtras returns the blocks to write before each of so many frames, and after the last.
func gifExtras(meta Metadata, frames int) [][]byte {
	places := make([][]byte, frames+1)
	for _, c := range meta {
		if blocks, framesBefore, ok := c.gifBlocks(); ok {
			i := min(int64(framesBefore), int64(frames))
			places[i] = append(places[i], blocks...)
		}
	}
	return places
}
