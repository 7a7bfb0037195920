package imgio

import (
	"bytes"
	"image"
	"math"
	"slices"

	"example.com/scramble/internal/fault"
)

// A WebP file is one RIFF chunk, whose body is "WEBP" and further chunks. A chunk
// is a name, the size of its body, and the body padded to an even size (RFC 9649,
// sections 2.3 and 2.4).
const (
	riffNameSize = 4
	riffHeadSize = riffNameSize + 4
	webpHeadSize = riffHeadSize + 4
)

// These are the sizes of the chunks of the extended format, and their flags (section 2.7).
const (
	vp8xSize     = 10
	animSize     = 6
	anmfHeadSize = 16 // before the frame's own chunks

	vp8xHasAlpha = 0x10
	anmfDispose  = 0x01
	anmfNoBlend  = 0x02
)

var (
	webpPixelChunks = []string{"VP8 ", "VP8L", "ALPH", "ANMF"}
	webpOtherChunks = []string{"VP8X", "ANIM", "ICCP", "EXIF", "XMP "}
)

// A webpChunk is a chunk of a RIFF file.
type webpChunk struct {
	name string
	body []byte
}

// cutWebPChunk splits the first chunk from data, which holds at least its head. If
// the body is not all there, it returns only the name.
func cutWebPChunk(data []byte) (c webpChunk, rest []byte, whole bool) {
	c.name = string(data[:riffNameSize])
	size := int64(le.Uint32(data[riffNameSize:]))
	rest = data[riffHeadSize:]
	if size > int64(len(rest)) {
		return c, nil, false
	}
	c.body = rest[:size]
	padded := min(size+size%2, int64(len(rest)))
	return c, rest[padded:], true
}

func appendWebPChunk(dst []byte, c webpChunk) []byte {
	dst = append(dst, c.name...)
	dst = le.AppendUint32(dst, uint32(len(c.body)))
	dst = append(dst, c.body...)
	if len(c.body)%2 == 1 {
		dst = append(dst, 0)
	}
	return dst
}

// uint24 reads a number of three bytes, the low one first.
func uint24(data []byte) int { return int(le.Uint16(data)) | int(data[2])<<16 }

func appendUint24(dst []byte, n int) []byte { return append(dst, byte(n), byte(n>>8), byte(n>>16)) }

// webpSize reads a width and a height, which are each stored less one.
func webpSize(data []byte) image.Point { return image.Pt(uint24(data[0:3])+1, uint24(data[3:6])+1) }

// A webpFrame is a picture whose pixels have not been read.
type webpFrame struct {
	placement
	pixels webpChunk // VP8 or VP8L
	alpha  []byte    // the body of the ALPH chunk, or nil
}

// take keeps a chunk if it is the frame's first of pixels, or alpha before that.
func (f *webpFrame) take(c webpChunk) {
	if f.hasPixels() {
		return
	}
	switch c.name {
	case "ALPH":
		f.alpha = c.body
	case "VP8 ", "VP8L":
		f.pixels = c
	}
}

func (f *webpFrame) hasPixels() bool { return f.pixels.name != "" }

// A webpReader reads the container, which x/image/webp reads strictly and in part.
type webpReader struct {
	canvas    image.Rectangle // empty unless there is a VP8X chunk
	alphaFlag bool
	still     webpFrame
	frames    []webpFrame // of an animation
	plays     int
	meta      Metadata
	flaws     flaws
}

