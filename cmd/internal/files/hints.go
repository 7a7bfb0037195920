package files

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/permute/envelope"
)

// About puts an input's name before an error that a library found in it. Where the next
// step is a command, the hint spells it out for that input.
func About(name string, err error) error {
	if err == nil || failure.IsWorded(err) {
		return err
	}
	named := fmt.Errorf("%s: %w", InputName(name), err)
	if !errors.Is(err, envelope.ErrNoHeader) {
		return named
	}
	if word, ok := ShellWord(name); ok {
		const hint = "if it is scrambled, the header was stripped; to restore it, run: scramble decrypt %s"
		return failure.WithHint(named, hint, word)
	}
	return named
}

// ShellWord writes an input's name as one argument for the user's shell. It is not ok
// for an input that cannot be read again, or a name that cannot be printed.
func ShellWord(name string) (word string, ok bool) {
	file, err := os.Stat(name)
	if name == Stdio || err != nil || !file.Mode().IsRegular() || console.Printable(name) != name {
		return "", false
	}
	if strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/dev/shm/") {
		return "", false // A name such as /dev/stdin means another file to the next command.
	}
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "+") {
		name = "./" + name // It would be taken for a flag.
	}
	return quote(name, runtime.GOOS)
}

var needsNoQuotes = regexp.MustCompile(`^[\w./-]+$`)

// quote suits sh, bash, zsh and fish alike, or on Windows both cmd and PowerShell.
func quote(word, system string) (quoted string, ok bool) {
	switch {
	case needsNoQuotes.MatchString(word):
		return word, true
	case system == "windows":
		// No one spelling keeps these characters from both shells.
		return `"` + word + `"`, !strings.ContainsAny(word, "%$`“”„")
	}
	// A backslash goes outside the quotes, because fish reads it as an escape inside.
	return "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(word) + "'", true
}
