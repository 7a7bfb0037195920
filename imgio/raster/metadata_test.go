package raster

import (
	"reflect"
	"slices"
	"testing"

	"example.com/scramble/imgio/internal/meta"
)

func TestCompressedText(t *testing.T) {
	heads := map[string]string{"zTXt": "Title\x00\x00", "iTXt": "Title\x00\x01\x00de\x00Titel\x00"}
	for chunkType, head := range heads {
		chunk := Chunk{Type: chunkType, Data: append([]byte(head), meta.Deflate([]byte("text"))...)}
		keyword, text := chunk.Text()
		if keyword != "Title" || text != "text" {
			t.Errorf("%s: %q is %q", chunkType, keyword, text)
		}
	}
}

func TestWithoutLayout(t *testing.T) {
	var metadata Metadata
	for _, chunkType := range []string{"bKGD", "gAMA", "hIST", "sBIT", "PLTE", "mxVl", "tEXt"} {
		metadata = append(metadata, Chunk{Type: chunkType})
	}
	before := slices.Clone(metadata)

	want := Metadata{{Type: "gAMA"}, {Type: "tEXt"}}
	if got := metadata.WithoutLayout(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if !reflect.DeepEqual(metadata, before) {
		t.Errorf("the receiver became %v", metadata)
	}
}
