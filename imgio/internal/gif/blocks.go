package gif

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

var le = binary.LittleEndian

const (
	screenSize     = 13  // the header and the logical screen descriptor (sections 17 and 18)
	descriptorSize = 9   // an image descriptor, after its separator (section 20)
	controlSize    = 4   // the data of a graphic control extension (section 23)
	maxSubBlock    = 255 // bytes (section 15)

	// One of these begins each block.
	imageSeparator      = 0x2c
	extensionIntroducer = 0x21
	trailer             = 0x3b

	// One of these follows extensionIntroducer (sections 23 to 26).
	plainTextLabel   = 0x01
	controlLabel     = 0xf9
	commentLabel     = 0xfe
	applicationLabel = 0xff

	// These are in the flags of the descriptors.
	hasTableBit   = 0x80
	interlacedBit = 0x40
	tableBitsMask = 0x07

	// These are in the flags of a graphic control extension, which hold a method of disposal.
	transparentBit = 0x01
	methodShift    = 2
	methodMask     = 0x07

	methodKeep         = 1
	methodBackground   = 2
	methodPrevious     = 3
	methodAlsoPrevious = 4 // some writers set the wrong bit, and browsers allow for it
)

// A graphicControl is what a graphic control extension says of the next frame (section 23).
type graphicControl struct {
	delay          uint16 // in hundredths of a second
	dispose        codec.Disposal
	hasTransparent bool
	transparent    byte   // an index into the colour table
	extension      []byte // all this, as the file has it
}

// A storedFrame is a frame whose pixels have not been read.
type storedFrame struct {
	graphicControl
	bounds     image.Rectangle // it may be empty, or reach past the screen
	interlaced bool
	table      []byte // red, green and blue for each colour; nil if the file has none
	codeSize   int    // LZW's (section 22)
	compressed []byte
}

// A reader first walks over a file's blocks, and then decompresses each frame.
type reader struct {
	*codec.Decoder
	unread []byte
	cut    bool // a block reaches past the end of the file

	screen       image.Rectangle
	globalTable  []byte
	background   byte            // an index into that
	control      *graphicControl // for the frame that comes next, or nil
	frames       []storedFrame
	plays        int
	meta         raster.Metadata
	flaws        codec.Flaws
	hasPlainText bool
}

// take returns the next n bytes, or as many as the file has.
func (g *reader) take(n int) []byte {
	if n > len(g.unread) {
		g.cut = true
		n = len(g.unread)
	}
	taken := g.unread[:n]
	g.unread = g.unread[n:]
	return taken
}

// takeByte returns the next byte, or 0 at the end of the file.
func (g *reader) takeByte() byte {
	taken := g.take(1)
	if g.cut {
		return 0
	}
	return taken[0]
}

// takeTable takes the colour table that a descriptor's flags announce, or returns nil.
func (g *reader) takeTable(flags byte) []byte {
	if flags&hasTableBit == 0 {
		return nil
	}
	entries := 2 << (flags & tableBitsMask)
	return g.take(3 * entries)
}

