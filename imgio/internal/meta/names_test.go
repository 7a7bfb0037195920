package meta

import (
	"slices"
	"testing"
)

func TestALongFamilyIsCutShort(t *testing.T) {
	var names []string
	for tag := range uint16(40) {
		names = append(names, TIFFTagName(tag/2))
	}
	want := []string{"the TIFF tags 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 8 more"}
	if got := Summarise(names); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
