package imgio

import (
	"bytes"
	"image"

	"example.com/scramble/internal/fault"
)

// The sections cited for GIF are those of its specification, version 89a.
const (
	gifScreenSize     = 13  // the header and the logical screen descriptor (sections 17 and 18)
	gifDescriptorSize = 9   // an image descriptor, after its separator (section 20)
	gifControlSize    = 4   // the data of a graphic control extension (section 23)
	gifMaxSubBlock    = 255 // bytes (section 15)

	// One of these begins each block.
	gifImageSeparator = 0x2c
	gifExtension      = 0x21
	gifTrailer        = 0x3b

	// One of these follows gifExtension (sections 23 to 26).
	gifPlainTextLabel   = 0x01
	gifControlLabel     = 0xf9
	gifCommentLabel     = 0xfe
	gifApplicationLabel = 0xff

	// These are in the flags of the descriptors.
	gifHasTable      = 0x80
	gifInterlaced    = 0x40
	gifTableBitsMask = 0x07

	// These are in the flags of a graphic control extension, which hold a method of disposal.
	gifTransparentBit = 0x01
	gifMethodShift    = 2
	gifMethodMask     = 0x07

	gifKeep         = 1
	gifToBackground = 2
	gifToPrevious   = 3
	gifAlsoPrevious = 4 // some writers set the wrong bit, and browsers allow for it
)

// A gifControl is what a graphic control extension says of the next frame (section 23).
type gifControl struct {
	delay          uint16 // in hundredths of a second
	dispose        disposal
	hasTransparent bool
	transparent    byte // an index into the colour table
}

// A gifFrame is a frame whose pixels have not been read.
type gifFrame struct {
	gifControl
	bounds     image.Rectangle // it may be empty, or reach past the screen
	interlaced bool
	table      []byte // red, green and blue for each colour; nil if the file has none
	codeSize   int    // LZW's (section 22)
	compressed []byte
}

// A gifReader first walks over a file's blocks, and then decompresses each frame.
// image/gif is not used, because it refuses many files that every browser shows.
type gifReader struct {
	unread []byte
	cut    bool // a block reaches past the end of the file

	screen      image.Rectangle
	globalTable []byte
	control     *gifControl // for the frame that comes next, or nil
	frames      []gifFrame
	plays       int
	meta        Metadata
	flaws       flaws

	controlBytes []byte // control, as the file has it
	hasPlainText bool
}

// take returns the next n bytes, or as many as the file has.
func (g *gifReader) take(n int) []byte {
	if n > len(g.unread) {
		g.cut = true
		n = len(g.unread)
	}
	taken := g.unread[:n]
	g.unread = g.unread[n:]
	return taken
}

// takeByte returns the next byte, or 0 at the end of the file.
func (g *gifReader) takeByte() byte {
	taken := g.take(1)
	if g.cut {
		return 0
	}
	return taken[0]
}

// takeTable takes the colour table that a descriptor's flags announce, or returns nil.
func (g *gifReader) takeTable(flags byte) []byte {
	if flags&gifHasTable == 0 {
		return nil
	}
	entries := 2 << (flags & gifTableBitsMask)
	return g.take(3 * entries)
}

// takeSubBlocks takes a series of sub-blocks, and joins their data.
func (g *gifReader) takeSubBlocks() []byte {
	var joined []byte
	for {
		size := int(g.takeByte())
		if size == 0 {
			return joined
		}
		joined = append(joined, g.take(size)...)
	}
}

// readBlocks reads everything but the pixels, which stay compressed. It leaves unread
// what follows the trailer.
func (g *gifReader) readBlocks() error {
	screen := g.take(gifScreenSize)
	if g.cut {
		return fault.ErrTruncated
	}
	g.screen = image.Rect(0, 0, int(le.Uint16(screen[6:8])), int(le.Uint16(screen[8:10])))
	g.globalTable = g.takeTable(screen[10])
	g.plays = 1
	const squarePixels = 49 // an aspect ratio of (49 + 15) / 64
	if ratio := screen[12]; ratio != 0 && ratio != squarePixels {
		g.meta.addLost("the GIF's pixel aspect ratio")
	}

	for len(g.unread) > 0 {
		var err error
		switch g.unread[0] {
		case gifTrailer:
			g.takeByte()
			return nil
		case gifExtension:
			g.readExtension()
		case gifImageSeparator:
			err = g.readFrame()
		default:
			err = g.skipJunk()
		}
		if err != nil {
			return err
		}
	}
	if len(g.frames) == 0 || g.control != nil { // a frame is still to come
		return fault.ErrTruncated
	}
	g.flaws.add(flawCutShort)
	return nil
}

