package imgio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
)

// DefaultMaxPixels is the limit on an image's pixels, over all its frames,
// unless [DecodeOptions] sets another.
const DefaultMaxPixels = 500_000_000

// The kinds of error that Decode returns, each wrapped with its details.
var (
	ErrMalformed   = errors.New("damaged")     // the file breaks its format's rules, or is cut short
	ErrUnsupported = errors.New("unsupported") // a format, or a kind of one, that is not read
	ErrTooLarge    = errors.New("too large")   // more pixels than MaxPixels
	ErrFrame       = errors.New("no one frame chosen")
)

type kindError struct {
	kind error
	text string
}

func (e kindError) Error() string { return e.text }
func (e kindError) Unwrap() error { return e.kind }

func malformed(format string, args ...any) error {
	return kindError{ErrMalformed, "the file is damaged: " + fmt.Sprintf(format, args...)}
}

func unsupported(format string, args ...any) error {
	return kindError{ErrUnsupported, fmt.Sprintf(format, args...) + " is not supported"}
}

var errTruncated = kindError{ErrMalformed, "the file is truncated: it ends before the image does"}

// fromLibrary classes the error of another package's decoder.
func fromLibrary(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errTruncated
	}
	return malformed("%v", err)
}

// DecodeOptions are the settings of [Decode]. The zero value is the default.
type DecodeOptions struct {
	MaxPixels int64 // over all frames; default DefaultMaxPixels
	Frame     int   // the one frame or page to read, from 1; default: all of an animation
	Jobs      int   // default: all cores

	// Salvage keeps what can be read of a damaged or truncated PNG.
	Salvage bool

	// Tiled says that a JPEG is a mosaic of unrelated 16×16 tiles, so that
	// colour must not be smoothed from one into the next.
	Tiled bool

	// Note, if set, is told of anything that is changed or left behind.
	Note func(string)

	// Sized, if set, is called before the slow part of reading a PNG or JPEG
	// with the size that the upright image will have, and its metadata.
	Sized func(width, height int, meta Metadata)
}

type decoder struct {
	DecodeOptions
	file *io.SectionReader
}

func (d *decoder) note(format string, args ...any) {
	if d.Note != nil {
		d.Note(fmt.Sprintf(format, args...))
	}
}

// admit checks a declared size before anything is allocated for it.
func (d *decoder) admit(width, height, frames int64) error {
	const maxFrames = 100_000
	if width < 1 || height < 1 || frames < 1 {
		return malformed("it declares %d frames of %d×%d pixels", frames, width, height)
	}
	if frames > maxFrames {
		return unsupported("an animation of more than %d frames", maxFrames)
	}
	// Pixels are indexed by int32, and take up to 8 bytes.
	limit := min(cmp.Or(d.MaxPixels, DefaultMaxPixels), min(math.MaxInt32, math.MaxInt/8)*frames)
	if width <= limit/frames/height {
		return d.credible(width, height)
	}
	size := fmt.Sprintf("%d×%d", width, height)
	if frames > 1 {
		size = fmt.Sprintf("%d frames of %s", frames, size)
	}
	return kindError{ErrTooLarge, fmt.Sprintf("the image is %s, over the limit of %d pixels", size, limit)}
}

// credible refuses a huge image in a tiny file, which some formats allow, unless
// the caller has raised the limit.
func (d *decoder) credible(width, height int64) error {
	const huge, pixelsPerByte = 100_000_000, 4096
	if n := width * height; n > huge && n/pixelsPerByte > d.file.Size() && d.MaxPixels <= DefaultMaxPixels {
		return kindError{ErrTooLarge, fmt.Sprintf("the file has only %d bytes and declares %d×%d pixels", d.file.Size(), width, height)}
	}
	return nil
}

func (d *decoder) announce(width, height int, meta Metadata) {
	if orientation(meta) > 4 {
		width, height = height, width
	}
	if d.Sized != nil {
		d.Sized(width, height, meta)
	}
}

// choose returns which of n pages to read, from 0, and marks the choice as made.
func (d *decoder) choose(n int) (int, error) {
	frame := d.Frame
	switch d.Frame = 0; {
	case frame == 0 && n > 1:
		return 0, kindError{ErrFrame, fmt.Sprintf("the file has %d pages, and only one can be taken at a time", n)}
	case frame < 0 || frame > n:
		return 0, kindError{ErrFrame, fmt.Sprintf("there is no frame %d: the file has %d", frame, n)}
	}
	return max(frame-1, 0), nil
}

