package flags

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWildcardsAreExpandedAsOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range strings.Fields("a.png B.PNG c.jpg .hidden.png a[1].png in/d.png [x]/e.png") {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	tests := map[string]string{
		"*.png":          "B.PNG a.png a[1].png",
		"?.png - c.*":    "B.PNG a.png - c.jpg",
		"a[1]*":          "a[1].png",
		"[x]/*":          "[x]/e.png",
		"*/*.png":        "[x]/e.png in/d.png",
		"*/d.png":        "in/d.png",
		".h*":            ".hidden.png",
		"*.gif gone.png": "*.gif gone.png",
	}
	for line, want := range tests {
		got := filepath.ToSlash(strings.Join(expandWildcards(strings.Fields(line)), " "))
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
