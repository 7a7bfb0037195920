package knight

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// If the frozen files compile alone, no change to a free file can reach the format.
func TestFrozenFilesStandAlone(t *testing.T) {
	names, err := filepath.Glob("keyed_*.go")
	if err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build")
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(string(source), "// Frozen:") {
			t.Errorf("%s does not begin by saying that it is frozen", name)
		}
		if !strings.HasSuffix(name, "_test.go") {
			build.Args = append(build.Args, name)
		}
	}
	if output, err := build.CombinedOutput(); err != nil {
		t.Errorf("the frozen files need a free one: %v\n%s", err, output)
	}
}
