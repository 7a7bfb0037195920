package imgio

import (
	"errors"
	"io"

	"example.com/scramble/internal/fault"
)

// The kinds of error that Decode returns, each wrapped with its details.
var (
	ErrMalformed   = fault.ErrMalformed      // the file breaks its format's rules, or is cut short
	ErrUnsupported = fault.ErrUnsupported    // a format, or a kind of one, that is not read
	ErrTooLarge    = errors.New("too large") // more pixels than MaxPixels
	ErrFrame       = errors.New("no one frame chosen")
)

// ErrDocument is wrapped, as well as [ErrUnsupported], by the error for a PDF or an SVG,
// which has no pixels until a program draws it.
var ErrDocument = fault.New(ErrUnsupported, "the file is a document")

// ErrInexact is wrapped by the error for an image that a format cannot hold,
// and by that for an unknown format.
var ErrInexact = errors.New("the format cannot hold the image")

var errMetadataSize = unsupported("more than %d MiB of metadata", MaxMetadata>>20)

func malformed(format string, args ...any) error {
	return fault.New(ErrMalformed, "the file is damaged: "+format, args...)
}

func unsupported(format string, args ...any) error {
	return fault.New(ErrUnsupported, format+" is not supported", args...)
}

// fromLibrary gives a kind to the error of another package's decoder.
func fromLibrary(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fault.ErrTruncated
	}
	return malformed("%v", err)
}
