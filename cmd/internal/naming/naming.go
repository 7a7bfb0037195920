// Package naming puts together the name of a restored file, for the command and the page alike.
package naming

import (
	"slices"
	"strings"
)

// Join returns a stem such as "x.restored" with its extension. A sealed x.tar.gz keeps only "gz",
// and programs know such a file by both its extensions, so it comes back as x.restored.tar.gz.
func Join(stem, extension string) string {
	archive, isArchive := strings.CutSuffix(stem, ".tar.restored")
	if isArchive && slices.Contains([]string{"gz", "bz2", "xz", "zst", "lz", "lz4", "z"}, strings.ToLower(extension)) {
		stem = archive + ".restored.tar"
	}
	return stem + "." + extension
}
