package files

import "testing"

func TestNamesAreQuotedForWindows(t *testing.T) {
	if got, ok := quote(`my pictures\it's (1).heic`, "windows"); !ok || got != `"my pictures\it's (1).heic"` {
		t.Errorf("got %s, %v", got, ok)
	}
	for _, name := range []string{"%PATH%.heic", "$home.heic"} {
		if got, ok := quote(name, "windows"); ok {
			t.Errorf("a shell would expand %s", got)
		}
	}
}
