package imgio

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"reflect"
	"testing"
)

// animatedGIF returns four frames on a screen of 3×1, which use each disposal.
// Colour 0 is transparent, and colour n is a red of 10n.
func animatedGIF(t *testing.T) []byte {
	colours := color.Palette{color.RGBA{}}
	for _, red := range []uint8{10, 20, 30} {
		colours = append(colours, color.RGBA{R: red, A: 255})
	}
	frame := func(left int, pix ...byte) *image.Paletted {
		bounds := image.Rect(left, 0, left+len(pix), 1)
		return &image.Paletted{Pix: pix, Stride: len(pix), Rect: bounds, Palette: colours}
	}
	g := &gif.GIF{
		Image:     []*image.Paletted{frame(0, 1, 1, 1), frame(1, 2, 0), frame(0, 3), frame(2, 2)},
		Disposal:  []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone},
		Delay:     []int{5, 10, 15, 20},
		LoopCount: 2,
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, g); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAnimationIsComposited(t *testing.T) {
	m := decoded(t, animatedGIF(t))
	want := []Frame{
		{Pix: []byte{10, 0, 0, 255, 10, 0, 0, 255, 10, 0, 0, 255}, Delay: [2]uint16{5, 100}},
		{Pix: []byte{10, 0, 0, 255, 20, 0, 0, 255, 10, 0, 0, 255}, Delay: [2]uint16{10, 100}},
		{Pix: []byte{30, 0, 0, 255, 10, 0, 0, 255, 10, 0, 0, 255}, Delay: [2]uint16{15, 100}},
		{Pix: []byte{0, 0, 0, 0, 10, 0, 0, 255, 20, 0, 0, 255}, Delay: [2]uint16{20, 100}},
	}
	if m.Plays != 3 || !reflect.DeepEqual(m.Frames, want) {
		t.Errorf("%d plays of %v", m.Plays, m.Frames)
	}
}

func TestAnimationSurvivesBeingWritten(t *testing.T) {
	m := decoded(t, animatedGIF(t))
	for _, format := range []Format{PNG, GIF} {
		again := decoded(t, encoded(t, m, &EncodeOptions{Format: format}))
		if !reflect.DeepEqual(again, m) {
			t.Errorf("through %s: %+v", format, again)
		}
	}
}

func TestOneFrameOfAnAnimation(t *testing.T) {
	third := decodedWith(t, animatedGIF(t), &DecodeOptions{Frame: 3})
	if len(third.Frames) != 1 || third.Pix()[0] != 30 {
		t.Errorf("got %v", third.Frames)
	}
}
