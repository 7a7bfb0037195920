package imgio

import (
	"io"
	"testing"

	"example.com/scramble/imgio/raster"
)

// BenchmarkPNG writes and reads 24 megapixels: noise, which is stored as a
// scrambled photo is, and a ramp, which is filtered and coded as a plain one is.
func BenchmarkPNG(b *testing.B) {
	benchmarkPNG(b, "noise", noise)
	benchmarkPNG(b, "ramp", ramp)
}

func benchmarkPNG(b *testing.B, name string, texture int) {
	m := pattern(6000, 4000, raster.RGB8, texture)
	file := encoded(b, m, nil)
	b.Run(name+"/encode", func(b *testing.B) {
		for b.Loop() {
			if err := Encode(io.Discard, m, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run(name+"/decode", func(b *testing.B) {
		for b.Loop() {
			decoded(b, file)
		}
	})
}
