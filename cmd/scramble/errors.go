package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitWrongSeed   = 3
	exitInterrupted = 130
)

// A failure is an error with the user's next step, and perhaps its own status.
type failure struct {
	error
	hint string
	code int
}

func (f failure) Unwrap() error { return f.error }

func withHint(err error, format string, args ...any) error {
	return failure{error: err, hint: fmt.Sprintf(format, args...)}
}

func usagef(command []string, format string, args ...any) error {
	help := strings.Join(append([]string{"scramble"}, command...), " ")
	return failure{fmt.Errorf(format, args...), fmt.Sprintf("run '%s --help' for usage and examples", help), exitUsage}
}

func exitCode(err error) int {
	var f failure
	switch {
	case err == nil:
		return 0
	case errors.As(err, &f) && f.code != 0:
		return f.code
	case errors.Is(err, envelope.ErrWrongKey):
		return exitWrongSeed
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	return exitFailed
}

// printError writes one line for the cause and one for the next step.
func printError(err error) {
	text := "scramble: error: " + printable(err.Error()) + "\n"
	if errors.Is(err, context.Canceled) {
		text = "scramble: interrupted\n"
	}
	if hint := hintFor(err); hint != "" {
		text += "scramble: hint: " + printable(hint) + "\n"
	}
	screen.print(text)
}

func hintFor(err error) string {
	var f failure
	if errors.As(err, &f) && f.hint != "" {
		return f.hint
	}
	for _, known := range []struct {
		cause error
		hint  string
	}{
		{envelope.ErrWrongKey, "nothing was written; give the very seed or --tour file that it was made with (case and spaces count); an altered header looks the same"},
		{envelope.ErrEdited, "use the file as it was written or, unless it is sealed, pass --anyway to restore what can be"},
		{envelope.ErrVersion, "install a newer scramble"},
		{envelope.ErrNoHeader, "if it is scrambled, the header was stripped; 'scramble decrypt' can still restore it"},
		{imgio.ErrTooLarge, "raise the limit with --max-pixels if you trust the file and have the memory"},
		{imgio.ErrFrame, "choose one with --frame N, counting from 1"},
		{imgio.ErrInexact, "write a PNG, which holds every image"},
		{imgio.ErrMalformed, "get a whole copy of the file, or open it in an editor and save it again"},
		{fs.ErrNotExist, "check the path"},
		{fs.ErrPermission, "check the permissions, or choose another place"},
		{syscall.EROFS, "choose a folder that can be written to"},
		{syscall.ENOSPC, "free some space, or write to another disk; no partial file was kept"},
		{syscall.EFBIG, "raise the limit on file size, or write elsewhere; no partial file was kept"},
		{syscall.EPIPE, "the program reading the output closed it early"},
	} {
		if errors.Is(err, known.cause) {
			return known.hint
		}
	}
	return ""
}

// about puts a file's name before an error in reading it.
func about(name string, err error) error {
	if err == nil || errors.As(err, &failure{}) || errors.As(err, &fileError{}) {
		return err
	}
	err = fmt.Errorf("%s: %w", display(name), err)
	if errors.Is(err, imgio.ErrUnsupported) {
		return withHint(err, "convert it first, as with: magick '%s' out.png; or hide the file as it is with 'scramble encrypt --seal'", strings.ReplaceAll(name, "'", `'\''`))
	}
	return err
}

// A fileError is a system error, under the name that the user knows the file by.
type fileError struct {
	verb, name string
	err        error
}

func (e fileError) Unwrap() error { return e.err }

func (e fileError) Error() string {
	cause := e.err
	if errno := syscall.Errno(0); errors.As(cause, &errno) {
		cause = errno
	}
	return fmt.Sprintf("cannot %s %s: %v", e.verb, e.name, cause)
}
