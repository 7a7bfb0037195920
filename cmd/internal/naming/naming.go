// Package naming puts together the name and the size of a restored file, for the command and the page alike.
package naming

import (
	"fmt"
	"slices"
	"strings"

	"example.com/scramble/permute/envelope"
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

// Arrival returns the size at which a panel's picture arrives, as in "1280×960 of 4032×3024".
func Arrival(h envelope.Header) string {
	size := fmt.Sprintf("%d×%d", h.Fitted.X, h.Fitted.Y)
	if h.Fitted == h.Original {
		return size
	}
	return fmt.Sprintf("%s of %d×%d", size, h.Original.X, h.Original.Y)
}

// Distinct numbers the names that would be one file on some system, as a.png and a-2.png.
func Distinct(names []string) (distinct []string) {
	taken := map[string]bool{}
	for _, name := range names {
		stem, _, _ := strings.Cut(name, ".")
		free := name
		for n := 2; taken[strings.ToLower(free)]; n++ {
			free = fmt.Sprint(stem, "-", n, name[len(stem):])
		}
		taken[strings.ToLower(free)] = true
		distinct = append(distinct, free)
	}
	return distinct
}