// Decode reads an image, telling its format by its content, and turns it
// upright. A file, or any reader that can seek, is read in place. opts may be nil.
func Decode(r io.Reader, opts *DecodeOptions) (*Image, error) {
	d := &decoder{}
	if opts != nil {
		d.DecodeOptions = *opts
	}
	if d.Jobs < 1 {
		d.Jobs = runtime.GOMAXPROCS(0)
	}
	var err error
	if d.file, err = section(r); err != nil {
		return nil, err
	}
	m, err := d.decode()
	if err != nil {
		return nil, err
	}
	if d.Frame != 0 {
		i, err := d.choose(len(m.Frames))
		if err != nil {
			return nil, err
		}
		m.Frames, m.Poster, m.Plays = []Frame{{Pix: m.Frames[i].Pix}}, false, 0
	}
	size := 0
	for _, c := range m.Meta {
		size += len(c.Data)
	}
	if size > MaxMetadata {
		return nil, errMetadataSize
	}
	return m.upright(), nil
}

var errMetadataSize = unsupported("more than %d MiB of metadata", MaxMetadata>>20)

// section gives random access to the rest of r.
func section(r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		start, err1 := file.Seek(0, io.SeekCurrent)
		end, err2 := file.Seek(0, io.SeekEnd)
		if err1 == nil && err2 == nil {
			return io.NewSectionReader(file, start, end-start), nil
		}
	}
	data, err := io.ReadAll(r)
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

func (d *decoder) read(offset, n int64) ([]byte, error) {
	if n > d.file.Size()-offset || n > math.MaxInt {
		return nil, errTruncated
	}
	data := make([]byte, n)
	_, err := io.ReadFull(io.NewSectionReader(d.file, offset, n), data)
	return data, err
}

func (d *decoder) decode() (*Image, error) {
	head, err := d.read(0, min(d.file.Size(), 64))
	if err != nil {
		return nil, err
	}
	var decode func([]byte) (*Image, error)
	switch {
	case len(head) == 0:
		return nil, kindError{ErrMalformed, "the file is empty"}
	case matches(head, pngSignature):
		return d.png()
	case matches(head, "\xff\xd8\xff"):
		decode = d.jpeg
	case matches(head, "GIF8?a"):
		decode = d.gif
	case matches(head, "BM"):
		decode = d.bmp
	case matches(head, "II*\x00"), matches(head, "MM\x00*"):
		decode = d.tiff
	case matches(head, "RIFF????WEBP"):
		decode = d.webp
	case isPNM(head):
		decode = d.pnm
	default:
		return nil, refuse(head)
	}
	data, err := d.read(0, d.file.Size())
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// matches reports whether data begins with pattern, in which ? is any byte.
func matches(data []byte, pattern string) bool {
	for i := range len(pattern) {
		if i >= len(data) || pattern[i] != '?' && pattern[i] != data[i] {
			return false
		}
	}
	return true
}

// refuse names the formats that people bring and that Decode does not read.
func refuse(head []byte) error {
	if matches(head, "????ftyp") && bytes.Contains(head, []byte("avi")) {
		return unsupported("AVIF")
	}
	for _, known := range [][2]string{
		{"????ftyphe", "HEIC"}, {"????ftypm?f1", "HEIC"}, {"\xff\x0a", "JPEG XL"}, {"????JXL ", "JPEG XL"},
		{"????jP  ", "JPEG 2000"}, {"II+\x00", "BigTIFF"}, {"MM\x00+", "BigTIFF"}, {"8BPS", "Photoshop's format"},
		{"%PDF", "PDF"}, {"<svg", "SVG"}, {"\x00\x00\x01\x00", "ICO"}, {"P7\n", "PAM"}, {"qoif", "QOI"},
	} {
		if matches(head, known[0]) {
			return unsupported("%s", known[1])
		}
	}
	if matches(head, "?PNG") {
		return malformed("its PNG signature is cut short or was altered, as by a transfer in text mode")
	}
	return kindError{ErrUnsupported, "this is not a PNG, JPEG, GIF, BMP, TIFF, WebP or PGM/PPM image"}
}
