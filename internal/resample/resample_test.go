package resample

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio/raster"
)

func noise(size image.Point, l raster.Layout) *raster.Image {
	m := raster.New(size.X, size.Y, l)
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix())
	for i := range m.Pix() { // The peer clips between its two passes.
		m.Pix()[i] = 80 + m.Pix()[i]/3
	}
	return m
}

func TestScalingAgreesWithAPeer(t *testing.T) {
	for _, l := range []raster.Layout{raster.Gray8, raster.RGB8} {
		m := noise(image.Pt(97, 61), l)
		for _, size := range []image.Point{{40, 25}, {96, 60}, {150, 40}} {
			ours := To(m, size, 2)
			theirs, _ := raster.FromStd(imaging.Resize(m.Std(0), size.X, size.Y, imaging.Lanczos)).Convert(l)
			const edge = 5 // where the peer leaves out what we repeat
			for y := edge; y < size.Y-edge; y++ {
				for i := edge * l.PixelSize(); i < (size.X-edge)*l.PixelSize(); i++ {
					if a, b := ours.Row(y)[i], theirs.Row(y)[i]; max(a, b)-min(a, b) > 1 {
						t.Fatalf("%s at %v: sample %d of row %d is %d, and the peer's %d", l.Type(), size, i, y, a, b)
					}
				}
			}
		}
	}
}

func TestWholePixelsAreCopiedOrMirroredExactly(t *testing.T) {
	m := noise(image.Pt(9, 7), raster.RGB8)
	if !bytes.Equal(To(m, m.Size(), 1).Pix(), m.Pix()) {
		t.Error("a copy differs")
	}
	const mirrored = 2
	got := Lanczos.Part(m, Span{Start: 9}, Span{End: 7}, m.Size(), 1)
	if !bytes.Equal(got.Pix(), m.Turned(mirrored, 1).Pix()) {
		t.Error("a mirror image differs")
	}
	beyond := Lanczos.Part(m, Span{Start: 20, End: 21}, Span{Start: -5, End: -4}, image.Pt(1, 1), 1)
	if !bytes.Equal(beyond.Pix(), m.Row(0)[8*3:]) {
		t.Error("the corner is not repeated beyond the picture")
	}
}
