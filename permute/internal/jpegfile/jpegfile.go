// Package jpegfile is for the modes in which a JPEG stays a JPEG. It reads and writes their
// files, and gives the original back byte for byte once a mode has restored its blocks.
package jpegfile

import (
	"bufio"
	"bytes"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A File is a JPEG that has been read as far as its coefficients.
type File struct {
	*jpeg.File
	*mode.JPEG
	Blocks *jpeg.Coefficients
}

// In takes a file that is a JPEG.
func In(f *mode.File) (File, error) {
	whole, err := f.JPEG()
	if err != nil {
		return File{}, err
	}
	parsed, blocks, err := f.Blocks()
	return File{File: parsed, JPEG: whole, Blocks: blocks}, err
}

// Read holds a JPEG in memory to the job's limits.
func Read(j mode.Job, data []byte) (File, error) {
	f, err := mode.NewFile(bytes.NewReader(data), j.Decoding())
	if err != nil {
		return File{}, err
	}
	return In(f)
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

// WriteScrambled writes what f has been made into, with a header and some visible segments.
func (f File) WriteScrambled(j mode.Job, dst io.Writer, e *jpeg.Encoded, line string, visible []jpeg.Segment) error {
	// Any small file grows by its header, which is not worth a word.
	const kB, slack = 1000, 4000
	before, after := len(f.Bytes), e.Size()+len(line)
	if after > before+before/3+slack {
		j.Note(mode.NoteLarger, "the JPEG grows from %d kB to %d kB", before/kB+1, after/kB+1)
	}
	return f.Write(j, dst, e, line, visible)
}

// Write is [File.WriteScrambled] for a file whose size is meant to tell nothing of f's.
func (f File) Write(j mode.Job, dst io.Writer, e *jpeg.Encoded, line string, visible []jpeg.Segment) error {
	for _, warning := range f.Warnings {
		j.Note(imgio.NoteFlaw, "%s", warning)
	}
	out := bufio.NewWriter(dst)
	if err := e.Write(out, append(visible, jpeg.Segment{Marker: markerComment, Data: []byte(line)})...); err != nil {
		return err
	}
	return out.Flush()
}

// Encode returns a new file of some blocks and segments.
func Encode(j mode.Job, blocks *jpeg.Coefficients, segments []jpeg.Segment) []byte {
	var file bytes.Buffer
	_ = blocks.Encode(j.Jobs).Write(&file, segments...) // a Buffer takes everything
	return file.Bytes()
}
