package envelope

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

func TestStandardImagesComeBack(t *testing.T) {
	t.Parallel()
	bounds := image.Rect(3, 4, 30, 25)
	for _, img := range []draw.Image{
		image.NewGray(bounds), image.NewRGBA(bounds), image.NewNRGBA(bounds),
		image.NewRGBA64(bounds), image.NewCMYK(bounds),
	} {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				i := uint16(y*bounds.Dx() + x)
				img.Set(x, y, color.NRGBA64{R: 999 * i, G: 77 * i, B: 5, A: 113 * i})
			}
		}
		scrambled, err := ScrambleImage(img, key, scheme(t, "default,xor"))
		fixture.Check(t, err)
		got, err := RestoreImage(scrambled, key, scheme(t, "default,xor"))
		fixture.Check(t, err)

		for y := range bounds.Dy() {
			for x := range bounds.Dx() {
				before := color.RGBA64Model.Convert(img.At(bounds.Min.X+x, bounds.Min.Y+y))
				after := color.RGBA64Model.Convert(got.At(x, y))
				if before != after {
					t.Fatalf("%T: %v came back as %v", img, before, after)
				}
			}
		}
	}
}

// restoreThroughImagePNG decodes a file with image/png and calls RestoreImage.
func restoreThroughImagePNG(t *testing.T, file []byte, s permute.Scheme) *imgio.Image {
	img, err := png.Decode(bytes.NewReader(file))
	fixture.Check(t, err)
	img, err = RestoreImage(img, key, s)
	fixture.Check(t, err)
	return imgio.FromStd(img)
}

func TestRestoreImageOpensWhatEncryptWrote(t *testing.T) {
	t.Parallel()
	var images []*imgio.Image
	for _, typeName := range directTypes {
		picture, _ := sample(t).Convert(header.LayoutNamed(typeName))
		images = append(images, picture)
	}
	for _, typeName := range []string{"gray8", "rgb8", "rgb16", "rgba8", "palette8"} {
		images = append(images, randomImage(20, 21, 1, typeName))
	}
	for _, text := range []string{"default", "default,xor", "tiles,diffuse"} {
		for _, m := range images {
			file := encrypted(t, fixture.PNG(t, m), Options{Scheme: scheme(t, text)})
			if !sameColours(restoreThroughImagePNG(t, file, scheme(t, text)), m) {
				t.Errorf("%s, %s at %d×%d: the colours differ", text, m.Type(), m.Width, m.Height)
			}
		}
	}
}

// image/png saves ScrambleImage's result without its opaque alpha.
func TestRestoreImageOpensWhatScrambleImageMade(t *testing.T) {
	t.Parallel()
	s := scheme(t, "default,xor")
	for _, typeName := range []string{"gray8", "rgb8", "rgb16"} {
		m, _ := sample(t).Convert(header.LayoutNamed(typeName))
		scrambled, err := ScrambleImage(m.Std(0), key, s)
		fixture.Check(t, err)
		var file bytes.Buffer
		fixture.Check(t, png.Encode(&file, scrambled))
		if !sameColours(restoreThroughImagePNG(t, file.Bytes(), s), m) {
			t.Errorf("%s: the colours differ", typeName)
		}
	}
}

func TestAKeyOfToursIsFittedByEveryCall(t *testing.T) {
	t.Parallel()
	for _, tours := range []string{"tours-8x8.txt", "tours-13x17.txt"} {
		tourKey := readTourKey(t, filepath.Join(vectorsDir, tours))
		m := randomImage(13, 17, 1, "rgba8")
		var file bytes.Buffer
		_, err := Encrypt(t.Context(), &file, bytes.NewReader(fixture.PNG(t, m)), tourKey, nil)
		fixture.Check(t, err)
		written := fixture.Decode(t, file.Bytes())

		if got, err := Apply(t.Context(), m, tourKey, permute.Scheme{}); err != nil || !sameColours(got, written) {
			t.Errorf("%s: Apply differs from Encrypt (%v)", tours, err)
		}
		if got, err := Invert(t.Context(), written, tourKey, permute.Scheme{}); err != nil || !sameColours(got, m) {
			t.Errorf("%s: Invert does not undo Encrypt (%v)", tours, err)
		}
		got, err := RestoreImage(written.Std(0), tourKey, permute.Scheme{})
		if err != nil || !sameColours(imgio.FromStd(got), m) {
			t.Errorf("%s: RestoreImage does not undo Encrypt (%v)", tours, err)
		}
		if _, err := Invert(t.Context(), randomImage(5, 5, 1, "rgb8"), tourKey, permute.Scheme{}); err == nil {
			t.Errorf("%s: tours that fit nothing gave no error", tours)
		}
	}
}
