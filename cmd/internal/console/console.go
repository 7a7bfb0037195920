// Package console prints for the command: results on stdout, and messages and
// progress on stderr.
package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/scramble/cmd/internal/failure"
)

const progressInterval = 100 * time.Millisecond

// screen is the state of stderr. On a terminal, one line of progress may stand
// below the messages.
var screen struct {
	sync.Mutex
	progressWidth int // 0 if there is no such line
	progressTime  time.Time
}

// IsTerminal reports whether a file is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Show writes text to stderr as it is, in place of any line of progress.
func Show(text string) {
	screen.Lock()
	defer screen.Unlock()
	_, _ = os.Stderr.WriteString(eraseProgress() + text) // There is nowhere else to complain.
}

// eraseProgress returns what writes spaces over the line of progress. Windows' classic console would
// show an escape sequence as it is.
func eraseProgress() string {
	width := screen.progressWidth
	if screen.progressWidth = 0; width == 0 {
		return ""
	}
	return "\r" + strings.Repeat(" ", width) + "\r"
}

// ClearProgress erases the line of progress, so that a result can take its place.
func ClearProgress() { Show("") }

func showLine(prefix, message string) { Show(prefix + Printable(message) + "\n") }

// Warn prints a warning, even under --quiet.
func Warn(format string, args ...any) {
	showLine("scramble: warning: ", fmt.Sprintf(format, args...))
}

// Error prints one line for an error's cause and one for each next step.
func Error(err error) { showError(err, failure.Hint(err)) }

// ErrorWithoutHint is for an error whose next step has been shown.
func ErrorWithoutHint(err error) { showError(err, "") }

func showError(err error, hints string) {
	text := "scramble: error: " + Printable(err.Error()) + "\n"
	if errors.Is(err, context.Canceled) {
		text = "scramble: interrupted\n"
	}
	for hint := range strings.Lines(hints) {
		text += "scramble: hint: " + Printable(strings.TrimSuffix(hint, "\n")) + "\n"
	}
	Show(text) // One write keeps the lines together in a batch.
}

// A Reporter prints what --quiet leaves out.
type Reporter struct {
	Quiet bool
}

// Say prints a line about what was done.
func (r Reporter) Say(format string, args ...any) {
	if !r.Quiet {
		showLine("", fmt.Sprintf(format, args...))
	}
}

// Progress redraws the line of progress, if stderr is a terminal. It may be called
// often, since it draws at most ten times a second.
func (r Reporter) Progress(format string, args ...any) {
	if r.Quiet {
		return
	}
	screen.Lock()
	defer screen.Unlock()
	if time.Since(screen.progressTime) < progressInterval {
		return
	}
	screen.progressTime = time.Now()
	if IsTerminal(os.Stderr) {
		line := fmt.Sprintf(format, args...)
		_, _ = os.Stderr.WriteString(eraseProgress() + line)
		screen.progressWidth = utf8.RuneCountInString(line)
	}
}

// Printable keeps a file's name from sending control codes to the terminal.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return '?'
		}
		return c
	}, text)
}
