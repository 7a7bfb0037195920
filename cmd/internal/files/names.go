package files

import (
	"path/filepath"
	"strings"
)

// Stdio is the name of standard input or standard output.
const Stdio = "-"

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

// Stem returns a path without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
