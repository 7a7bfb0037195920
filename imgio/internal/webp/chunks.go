package webp

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

var le = binary.LittleEndian

// A WebP file is one RIFF chunk, whose body is "WEBP" and further chunks. A chunk
// is a name, the size of its body, and the body padded to an even size (RFC 9649,
// sections 2.3 and 2.4).
const (
	riffNameSize = 4
	riffHeadSize = riffNameSize + 4
	fileHeadSize = riffHeadSize + 4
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
	pixelChunks = []string{"VP8 ", "VP8L", "ALPH", "ANMF"}
	otherChunks = []string{"VP8X", "ANIM", "ICCP", "EXIF", "XMP "}
)

// A chunk is a chunk of a RIFF file.
type chunk struct {
	name string
	body []byte
}

// cutChunk splits the first chunk from data, which holds at least its head. If
// the body is not all there, it returns only the name.
func cutChunk(data []byte) (c chunk, rest []byte, whole bool) {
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

// uint24 reads a number of three bytes, the low one first.
func uint24(data []byte) int { return int(le.Uint16(data)) | int(data[2])<<16 }

func appendUint24(dst []byte, n int) []byte { return append(dst, byte(n), byte(n>>8), byte(n>>16)) }

// readSize reads a width and a height, which are each stored less one.
func readSize(data []byte) image.Point { return image.Pt(uint24(data[0:3])+1, uint24(data[3:6])+1) }

// A frame is a picture whose pixels have not been read.
type frame struct {
	codec.Placement
	pixels chunk  // VP8 or VP8L
	alpha  []byte // the body of the ALPH chunk, or nil
}

func (f *frame) hasPixels() bool { return f.pixels.name != "" }

// A reader reads the container, which x/image/webp reads strictly and in part.
type reader struct {
	canvas    image.Rectangle // empty unless there is a VP8X chunk
	alphaFlag bool
	still     frame
	frames    []frame // of an animation
	plays     int
	meta      raster.Metadata
	flaws     codec.Flaws
}

// readChunks reads everything but the pixels. Writers get the RIFF chunk's size
// wrong, so it goes on past that for as long as it finds chunks that it knows.
func (w *reader) readChunks(data []byte) error {
	// This is how many bytes follow the declared end. It is negative if some are missing.
	trailing := int64(len(data)) - riffHeadSize - int64(le.Uint32(data[riffNameSize:]))
	rest := data[fileHeadSize:]
	var last string
	for len(rest) >= riffHeadSize {
		c, after, whole := cutChunk(rest)
		holdsPixels := slices.Contains(pixelChunks, c.name)
		known := holdsPixels || slices.Contains(otherChunks, c.name)
		pastTheEnd := int64(len(rest)) <= trailing
		if pastTheEnd && (!known || !whole) {
			break
		}
		if !whole && holdsPixels {
			return fault.ErrTruncated
		}
		if !whole {
			w.flaws.Add(codec.FlawCutShort)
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
		w.flaws.Add(codec.FlawCutShort)
	case !raw.IsPadding(rest):
		w.meta.AddLost(meta.TrailerName(int64(len(rest))))
	}
	return nil
}

func (w *reader) parseChunk(c chunk) error {
	switch c.name {
	case "VP8X":
		if len(c.body) < vp8xSize {
			return codec.Malformed("its VP8X chunk is too short")
		}
		w.alphaFlag = c.body[0]&vp8xHasAlpha != 0
		w.canvas = image.Rectangle{Max: readSize(c.body[4:10])}
	case "ANIM":
		if len(c.body) >= animSize { // a background colour comes first, which browsers ignore
			w.plays = int(le.Uint16(c.body[4:6]))
		}
	case "ANMF":
		return w.parseFrame(c.body)
	case "ICCP":
		w.meta.AddProfile(c.body)
	case "EXIF":
		w.meta.Add("eXIf", bytes.TrimPrefix(c.body, []byte(meta.EXIFPrefix)))
	case "XMP ":
		w.meta.AddText(meta.XMPKeyword, c.body)
	default:
		w.giveTo(&w.still, c)
	}
	return nil
}

// giveTo gives a frame its first chunk of pixels, and any alpha before that. A chunk
// of another kind is named, since WebP is not written.
func (w *reader) giveTo(f *frame, c chunk) {
	switch {
	case c.name == "ALPH" && !f.hasPixels():
		f.alpha = c.body
	case (c.name == "VP8 " || c.name == "VP8L") && !f.hasPixels():
		f.pixels = c
	case slices.Contains(pixelChunks, c.name): // it is misplaced, or comes too late
	case c.name == "C2PA":
		w.meta.AddLost(meta.CredentialsName(c.name))
	default:
		w.meta.AddLost(meta.MemberName(meta.WebPChunkFamily, c.name))
	}
}

// parseFrame reads the body of an ANMF chunk (section 2.7.1.1).
func (w *reader) parseFrame(body []byte) error {
	if len(w.frames) == codec.MaxFrames {
		return codec.ErrFrameCount
	}
	number := len(w.frames) + 1
	if len(body) < anmfHeadSize {
		return codec.Malformed("frame %d has no pixels", number)
	}
	corner := image.Pt(uint24(body[0:3]), uint24(body[3:6])).Mul(2)
	flags := body[15]
	var f frame
	f.Bounds = image.Rectangle{Min: corner, Max: corner.Add(readSize(body[6:12]))}
	f.Delay = w.delay(uint24(body[12:15]))
	f.Over = flags&anmfNoBlend == 0
	if flags&anmfDispose != 0 {
		f.Dispose = codec.DisposeBackground
	}

	rest := body[anmfHeadSize:]
	for len(rest) >= riffHeadSize {
		c, after, whole := cutChunk(rest)
		if whole {
			w.giveTo(&f, c)
		}
		rest = after
	}
	if !f.hasPixels() {
		return codec.Malformed("frame %d has no pixels", number)
	}
	if !f.Bounds.In(w.canvas) {
		return codec.Malformed("frame %d does not fit the image", number)
	}
	w.frames = append(w.frames, f)
	return nil
}

// delay returns a duration as the finest decimal fraction of a second that a Frame holds.
func (w *reader) delay(milliseconds int) [2]uint16 {
	numerator := milliseconds
	denominator := 1000
	for numerator > math.MaxUint16 {
		if numerator%10 != 0 {
			w.flaws.Add("rounded the delay of a frame that is shown for over a minute")
		}
		numerator /= 10
		denominator /= 10
	}
	return [2]uint16{uint16(numerator), uint16(denominator)}
}
