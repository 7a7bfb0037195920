package picture

import (
	"bytes"
	"testing"

	"example.com/scramble/imgio"
)

func TestAlikeWidensBothImages(t *testing.T) {
	grey := imgio.New(1, 1, imgio.Layout{Color: imgio.GrayAlpha, Depth: 8})
	copy(grey.Pix(), []byte{0x10, 0x80})
	grey.Frames = append(grey.Frames, imgio.Frame{Pix: []byte{0, 0}})
	colour := imgio.New(1, 1, imgio.Layout{Color: imgio.RGB, Depth: 16})
	copy(colour.Pix(), []byte{1, 2, 3, 4, 5, 6})

	a, b := Alike(grey, colour)

	if want := []byte{0x10, 0x10, 0x10, 0x10, 0x10, 0x10, 0x80, 0x80}; !bytes.Equal(a.Pix(), want) {
		t.Errorf("the grey image became %v, want %v", a.Pix(), want)
	}
	if want := []byte{1, 2, 3, 4, 5, 6, 0xff, 0xff}; !bytes.Equal(b.Pix(), want) {
		t.Errorf("the colour image became %v, want %v", b.Pix(), want)
	}
	if len(a.Frames) != 1 || len(grey.Frames) != 2 {
		t.Errorf("got %d frames and left %d, want 1 and 2", len(a.Frames), len(grey.Frames))
	}
}
