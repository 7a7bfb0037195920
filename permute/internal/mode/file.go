package mode

import (
	"bytes"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute/internal/header"
)

// A File is a scrambled file that is being identified, restored or inspected.
type File struct {
	Format imgio.Format
	Bytes  []byte // all of it, if some mode is native to its format
	Meta   imgio.Metadata

	Header header.Header  // what its header says, or else its marks
	Signed *header.Signed // nil if it has no header
	Mark   any            // what the step Recognise has found, for the same mode's later steps

	// Unknown says why no mode recognised the file. Suspicion, if a mode sets it, is the
	// likeliest cause if no guess then brings out a picture.
	Unknown   error
	Suspicion func() error

	decoding imgio.DecodeOptions
	image    *imgio.Image       // nil until it is asked for
	blocks   *jpeg.Coefficients // likewise
}

// FileOf returns a file that has been decoded.
func FileOf(m *imgio.Image) *File { return &File{Meta: m.Meta, image: m} }

// LazyFile returns a file whose pixels are decoded only if a mode asks for them.
func LazyFile(data []byte, decoding imgio.DecodeOptions) (*File, error) {
	meta, err := imgio.DecodeMetadata(bytes.NewReader(data), &decoding)
	return &File{Format: imgio.FormatOf(data), Bytes: data, Meta: meta, decoding: decoding}, err
}

// Image returns the file's pixels, and decodes them only once.
func (f *File) Image() (m *imgio.Image, err error) {
	if f.image == nil {
		f.image, err = imgio.Decode(bytes.NewReader(f.Bytes), &f.decoding)
	}
	return f.image, err
}

// TiledImage is [File.Image] for a picture of unrelated tiles. A JPEG stores colour
// coarsely, and its decoder smooths that, which must stop at the edges of tiles. So
// one that was searched for marks, with its colour smoothed, is decoded anew.
func (f *File) TiledImage() (*imgio.Image, error) {
	if f.Bytes != nil && !f.decoding.Tiled {
		if f.image != nil {
			f.decoding.Note = nil // the first reading has said all
		}
		f.image = nil
		f.decoding.Tiled = true
	}
	return f.Image()
}

// Blocks returns the coefficients of a JPEG, and decodes them only once.
func (f *File) Blocks() (*jpeg.Coefficients, error) {
	if f.blocks != nil {
		return f.blocks, nil
	}
	parsed, err := jpeg.Parse(f.Bytes)
	if err != nil {
		return nil, err
	}
	f.blocks, err = parsed.Coefficients(f.decoding.Jobs)
	return f.blocks, err
}
