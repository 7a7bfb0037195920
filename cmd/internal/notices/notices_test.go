package notices

import (
	"strings"
	"testing"
)

func TestTheCommandsNoticesAreWhole(t *testing.T) {
	text, err := Of("example.com/scramble/cmd/scramble")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"The Go Authors", "\nfilippo.io/age v", "Klaus Post", "Bigelow & Holmes", "Moshier"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "chromedp") {
		t.Error("the notices name a module that only tests use")
	}
}