// readChunks reads everything but the pixels. Writers get the RIFF chunk's size
// wrong, so it goes on past that for as long as it finds chunks that it knows.
func (w *webpReader) readChunks(data []byte) error {
	// This is how many bytes follow the declared end. It is negative if some are missing.
	trailing := int64(len(data)) - riffHeadSize - int64(le.Uint32(data[riffNameSize:]))
	rest := data[webpHeadSize:]
	var last string
	for len(rest) >= riffHeadSize {
		c, after, whole := cutWebPChunk(rest)
		holdsPixels := slices.Contains(webpPixelChunks, c.name)
		known := holdsPixels || slices.Contains(webpOtherChunks, c.name)
		pastTheEnd := int64(len(rest)) <= trailing
		if pastTheEnd && (!known || !whole) {
			break
		}
		if !whole && holdsPixels {
			return fault.ErrTruncated
		}
		if !whole {
			w.flaws.add(flawCutShort)
			return nil
		}
		if err := w.parseChunk(c); err != nil {
			return err
		}
		last = c.name
		rest = after
	}

	// An animation does not declare its frames, so only the size shows that some are gone.
	roomForAFrame := -trailing > riffHeadSize+anmfHeadSize
	switch {
	case last == "ANMF" && roomForAFrame:
		return fault.ErrTruncated
	case trailing < 0:
		w.flaws.add(flawCutShort)
	case !isPadding(rest):
		w.meta.addLost(trailerName(int64(len(rest))))
	}
	return nil
}

func (w *webpReader) parseChunk(c webpChunk) error {
	switch c.name {
	case "VP8X":
		if len(c.body) < vp8xSize {
			return malformed("its VP8X chunk is too short")
		}
		w.alphaFlag = c.body[0]&vp8xHasAlpha != 0
		w.canvas = image.Rectangle{Max: webpSize(c.body[4:10])}
	case "ANIM":
		if len(c.body) >= animSize { // a background colour comes first, which browsers ignore
			w.plays = int(le.Uint16(c.body[4:6]))
		}
	case "ANMF":
		return w.parseFrame(c.body)
	case "ICCP":
		w.meta.addProfile(c.body)
	case "EXIF":
		w.meta.add("eXIf", bytes.TrimPrefix(c.body, []byte(exifPrefix)))
	case "XMP ":
		w.meta.addText(xmpKeyword, c.body)
	default:
		w.giveTo(&w.still, c)
	}
	return nil
}

// giveTo gives a frame a chunk of pixels. Any other is named, since WebP is not written.
func (w *webpReader) giveTo(f *webpFrame, c webpChunk) {
	switch {
	case slices.Contains(webpPixelChunks, c.name):
		f.take(c)
	case c.name == "C2PA":
		w.meta.addLost(credentialsName(c.name))
	default:
		w.meta.addLost(memberName(webpChunkFamily, c.name))
	}
}

// parseFrame reads the body of an ANMF chunk (section 2.7.1.1).
func (w *webpReader) parseFrame(body []byte) error {
	if len(w.frames) == maxFrames {
		return errFrameCount
	}
	number := len(w.frames) + 1
	if len(body) < anmfHeadSize {
		return malformed("frame %d has no pixels", number)
	}
	corner := image.Pt(uint24(body[0:3]), uint24(body[3:6])).Mul(2)
	flags := body[15]
	var f webpFrame
	f.bounds = image.Rectangle{Min: corner, Max: corner.Add(webpSize(body[6:12]))}
	f.delay = w.delay(uint24(body[12:15]))
	f.over = flags&anmfNoBlend == 0
	if flags&anmfDispose != 0 {
		f.dispose = disposeBackground
	}

	rest := body[anmfHeadSize:]
	for len(rest) >= riffHeadSize {
		c, after, whole := cutWebPChunk(rest)
		if whole {
			w.giveTo(&f, c)
		}
		rest = after
	}
	if !f.hasPixels() {
		return malformed("frame %d has no pixels", number)
	}
	if !f.bounds.In(w.canvas) {
		return malformed("frame %d does not fit the image", number)
	}
	w.frames = append(w.frames, f)
	return nil
}

// delay returns a duration as the finest decimal fraction of a second that a Frame holds.
func (w *webpReader) delay(milliseconds int) [2]uint16 {
	numerator := milliseconds
	denominator := 1000
	for numerator > math.MaxUint16 {
		if numerator%10 != 0 {
			w.flaws.add("rounded the delay of a frame that is shown for over a minute")
		}
		numerator /= 10
		denominator /= 10
	}
	return [2]uint16{uint16(numerator), uint16(denominator)}
}
