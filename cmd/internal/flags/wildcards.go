package flags

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// expandWildcards does for operands what Windows' shells leave to the program. A pattern
// that matches nothing stays as it is, and is then reported as a missing file.
func expandWildcards(operands []string) []string {
	var expanded []string
	for _, operand := range operands {
		names := glob(operand)
		if len(names) == 0 {
			names = []string{operand}
		}
		expanded = append(expanded, names...)
	}
	return expanded
}

// glob differs from filepath.Glob as Windows does: it ignores case, and only * and ? are
// special. Like a Unix shell, it matches a leading dot only with a dot.
func glob(pattern string) []string {
	volume := filepath.VolumeName(pattern) // It may hold a question mark, as in \\?\C:.
	if !strings.ContainsAny(pattern[len(volume):], "*?") {
		return []string{pattern}
	}
	const separator = string(filepath.Separator)
	folders, last := filepath.Split(strings.TrimRight(filepath.FromSlash(pattern), separator))
	last = strings.ReplaceAll(strings.ToLower(last), "[", "[[]")

	var names []string
	for _, folder := range glob(folders) {
		entries, _ := os.ReadDir(cmp.Or(folder, ".")) // What cannot be listed holds no match.
		for _, entry := range entries {
			isMatch, _ := filepath.Match(last, strings.ToLower(entry.Name()))
			isHidden := strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(last, ".")
			if isMatch && !isHidden {
				names = append(names, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return names
}
