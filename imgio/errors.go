package imgio

import (
	"errors"
	"fmt"
	"io"
)

// The kinds of error that Decode returns, each wrapped with its details.
var (
	ErrMalformed   = errors.New("damaged")     // the file breaks its format's rules, or is cut short
	ErrUnsupported = errors.New("unsupported") // a format, or a kind of one, that is not read
	ErrTooLarge    = errors.New("too large")   // more pixels than MaxPixels
	ErrFrame       = errors.New("no one frame chosen")
)

// ErrInexact is wrapped by the error for an image that a format cannot hold,
// and by that for an unknown format.
var ErrInexact = errors.New("the format cannot hold the image")

var (
	errTruncated    = kindError{kind: ErrMalformed, text: "the file is truncated: it ends before the image does"}
	errMetadataSize = unsupported("more than %d MiB of metadata", MaxMetadata>>20)
)

// A kindError wraps one of the exported errors without repeating its words.
type kindError struct {
	kind error
	text string
}

func (e kindError) Error() string { return e.text }
func (e kindError) Unwrap() error { return e.kind }

func errorOfKind(kind error, format string, args ...any) error {
	return kindError{kind: kind, text: fmt.Sprintf(format, args...)}
}

func malformed(format string, args ...any) error {
	return errorOfKind(ErrMalformed, "the file is damaged: "+format, args...)
}

func unsupported(format string, args ...any) error {
	return errorOfKind(ErrUnsupported, format+" is not supported", args...)
}

// fromLibrary gives a kind to the error of another package's decoder.
func fromLibrary(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errTruncated
	}
	return malformed("%v", err)
}
