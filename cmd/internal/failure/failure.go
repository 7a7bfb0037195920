// Package failure gives an error the two things that the command adds to it: a
// hint at the user's next step, and an exit status.
package failure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"

	"example.com/scramble/permute/envelope"
)

// The exit statuses.
const (
	StatusDone        = 0
	StatusFailed      = 1
	StatusUsage       = 2
	StatusWrongSeed   = 3
	StatusInterrupted = 130
)

// An Error is an error with a hint or a status of its own. Either may be left
// zero, and then follows from the cause.
type Error struct {
	Cause  error
	Hint   string
	Status int
}

func (e Error) Error() string { return e.Cause.Error() }
func (e Error) Unwrap() error { return e.Cause }

// WithHint adds the user's next step to an error.
func WithHint(err error, format string, args ...any) error {
	return Error{Cause: err, Hint: fmt.Sprintf(format, args...)}
}

// A usageError is a mistake in the command line. Its hint points to the help.
type usageError struct {
	message string
	command string // such as "scramble tour"; empty until InCommand fills it in
}

func (e *usageError) Error() string { return e.message }

func (e *usageError) hint() string {
	return fmt.Sprintf("run '%s --help' for usage and examples", cmp.Or(e.command, "scramble"))
}

// Usagef reports a mistake in the command line.
func Usagef(format string, args ...any) error {
	return &usageError{message: fmt.Sprintf(format, args...)}
}

// InCommand makes a usage error point to the help of a command, such as
// "scramble tour". It returns any other error as it is.
func InCommand(command string, err error) error {
	if usage, ok := errors.AsType[*usageError](err); ok {
		usage.command = command
	}
	return err
}

// A fileError is a system error, under the name that the user knows the file by.
type fileError struct {
	verb, name string
	cause      error
}

// Cannot reports a system error as "cannot VERB NAME: reason". It leaves out the
// path in the system's own message, which may be that of a temporary file.
func Cannot(verb, name string, cause error) error {
	return fileError{verb: verb, name: name, cause: cause}
}

func (e fileError) Unwrap() error { return e.cause }

func (e fileError) Error() string {
	reason := e.cause
	if errno, ok := errors.AsType[syscall.Errno](reason); ok {
		reason = errno
	}
	return fmt.Sprintf("cannot %s %s: %v", e.verb, e.name, reason)
}

// IsWorded reports whether an error was made by this package, and so already
// says all that the user needs.
func IsWorded(err error) bool {
	return errors.As(err, new(Error)) || errors.As(err, new(fileError)) || errors.As(err, new(*usageError))
}

// Status returns the exit status for an error, which may be nil.
func Status(err error) int {
	if own, ok := errors.AsType[Error](err); ok && own.Status != 0 {
		return own.Status
	}
	switch {
	case err == nil:
		return StatusDone
	case errors.As(err, new(*usageError)):
		return StatusUsage
	case errors.Is(err, envelope.ErrWrongKey):
		return StatusWrongSeed
	case errors.Is(err, context.Canceled):
		return StatusInterrupted
	}
	return StatusFailed
}
