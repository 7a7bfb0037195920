// Package jpegfile is for the modes in which a JPEG stays a JPEG. It reads and writes their
// files, and gives the original back byte for byte once a mode has restored its blocks.
package jpegfile

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A File is a JPEG whose markers have been read.
type File struct {
	*jpeg.File
	Bytes []byte
	Meta  imgio.Metadata
}

// Read holds a JPEG to the call's limits.
func Read(c *mode.Call, src io.Reader) (File, error) {
	data, err := mode.ReadAll(src)
	if err != nil {
		return File{}, err
	}
	meta, err := imgio.DecodeMetadata(bytes.NewReader(data), c.Decoding())
	if err != nil {
		return File{}, err
	}
	parsed, err := jpeg.Parse(data)
	return File{File: parsed, Bytes: data, Meta: meta}, err
}

// In takes a file that has been identified, and so is within the limits.
func In(f *mode.File) (File, error) {
	parsed, err := jpeg.Parse(f.Bytes)
	return File{File: parsed, Bytes: f.Bytes, Meta: f.Meta}, err
}

// Describe returns the header for f, without its checksum.
func (f File) Describe(scheme permute.Scheme, regions rects.List) header.Header {
	h := header.Header{Scheme: scheme, Width: f.Width, Height: f.Height, Frames: 1, Type: "rgb8"}
	if f.Colour == jpeg.Gray {
		h.Type = "gray8"
	}
	h.Regions = regions.String()
	h.Version = h.LowestVersion()
	return h
}

// Checksum returns the header's field sum for some blocks.
func Checksum(c *jpeg.Coefficients) string {
	sum := c.Checksum()
	return hex.EncodeToString(sum[:header.DigestSize])
}

// Intact is that step of a mode.
func Intact(_ *mode.Call, f *mode.File) (bool, error) {
	if f.Format != imgio.JPEG {
		return false, nil
	}
	blocks, err := f.Blocks()
	if err != nil {
		return false, err
	}
	return Checksum(blocks) == f.Header.Checksum, nil
}

// WriteScrambled writes what f has been made into, with a header and some visible segments.
func (f File) WriteScrambled(c *mode.Call, dst io.Writer, e *jpeg.Encoded, line string, visible []jpeg.Segment) error {
	for _, warning := range f.Warnings {
		c.Note(imgio.NoteFlaw, "%s", warning)
	}
	// Any small file grows by its header, which is not worth a word.
	const kB, slack = 1000, 4000
	before, after := len(f.Bytes), e.Size()+len(line)
	if after > before+before/3+slack {
		c.Note(mode.NoteLarger, "the JPEG grows from %d kB to %d kB", before/kB+1, after/kB+1)
	}

	out := bufio.NewWriter(dst)
	if err := e.Write(out, append(visible, jpeg.Segment{Marker: markerComment, Data: []byte(line)})...); err != nil {
		return err
	}
	return out.Flush()
}

// Encode returns a new file of some blocks and segments.
func Encode(c *mode.Call, blocks *jpeg.Coefficients, segments []jpeg.Segment) []byte {
	var file bytes.Buffer
	_ = blocks.Encode(c.Jobs).Write(&file, segments...) // a Buffer takes everything
	return file.Bytes()
}
