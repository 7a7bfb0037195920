package codec

import (
	"fmt"
	"slices"
	"testing"
)

func TestFlawsAreListedOnceAndNotWithoutEnd(t *testing.T) {
	var list Flaws
	for i := range 1000 {
		list.Add("flaw %d", i/2)
	}
	if len(list) != maxFlaws+1 || list[1] != "flaw 1" || slices.Contains(list, fmt.Sprint("flaw ", maxFlaws)) {
		t.Errorf("got %q", list)
	}
}
