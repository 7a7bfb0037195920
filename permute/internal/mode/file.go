package mode

import (
	"bytes"
	"io"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/memory"
)

// A File is a picture to scramble or to restore. Each form of it is decoded when a mode first
// asks for it, so that one which works on a JPEG's blocks never pays for its pixels.
type File struct {
	Format    imgio.Format // "" for one that imgio does not write
	Head      []byte       // its first bytes
	Extension string       // of its name, if that is known

	src         io.Reader
	start, size int64        // of the file in src; 0 if that cannot tell
	rewind      func() error // nil if src cannot seek
	data        []byte       // all of the file, once it has been read into memory
	decoding    imgio.DecodeOptions
	image       *imgio.Image
	jpeg        *JPEG
	blocks      *jpeg.Coefficients
	parsed      *jpeg.File
}

// A JPEG is a file of that format, as far as its metadata.
type JPEG struct {
	Bytes []byte
	Meta  imgio.Metadata
}

// NewFile tells a file's format by its first bytes, and reads no more of it.
func NewFile(src io.Reader, decoding *imgio.DecodeOptions) (*File, error) {
	size := memory.Remaining(src)
	head, err := io.ReadAll(io.LimitReader(src, imgio.HeadSize))
	if err != nil {
		return nil, err
	}
	f := &File{Format: imgio.FormatOf(head), Head: head, src: src, size: size, decoding: *decoding}
	if size == 0 {
		f.src = io.MultiReader(bytes.NewReader(head), src)
		return f, nil
	}
	read, err := src.(io.Seeker).Seek(0, io.SeekCurrent)
	f.start = read - int64(len(head))
	f.rewind = func() error {
		_, err := src.(io.Seeker).Seek(-size, io.SeekEnd)
		return err
	}
	return f, err
}

// FileOf returns a file that has been decoded.
func FileOf(m *imgio.Image) *File { return &File{image: m} }

// Reader returns a reader of the whole file. That of a pipe can be read only once, unless a form
// of the file has been asked for before.
func (f *File) Reader() (io.Reader, error) {
	switch {
	case f.data != nil:
		return bytes.NewReader(f.data), nil
	case f.rewind != nil:
		return f.src, f.rewind()
	}
	return f.src, nil
}

// Bytes returns the whole file.
func (f *File) Bytes() ([]byte, error) {
	if f.data != nil {
		return f.data, nil
	}
	src, err := f.Reader()
	if err != nil {
		return nil, err
	}
	f.data, err = memory.ReadAll(src)
	return f.data, err
}

// Size returns the file's length. It has to read all of a pipe for that.
func (f *File) Size() (int64, error) {
	if f.size > 0 {
		return f.size, nil
	}
	data, err := f.Bytes()
	return int64(len(data)), err
}

// OnSized has a function called before the slow part of decoding. See [imgio.DecodeOptions].
func (f *File) OnSized(sized func(width, height int, meta imgio.Metadata)) { f.decoding.Sized = sized }

// JPEG takes a file of that format, and holds it to the limits.
func (f *File) JPEG() (*JPEG, error) {
	if f.jpeg != nil {
		return f.jpeg, nil
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	meta, err := imgio.DecodeMetadata(bytes.NewReader(data), &f.decoding)
	if err != nil {
		return nil, err
	}
	f.jpeg = &JPEG{Bytes: data, Meta: meta}
	return f.jpeg, nil
}

// Blocks returns the markers and the coefficients of a JPEG.
func (f *File) Blocks() (*jpeg.File, *jpeg.Coefficients, error) {
	if f.blocks != nil {
		return f.parsed, f.blocks, nil
	}
	whole, err := f.JPEG()
	if err != nil {
		return nil, nil, err
	}
	f.parsed, err = jpeg.Parse(whole.Bytes)
	if err != nil {
		return nil, nil, err
	}
	f.blocks, err = f.parsed.Coefficients(f.decoding.Jobs)
	return f.parsed, f.blocks, err
}

// Meta returns the file's metadata. For any format but JPEG, that decodes its pixels.
func (f *File) Meta() (imgio.Metadata, error) {
	if f.Format == imgio.JPEG {
		whole, err := f.JPEG()
		if err != nil {
			return nil, err
		}
		return whole.Meta, nil
	}
	m, err := f.Image()
	if err != nil {
		return nil, err
	}
	return m.Meta, nil
}

// Image returns the file's pixels.
func (f *File) Image() (m *imgio.Image, err error) {
	if f.image != nil {
		return f.image, nil
	}
	if f.rewind == nil { // A decoder reads a file in place only if it can seek in it.
		if _, err := f.Bytes(); err != nil {
			return nil, err
		}
	}
	src, err := f.Reader()
	if err != nil {
		return nil, err
	}
	f.image, err = imgio.Decode(src, &f.decoding)
	return f.image, err
}

// TiledImage is [File.Image] for a picture of unrelated tiles. A JPEG stores colour
// coarsely, and its decoder smooths that, which must stop at the edges of tiles. So
// one that was searched for marks, with its colour smoothed, is decoded anew.
func (f *File) TiledImage() (*imgio.Image, error) {
	if f.jpeg != nil && !f.decoding.Tiled {
		if f.image != nil {
			f.decoding.Note = nil // the first reading has said all
		}
		f.image = nil
		f.decoding.Tiled = true
	}
	return f.Image()
}

// ExpectTiles says that any JPEG inside a file of another format, such as TIFF, is of unrelated tiles.
func (f *File) ExpectTiles() { f.decoding.Tiled = f.Format != imgio.JPEG }

// SafeExtension returns the one that a sealed file keeps. It lets nothing into a file's name but a few
// letters and digits.
func SafeExtension(extension string) string {
	extension = strings.TrimPrefix(extension, ".")
	const longest = 10
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	if extension == "" || len(extension) > longest || strings.Trim(extension, allowed) != "" {
		return "bin"
	}
	return extension
}
