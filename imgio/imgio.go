// Package imgio moves exact pixels and metadata in and out of image files.
//
// [Decode] reads PNG, APNG, JPEG, GIF, BMP, TIFF, WebP and PBM/PGM/PPM into an
// [Image], upright and with its samples as the file had them. [Encode] writes
// one. Whatever cannot be read truly is an error, and whatever a format cannot
// hold is an error or a note: nothing changes in silence.
//
// An Image follows PNG's model, which holds every one of these formats. Alpha
// is never premultiplied.
package imgio

import (
	"image"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// These types are shared with the formats, so package raster defines them.
type (
	// An Image is a picture or an animation. See [raster.Image] for its fields and methods.
	Image = raster.Image
	// A Frame holds one picture's pixels. See [raster.Frame] for its fields.
	Frame = raster.Frame
	// A Layout says what the bytes of a pixel mean. See [raster.Layout] for its fields and methods.
	Layout = raster.Layout
	// A Color is a set of channels. See [raster.Color] for its methods.
	Color = raster.Color
	// Metadata is a list of chunks. See [raster.Metadata] for its methods.
	Metadata = raster.Metadata
	// A Chunk is a piece of metadata. See [raster.Chunk] for its fields and methods.
	Chunk = raster.Chunk
	// A Note is something that a user should know. See [raster.Note] for its fields.
	Note = raster.Note
	// A NoteKind says what a [Note] is about. See [raster.NoteKind] for what each means.
	NoteKind = raster.NoteKind
)

// The colour types, and the kinds of note.
const (
	Gray      = raster.Gray
	RGB       = raster.RGB
	Paletted  = raster.Paletted
	GrayAlpha = raster.GrayAlpha
	RGBA      = raster.RGBA

	NoteFlaw       = raster.NoteFlaw
	NoteLeftOut    = raster.NoteLeftOut
	NoteInexact    = raster.NoteInexact
	NoteCompressed = raster.NoteCompressed
)

// The limits and sizes of reading.
const (
	DefaultMaxPixels = codec.DefaultMaxPixels // 500 million over all frames, unless DecodeOptions sets another
	MaxMetadata      = meta.MaxSize           // the most metadata that a file may hold: 64 MiB
	HeadSize         = codec.HeadSize         // how many of a file's first bytes tell its format
)

// The kinds of error, each wrapped with its details.
var (
	ErrMalformed   = fault.ErrMalformed   // the file breaks its format's rules, or is cut short
	ErrUnsupported = fault.ErrUnsupported // a format, or a kind of one, that is not read
	ErrTooLarge    = codec.ErrTooLarge    // more pixels than MaxPixels
	ErrFrame       = codec.ErrFrame       // no one page was chosen, or one that the file lacks
	ErrInexact     = codec.ErrInexact     // the format cannot hold the image, or is unknown
)

// ErrDocument is wrapped, as well as [ErrUnsupported], by the error for a PDF or an SVG,
// which has no pixels until a program draws it.
var ErrDocument = fault.New(ErrUnsupported, "the file is a document")

// ErrArchive is wrapped, as well as [ErrUnsupported], by the error for a zip, which may
// hold pictures and is none.
var ErrArchive = fault.New(ErrUnsupported, "the file is an archive")

// New returns an image of one frame whose samples are all 0.
func New(width, height int, l Layout) *Image { return raster.New(width, height, l) }

// FromStd copies an image of the standard library, losing none of its colours.
func FromStd(src image.Image) *Image { return raster.FromStd(src) }

// TextChunk returns a chunk that holds text under a keyword, as [raster.TextChunk] does.
func TextChunk(keyword, text string) Chunk { return raster.TextChunk(keyword, text) }
