package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// Stdio is the name of standard input or standard output.
const Stdio = "-"

// stdoutPaths are the names under which systems offer a program its standard output.
var stdoutPaths = []string{"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/proc/thread-self/fd/1"}

// ParseOutput returns [Stdio] for a path such as /dev/stdout, and any other name as it
// is. Such a path may lead to the shell's own file, which must not be replaced.
func ParseOutput(name string) (string, error) {
	if slices.Contains(stdoutPaths, filepath.ToSlash(filepath.Clean(name))) {
		return Stdio, nil
	}
	return name, nil
}

// InputName returns the name by which messages call an input.
func InputName(name string) string {
	if name == Stdio {
		return "standard input"
	}
	return name
}

// OutputName returns the name by which messages call an output.
func OutputName(name string) string {
	if name == Stdio {
		return "standard output"
	}
	return name
}

// Extension returns a path's extension in lower case, with its dot.
func Extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Stem returns a path without its extension. A name such as .profile has none.
func Stem(name string) string {
	if filepath.Ext(name) == filepath.Base(name) {
		return name
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
