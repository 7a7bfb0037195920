package jpeg

import (
	"bytes"
	"image"
	stdjpeg "image/jpeg"
	"math/rand/v2"
	"testing"
)

func TestSamplesAreThePixelsOfAGreyPicture(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 43, 29))
	_, err := rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	check(t, err)
	var file bytes.Buffer
	check(t, stdjpeg.Encode(&file, picture, nil))
	pixels := pixelsOf(t, file.Bytes(), PixelOptions{})
	_, blocks := decoded(t, file.Bytes())

	size := blocks.PlaneSize(0)
	for _, area := range []image.Rectangle{{Max: size}, image.Rect(5, 9, 37, 16), image.Rect(42, 28, 43, 29)} {
		samples := blocks.Samples(0, area)
		if samples.Rect != area {
			t.Fatalf("asked for %v, and got %v", area, samples.Rect)
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			got := samples.Pix[samples.PixOffset(area.Min.X, y):][:area.Dx()]
			if !bytes.Equal(got, pixels[y*picture.Stride+area.Min.X:][:area.Dx()]) {
				t.Errorf("row %d of %v differs", y, area)
			}
		}
	}
}