func (g *gifReader) readExtension() {
	start := g.unread
	g.takeByte() // the introducer
	label := g.takeByte()
	data := g.takeSubBlocks()
	extension := start[:len(start)-len(g.unread)]
	switch {
	case label == gifControlLabel:
		g.control = parseGIFControl(data)
		g.controlBytes = extension
	case label == gifCommentLabel:
		g.meta.addText(commentKeyword, data)
	case label == gifApplicationLabel && g.parseLoop(data):
	default:
		g.addExtra(extension)
	}
}

func parseGIFControl(data []byte) *gifControl {
	if len(data) < gifControlSize {
		return &gifControl{}
	}
	flags := data[0]
	c := &gifControl{
		delay:          le.Uint16(data[1:3]),
		hasTransparent: flags&gifTransparentBit != 0,
		transparent:    data[3],
	}
	switch flags >> gifMethodShift & gifMethodMask {
	case gifToBackground:
		c.dispose = disposeBackground
	case gifToPrevious, gifAlsoPrevious:
		c.dispose = disposePrevious
	}
	return c
}

// parseLoop reads the application extension that makes an animation repeat. It
// holds a name, a 1, and the number of repeats, which is 0 for ever.
func (g *gifReader) parseLoop(data []byte) (isLoop bool) {
	for _, name := range []string{"NETSCAPE2.0\x01", "ANIMEXTS1.0\x01"} {
		count, found := bytes.CutPrefix(data, []byte(name))
		if !found || len(count) < 2 {
			continue
		}
		g.plays = 0
		if repeats := int(le.Uint16(count)); repeats > 0 {
			g.plays = repeats + 1
		}
		return true
	}
	return false
}

func (g *gifReader) readFrame() error {
	if len(g.frames) == maxFrames {
		return errFrameCount
	}
	g.takeByte() // the separator
	descriptor := g.take(gifDescriptorSize)
	if g.cut {
		return fault.ErrTruncated
	}
	flags := descriptor[8]
	f := gifFrame{bounds: gifFrameBounds(descriptor), interlaced: flags&gifInterlaced != 0}
	f.table = g.takeTable(flags)
	if f.table == nil {
		f.table = g.globalTable
	}
	f.codeSize = int(g.takeByte())
	f.compressed = g.takeSubBlocks()
	if g.control != nil {
		f.gifControl = *g.control
		g.control = nil
	}
	g.frames = append(g.frames, f)
	return nil
}

func gifFrameBounds(descriptor []byte) image.Rectangle {
	left := int(le.Uint16(descriptor[0:2]))
	top := int(le.Uint16(descriptor[2:4]))
	width := int(le.Uint16(descriptor[4:6]))
	height := int(le.Uint16(descriptor[6:8]))
	return image.Rect(left, top, left+width, top+height)
}

// skipJunk passes over bytes that begin no block.
func (g *gifReader) skipJunk() error {
	for len(g.unread) > 0 && !g.atLikelyBlock() {
		g.takeByte()
	}
	atFrame := len(g.unread) > 0 && g.unread[0] == gifImageSeparator
	if g.control != nil && !atFrame { // the junk is what is left of the frame that was announced
		return malformed("frame %d cannot be found", len(g.frames)+1)
	}
	g.flaws.add("left out stray bytes between the GIF's blocks")
	return nil
}

// atLikelyBlock reports whether a block begins here. Junk may hold any byte, so it
// looks at more than the first.
func (g *gifReader) atLikelyBlock() bool {
	const (
		control     = "\x21\xf9\x04"
		comment     = "\x21\xfe"
		application = "\x21\xff\x0b"
	)
	rest := g.unread
	switch rest[0] {
	case gifTrailer:
		return len(rest) == 1
	case gifImageSeparator:
		if len(rest) <= gifDescriptorSize {
			return false
		}
		bounds := gifFrameBounds(rest[1:])
		return !bounds.Empty() && bounds.In(g.screen)
	}
	return matches(rest, control) || matches(rest, comment) || matches(rest, application)
}
