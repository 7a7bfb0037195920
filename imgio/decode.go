package imgio

import (
	"bytes"
	"io"

	"example.com/scramble/imgio/internal/codec"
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

	// Lose, if set, is told of each thing in the file that writing the picture again in its
	// own format would not give back, and that neither a note nor [Format.Keep] names. what
	// is a noun phrase that can follow "scrambling would lose ", such as "its 16-bit palette".
	// How the samples were packed or compressed is no such thing.
	Lose func(what string)

	// Sized, if set, is called before the slow part of reading a PNG or JPEG
	// with the size that the upright image will have, and its metadata.
	Sized func(width, height int, metadata Metadata)
}

// Decode reads an image, telling its format by its content, and turns it
// upright. A file, or any reader that can seek, is read in place. opts may be nil.
func Decode(r io.Reader, opts *DecodeOptions) (*Image, error) {
	d, row, err := begin(r, opts)
	if err != nil {
		return nil, err
	}
	m, err := row.decode(d)
	if err != nil {
		return nil, err
	}

	isStill := len(m.Frames) == 1

	// A format with pages has chosen one already. An animation is read whole,
	// because each frame is drawn over those before it.
	if d.Frame != 0 {
		i, err := d.Choose(len(m.Frames))
		if err != nil {
			return nil, err
		}
		m.Frames = []Frame{{Pix: m.Frames[i].Pix}}
		m.Poster = false
		m.Plays = 0
	}
	m.Meta = m.Meta.WithinLimit()
	if m.Meta.Size() > MaxMetadata {
		return nil, codec.ErrMetadataSize
	}
	turned := m.Upright(d.Jobs)
	if turned != m {
		for _, f := range m.Frames {
			memory.Release(f.Pix)
		}
		if FormatOf(d.Head) != JPEG {
			d.Loses("its orientation tag and the order of its stored pixels")
		}
	}
	if isStill {
		checkRewriting(d, turned)
	}
	return turned, nil
}

// DecodeMetadata returns the metadata of a file's main picture, as it is before
// [Decode] turns that upright, and holds the picture to the same limits. It is
// quick for a JPEG, and decodes any other file.
func DecodeMetadata(r io.Reader, opts *DecodeOptions) (Metadata, error) {
	d, row, err := begin(r, opts)
	if err != nil {
		return nil, err
	}
	if row.metadata != nil {
		return row.metadata(d)
	}
	m, err := row.decode(d)
	if err != nil {
		return nil, err
	}
	return m.Meta.WithinLimit(), nil
}

// begin returns a decoder for the rest of r, and the row of the format that reads it.
func begin(r io.Reader, opts *DecodeOptions) (*codec.Decoder, formatRow, error) {
	d, err := codec.NewDecoder(r)
	if err != nil {
		return nil, formatRow{}, err
	}
	if opts != nil {
		d.DecodeOptions = codec.DecodeOptions(*opts)
	}
	d.Jobs = parallel.Jobs(d.Jobs)
	d.Vital = isScrambleHeader

	d.Head, err = d.Bytes(0, min(d.File.Size(), HeadSize))
	if err != nil {
		return nil, formatRow{}, err
	}
	c, err := readerFor(d.Head)
	return d, c, err
}

// isScrambleHeader tells the text without which scrambled pixels would be restored
// unchecked. Damage may have hit its keyword or its first word, so either will do.
func isScrambleHeader(data []byte) bool {
	_, text, _ := bytes.Cut(data, []byte{0})
	return bytes.HasPrefix(data, []byte("scramble")) || bytes.HasPrefix(text, []byte("scramble/"))
}
