package codec

import (
	"errors"
	"io"

	"example.com/scramble/internal/fault"
)

// These kinds of error are described in imgio, which exports them.
var (
	ErrTooLarge = errors.New("too large")
	ErrFrame    = errors.New("no one frame chosen")
	ErrInexact  = errors.New("the format cannot hold the image")
)

// Malformed returns the error for a file that breaks its format's rules.
func Malformed(format string, args ...any) error {
	return fault.New(fault.ErrMalformed, "the file is damaged: "+format, args...)
}

// Unsupported returns the error for a kind of file that is not read.
func Unsupported(format string, args ...any) error {
	return fault.New(fault.ErrUnsupported, format+" is not supported", args...)
}

// FromLibrary gives a kind to the error of another package's decoder.
func FromLibrary(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fault.ErrTruncated
	}
	return Malformed("%v", err)
}
