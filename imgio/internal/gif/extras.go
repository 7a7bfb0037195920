package gif

import (
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// addExtra keeps an extension, given all its bytes.
func (g *reader) addExtra(extension []byte) {
	if g.cut { // the reader warns of that
		return
	}
	if raw.Matches(extension, "\x21\xff\x0bC2PA_GIF") {
		g.meta.AddLost(meta.CredentialsName("C2PA_GIF"))
		return
	}
	var control []byte
	if extension[1] == plainTextLabel { // it is drawn as a frame is (section 25)
		if g.control != nil {
			control = g.controlBytes
			g.control = nil
		}
		if !g.hasPlainText {
			g.meta.Add(meta.GIFTextTable, g.globalTable)
			g.hasPlainText = true
		}
	}
	g.meta.Add(meta.GIFExtra, slices.Concat(raw.Uint32s(uint32(len(g.frames))), control, extension))
}

// extraBlocks returns the blocks to write before each of so many frames, and after the last.
func extraBlocks(metadata raster.Metadata, frames int) [][]byte {
	places := make([][]byte, frames+1)
	for _, c := range metadata {
		if blocks, framesBefore, ok := c.GIFBlocks(); ok {
			i := min(int64(framesBefore), int64(frames))
			places[i] = append(places[i], blocks...)
		}
	}
	return places
}
