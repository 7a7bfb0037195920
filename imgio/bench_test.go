package imgio

import (
	"hash/adler32"
	"io"
	"testing"
)

// BenchmarkAdler sets our checksum beside the standard library's, on one band.
func BenchmarkAdler(b *testing.B) {
	data := pattern(1024, 512, gray8, noise).Pix()
	b.Run("ours", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			adlerStart.update(data)
		}
	})
	b.Run("standard", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			adler32.Checksum(data)
		}
	})
}

// BenchmarkPNG writes and reads 24 megapixels: noise, which is stored as a
// scrambled photo is, and a ramp, which is filtered and coded as a plain one is.
func BenchmarkPNG(b *testing.B) {
	benchmarkPNG(b, "noise", noise)
	benchmarkPNG(b, "ramp", ramp)
}

func benchmarkPNG(b *testing.B, name string, texture int) {
	m := pattern(6000, 4000, rgb8, texture)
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
