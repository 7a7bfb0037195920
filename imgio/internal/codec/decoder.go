// Package codec has what a format's reader and writer are given, a [Decoder] and an
// [Encoder], with the limits, errors and steps that the formats share.
package codec

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/memory"
)

// DecodeOptions are imgio's DecodeOptions, where each field is described.
type DecodeOptions struct {
	MaxPixels      int64
	Frame, Jobs    int
	Salvage, Tiled bool
	Note           func(raster.Note)
	Lose           func(what string)
	Sized          func(width, height int, metadata raster.Metadata)
}

// HeadSize is how many of a file's first bytes tell its format.
const HeadSize = 64

// A Decoder is what a format's reader is given: one file, and the caller's wishes.
type Decoder struct {
	DecodeOptions
	File  *io.SectionReader
	Head  []byte // its first bytes, up to HeadSize
	piped []byte // all of it, if it came from a reader that cannot seek

	// Vital tells metadata that may not be passed over when it is corrupt.
	Vital func(data []byte) bool
}

// NewDecoder returns a decoder with random access to the rest of r.
func NewDecoder(r io.Reader) (*Decoder, error) {
	type seekable interface {
		io.ReaderAt
		io.Seeker
	}
	if file, ok := r.(seekable); ok {
		start, startErr := file.Seek(0, io.SeekCurrent)
		end, endErr := file.Seek(0, io.SeekEnd)
		if startErr == nil && endErr == nil { // a pipe has the methods, and they fail
			return &Decoder{File: io.NewSectionReader(file, start, end-start)}, nil
		}
	}
	data, err := memory.ReadAll(r)
	if err != nil {
		return nil, err
	}
	file := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	return &Decoder{File: file, piped: data}, nil
}

// Whole returns all of the file, in memory that belongs to the decoder.
func (d *Decoder) Whole() ([]byte, error) {
	if d.piped != nil {
		return d.piped, nil
	}
	return d.Bytes(0, d.File.Size())
}

// Bytes returns n bytes of the file.
func (d *Decoder) Bytes(offset, n int64) ([]byte, error) { return raw.ReadAt(d.File, offset, n) }

// Stream returns a reader of the file from offset to its end.
func (d *Decoder) Stream(offset int64) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(d.File, offset, d.File.Size()-offset), raw.PieceSize)
}

// Announce tells the caller the size that a stored image will have when upright.
func (d *Decoder) Announce(width, height int, metadata raster.Metadata) {
	if d.Sized == nil {
		return
	}
	if meta.Transposes(metadata.Orientation()) {
		width, height = height, width
	}
	d.Sized(width, height, metadata)
}

// Choose returns which of n pages to read, from 0. It clears Frame to mark the
// choice as made.
func (d *Decoder) Choose(n int) (int, error) {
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

// AddTrailer adds to metadata the bytes from offset on, which follow a picture in a format.
func (d *Decoder) AddTrailer(metadata *raster.Metadata, format string, offset int64) error {
	size := d.File.Size() - offset
	if size <= 0 {
		return nil
	}
	if size > meta.MaxSize {
		metadata.AddLost(meta.TrailerName(size))
		return nil
	}
	data, err := d.Bytes(offset, size)
	if err == nil && !raw.IsPadding(data) {
		extra := slices.Concat([]byte(format), []byte{0}, data)
		*metadata = append(*metadata, raster.Chunk{Type: meta.TrailerExtra, Data: extra})
	}
	return err
}

// Tell passes a note to a listener, which may be nil.
func Tell(listener func(raster.Note), kind raster.NoteKind, format string, args ...any) {
	if listener != nil {
		listener(raster.Note{Kind: kind, Text: fmt.Sprintf(format, args...)})
	}
}

// DropCMYKProfile removes the profile of an image that was CMYK, which does not
// describe RGB, and says so.
func (d *Decoder) DropCMYKProfile(m *raster.Image) {
	m.Meta = m.Meta.Without("iCCP")
	const text = "converted CMYK to RGB without its colour profile, so the colours may differ from print"
	Tell(d.Note, raster.NoteInexact, text)
}

// DropPadding removes m's last channel, which the file does not declare as alpha.
// The pixels close up in their own memory.
func (d *Decoder) DropPadding(m *raster.Image) {
	pix := m.Pix()
	paddedSize := m.PixelSize()
	m.Color = raster.Direct(m.Color.HasColor(), false, m.Depth).Color
	size := m.PixelSize()

	firstPadding := bytes.Clone(pix[size:paddedSize])
	varies := false
	kept := pix[:0]
	for pixel := range slices.Chunk(pix, paddedSize) {
		varies = varies || !bytes.Equal(pixel[size:], firstPadding)
		kept = append(kept, pixel[:size]...)
	}
	m.Frames[0].Pix = kept
	if varies {
		d.NotePadding("TIFF")
	} else {
		d.Loses("a channel that has one value throughout")
	}
}

// NotePadding warns of padding that is not constant, and so may have been meant as alpha.
func (d *Decoder) NotePadding(format string) {
	Tell(d.Note, raster.NoteInexact, "dropped a channel that the %s does not declare as alpha, "+
		"though its values vary; if it is transparency, save the picture as PNG", format)
}
