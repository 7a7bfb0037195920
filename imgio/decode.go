package imgio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"

	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/memory"
	"example.com/scramble/internal/parallel"
)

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
	Note func(Note)

	// Sized, if set, is called before the slow part of reading a PNG or JPEG
	// with the size that the upright image will have, and its metadata.
	Sized func(width, height int, meta Metadata)
}

// A decoder reads one file. Each format adds its own method.
type decoder struct {
	DecodeOptions
	file  *io.SectionReader
	piped []byte // all of the file, if it came from a reader that cannot seek
}

// Decode reads an image, telling its format by its content, and turns it
// upright. A file, or any reader that can seek, is read in place. opts may be nil.
func Decode(r io.Reader, opts *DecodeOptions) (*Image, error) {
	d, codec, err := begin(r, opts)
	if err != nil {
		return nil, err
	}
	m, err := codec.decode(d)
	if err != nil {
		return nil, err
	}

	// A format with pages has chosen one already. An animation is read whole,
	// because each frame is drawn over those before it.
	if d.Frame != 0 {
		i, err := d.choose(len(m.Frames))
		if err != nil {
			return nil, err
		}
		m.Frames = []Frame{{Pix: m.Frames[i].Pix}}
		m.Poster = false
		m.Plays = 0
	}
	m.Meta = m.Meta.withinLimit()
	if m.Meta.size() > MaxMetadata {
		return nil, errMetadataSize
	}
	if m.Meta.Orientation() == topLeft {
		return m, nil
	}
	turned := m.upright(d.Jobs)
	for _, f := range m.Frames {
		memory.Release(f.Pix)
	}
	return turned, nil
}

// DecodeMetadata returns the metadata of a file's main picture, as it is before
// [Decode] turns that upright, and holds the picture to the same limits. It is
// quick for a JPEG, and decodes any other file.
func DecodeMetadata(r io.Reader, opts *DecodeOptions) (Metadata, error) {
	d, codec, err := begin(r, opts)
	if err != nil {
		return nil, err
	}
	if codec.metadata != nil {
		return codec.metadata(d)
	}
	m, err := codec.decode(d)
	if err != nil {
		return nil, err
	}
	return m.Meta.withinLimit(), nil
}

// begin returns a decoder for the rest of r, and the codec that reads it.
func begin(r io.Reader, opts *DecodeOptions) (*decoder, codec, error) {
	d, err := newDecoder(r)
	if err != nil {
		return nil, codec{}, err
	}
	if opts != nil {
		d.DecodeOptions = *opts
	}
	d.Jobs = parallel.Jobs(d.Jobs)

	head, err := d.read(0, min(d.file.Size(), HeadSize))
	if err != nil {
		return nil, codec{}, err
	}
	c, err := readerFor(head)
	return d, c, err
}

// newDecoder returns a decoder with random access to the rest of r.
func newDecoder(r io.Reader) (*decoder, error) {
	type seekable interface {
		io.ReaderAt
		io.Seeker
	}
	if file, ok := r.(seekable); ok {
		start, startErr := file.Seek(0, io.SeekCurrent)
		end, endErr := file.Seek(0, io.SeekEnd)
		if startErr == nil && endErr == nil { // a pipe has the methods, and they fail
			return &decoder{file: io.NewSectionReader(file, start, end-start)}, nil
		}
	}
	data, err := memory.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return &decoder{file: sectionOf(data), piped: data}, nil
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// whole returns all of the file, in memory that belongs to the decoder.
func (d *decoder) whole() ([]byte, error) {
	if d.piped != nil {
		return d.piped, nil
	}
	return d.read(0, d.file.Size())
}

// inMemory adapts a format's reader that wants the whole file as a slice.
func inMemory(decode func(*decoder, []byte) (*Image, error)) func(*decoder) (*Image, error) {
	return func(d *decoder) (*Image, error) {
		data, err := d.whole()
		if err != nil {
			return nil, err
		}
		return decode(d, data)
	}
}

// read returns n bytes of the file. It allocates them only if the file has them.
func (d *decoder) read(offset, n int64) ([]byte, error) {
	if n > d.file.Size()-offset || n > math.MaxInt {
		return nil, fault.ErrTruncated
	}
	data := make([]byte, n)
	_, err := io.ReadFull(io.NewSectionReader(d.file, offset, n), data)
	return data, err
}

// pieceSize is about how many bytes of a file are read or written at a time.
const pieceSize = 64 << 10

// stream returns a reader of the file from offset to its end.
func (d *decoder) stream(offset int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(d.file, offset, d.file.Size()-offset), pieceSize)
}

// fill reads len(dst) bytes. If the file ends first, it is truncated.
func fill(dst []byte, r io.Reader) error {
	_, err := io.ReadFull(r, dst)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.ErrTruncated
	}
	return err
}

func (d *decoder) note(kind NoteKind, format string, args ...any) {
	tell(d.Note, kind, format, args...)
}

// notePadding warns of padding that is not constant, and so may have been meant as alpha.
func (d *decoder) notePadding(format string) {
	d.note(NoteInexact, "dropped a channel that the %s does not declare as alpha, though its values vary; "+
		"if it is transparency, save the picture as PNG", format)
}

// announce tells the caller the size that a stored image will have when upright.
func (d *decoder) announce(width, height int, meta Metadata) {
	if d.Sized == nil {
		return
	}
	if transposes(meta.Orientation()) {
		width, height = height, width
	}
	d.Sized(width, height, meta)
}

// choose returns which of n pages to read, from 0. It clears Frame to mark the
// choice as made.
func (d *decoder) choose(n int) (int, error) {
	frame := d.Frame
	d.Frame = 0
	switch {
	case frame == 0 && n > 1:
		return 0, fault.New(ErrFrame, "the file has %d pages, and only one can be taken at a time", n)
	case frame == 0:
		return 0, nil
	case frame < 0 || frame > n:
		return 0, fault.New(ErrFrame, "there is no frame %d: the file has %d", frame, n)
	}
	return frame - 1, nil
}