// takeSubBlocks takes a series of sub-blocks, and joins their data.
func (g *reader) takeSubBlocks() []byte {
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
func (g *reader) readBlocks() error {
	screen := g.take(screenSize)
	if g.cut {
		return fault.ErrTruncated
	}
	g.screen = image.Rect(0, 0, int(le.Uint16(screen[6:8])), int(le.Uint16(screen[8:10])))
	g.globalTable = g.takeTable(screen[10])
	g.background = screen[11]
	g.plays = 1
	const squarePixels = 49 // an aspect ratio of (49 + 15) / 64
	if ratio := screen[12]; ratio != 0 && ratio != squarePixels {
		g.meta.AddLost("the GIF's pixel aspect ratio")
	}

	for len(g.unread) > 0 {
		var err error
		switch g.unread[0] {
		case trailer:
			g.takeByte()
			return nil
		case extensionIntroducer:
			g.readExtension()
		case imageSeparator:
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
	g.flaws.Add(codec.FlawCutShort)
	return nil
}

func (g *reader) readExtension() {
	start := g.unread
	g.takeByte() // the introducer
	label := g.takeByte()
	data := g.takeSubBlocks()
	extension := start[:len(start)-len(g.unread)]
	switch {
	case label == controlLabel:
		g.control = parseControl(data)
		g.control.extension = extension
	case label == commentLabel:
		g.CheckText(data)
		g.meta.AddText(meta.CommentKeyword, data)
	case label == applicationLabel && g.parseLoop(data):
	default:
		g.addExtra(extension)
	}
}

func parseControl(data []byte) *graphicControl {
	if len(data) < controlSize {
		return &graphicControl{}
	}
	flags := data[0]
	c := &graphicControl{
		delay:          le.Uint16(data[1:3]),
		hasTransparent: flags&transparentBit != 0,
		transparent:    data[3],
	}
	switch flags >> methodShift & methodMask {
	case methodBackground:
		c.dispose = codec.DisposeBackground
	case methodPrevious, methodAlsoPrevious:
		c.dispose = codec.DisposePrevious
	}
	return c
}

// parseLoop reads the application extension that makes an animation repeat. It
// holds a name, a 1, and the number of repeats, which is 0 for ever.
func (g *reader) parseLoop(data []byte) (isLoop bool) {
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

func (g *reader) readFrame() error {
	if len(g.frames) == codec.MaxFrames {
		return codec.ErrFrameCount
	}
	g.takeByte() // the separator
	descriptor := g.take(descriptorSize)
	if g.cut {
		return fault.ErrTruncated
	}
	flags := descriptor[8]
	f := storedFrame{bounds: frameBounds(descriptor), interlaced: flags&interlacedBit != 0}
	f.table = g.takeTable(flags)
	if f.table == nil {
		f.table = g.globalTable
	}
	f.codeSize = int(g.takeByte())
	f.compressed = g.takeSubBlocks()
	if g.control != nil {
		f.graphicControl = *g.control
		g.control = nil
	}
	g.frames = append(g.frames, f)
	return nil
}

func frameBounds(descriptor []byte) image.Rectangle {
	left := int(le.Uint16(descriptor[0:2]))
	top := int(le.Uint16(descriptor[2:4]))
	width := int(le.Uint16(descriptor[4:6]))
	height := int(le.Uint16(descriptor[6:8]))
	return image.Rect(left, top, left+width, top+height)
}

// skipJunk passes over bytes that begin no block.
func (g *reader) skipJunk() error {
	for len(g.unread) > 0 && !g.atLikelyBlock() {
		g.takeByte()
	}
	atFrame := len(g.unread) > 0 && g.unread[0] == imageSeparator
	if g.control != nil && !atFrame { // the junk is what is left of the frame that was announced
		return codec.Malformed("frame %d cannot be found", len(g.frames)+1)
	}
	g.flaws.Add("left out stray bytes between the GIF's blocks")
	return nil
}

// atLikelyBlock reports whether a block begins here. Junk may hold any byte, so it
// looks at more than the first.
func (g *reader) atLikelyBlock() bool {
	const (
		control     = "\x21\xf9\x04"
		comment     = "\x21\xfe"
		application = "\x21\xff\x0b"
	)
	rest := g.unread
	switch rest[0] {
	case trailer:
		return len(rest) == 1
	case imageSeparator:
		if len(rest) <= descriptorSize {
			return false
		}
		bounds := frameBounds(rest[1:])
		return !bounds.Empty() && bounds.In(g.screen)
	}
	return raw.Matches(rest, control) || raw.Matches(rest, comment) || raw.Matches(rest, application)
}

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
			control = g.control.extension
			g.control = nil
		}
		if !g.hasPlainText {
			g.meta.Add(meta.GIFTextTable, g.globalTable)
			g.hasPlainText = true
		}
	}
	g.meta.Add(meta.GIFExtra, slices.Concat(raw.Uint32s(uint32(len(g.frames))), control, extension))
}
