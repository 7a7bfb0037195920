// Package fault has errors that carry a kind, and the kinds that all readers of image
// files share. Package imgio exports those.
package fault

import (
	"errors"
	"fmt"
)

// The kinds of a file that cannot be read.
var (
	ErrMalformed   = errors.New("damaged")
	ErrUnsupported = errors.New("unsupported")
	ErrTruncated   = New(ErrMalformed, "the file is truncated: it ends before the image does")
)

// New returns an error that wraps a kind without repeating the kind's own words.
func New(kind error, format string, args ...any) error {
	return &kindError{kind: kind, text: fmt.Sprintf(format, args...)}
}

type kindError struct {
	kind error
	text string
}

func (e *kindError) Error() string { return e.text }
func (e *kindError) Unwrap() error { return e.kind }
