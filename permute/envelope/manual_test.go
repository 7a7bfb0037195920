package envelope

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/scramble/permute/internal/fixture"
)

func TestTheManualShowsOnlyCodeThatRuns(t *testing.T) {
	squeezed := func(code []byte) string { return strings.Join(strings.Fields(string(code)), " ") }
	var examples string
	for _, pattern := range []string{"../../*/example_test.go", "../*/example_test.go"} {
		names, err := filepath.Glob(pattern)
		fixture.Check(t, err)
		for _, name := range names {
			examples += squeezed(fixture.Read(t, name))
		}
	}

	manual := fixture.Read(t, "../../docs/library.md")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(blocks) == 0 {
		t.Error("the manual has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(examples, squeezed(block[1])) {
			t.Errorf("no Example has this code:\n%s", block[1])
		}
	}
}
