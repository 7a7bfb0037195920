package png

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// checkAdler sums data whole, and in two parts that are then joined.
func checkAdler(t rapid.TB, data []byte, cut int) {
	want := adler(adler32.Checksum(data))
	if adlerStart.update(data) != want {
		t.Fatal("the checksum differs from hash/adler32's")
	}
	first := adlerStart.update(data[:cut])
	second := adlerStart.update(data[cut:])
	if first.concat(second, len(data)-cut) != want {
		t.Fatal("the joined checksum differs from hash/adler32's")
	}
}

func TestAdler(t *testing.T) {
	likeliestToOverflow := bytes.Repeat([]byte{0xff}, 3<<20+5)
	checkAdler(t, likeliestToOverflow, 70_000)
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 20, 200).Draw(t, "data")
		checkAdler(t, data, rapid.IntRange(0, len(data)).Draw(t, "cut"))
	})
}

// BenchmarkAdler sets our checksum beside the standard library's, on one band.
func BenchmarkAdler(b *testing.B) {
	data := make([]byte, 512<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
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
