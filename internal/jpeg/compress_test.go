package jpeg

import (
	"bytes"
	"image"
	"image/color"
	stdjpeg "image/jpeg"
	"math"
	"testing"
)

func TestAFineStepGivesThePictureBackInAnotherDecoder(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {7, 33}, {50, 17}} {
		for _, channels := range []int{1, 3} {
			var pix []byte
			for i := range size.X * size.Y {
				brightness := 120 + 60*math.Sin(float64(i%size.X)*0.9)*math.Cos(float64(i/size.X)*1.3)
				for channel := range channels {
					pix = append(pix, byte(brightness)+byte(25*channel))
				}
			}
			var file bytes.Buffer
			if err := NewSpectrum(pix, size, 2).Quantised(1, 2).Encode(2).Write(&file); err != nil {
				t.Fatal(err)
			}
			m, err := stdjpeg.Decode(&file)
			if err != nil {
				t.Fatal(err)
			}
			for i, want := range pix {
				c := color.RGBAModel.Convert(m.At(i/channels%size.X, i/channels/size.X)).(color.RGBA)
				if got := []byte{c.R, c.G, c.B}[i%channels]; max(got, want)-min(got, want) > 3 {
					t.Fatalf("%v with %d channels: sample %d is %d, want %d", size, channels, i, got, want)
				}
			}
		}
	}
}
