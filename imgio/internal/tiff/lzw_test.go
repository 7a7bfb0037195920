package tiff

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/image/tiff/lzw"
	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/raw"
)

// randomLZW returns n valid codes, with a clearing after each run of them, and the end.
func randomLZW(n, run int, rng *rand.Rand) []byte {
	var text strings.Builder
	width := lzwMinWidth
	newest := lzwEnd // the highest code that may come next
	put := func(code int) { fmt.Fprintf(&text, "%0*b", width, code) }
	for i := range n {
		if i%run == 0 {
			put(lzwClear)
			width = lzwMinWidth
			newest = lzwEnd
		}
		code := rng.IntN(newest + 1)
		if rng.IntN(10) == 0 {
			code = newest
		}
		if code == lzwClear || code == lzwEnd {
			code = 0
		}
		put(code)
		newest++
		if newest+1 == 1<<width {
			width++
		}
	}
	put(lzwEnd)
	bits := []byte(text.String())
	for i := range bits {
		bits[i] -= '0'
	}
	packed := make([]byte, raw.CeilDiv(len(bits), 8))
	raw.Pack(packed, bits, 1)
	return packed
}

func TestLZWAgreesWithXImage(t *testing.T) {
	var ours lzwReader // it is used again, as for the strips of a page
	rapid.Check(t, func(t *rapid.T) {
		const longestRun = lzwCodes - lzwEnd - 2
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		run := rapid.SampledFrom([]int{1, 300, 2000, longestRun}).Draw(t, "run")
		codes := randomLZW(5000, run, rng)
		want, err := io.ReadAll(lzw.NewReader(bytes.NewReader(codes), lzw.MSB, 8))
		if err != nil {
			t.Fatal(err)
		}
		ours.reset(bufio.NewReader(bytes.NewReader(codes)))
		got, err := io.ReadAll(iotest.HalfReader(&ours))
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %d bytes and %v, want %d bytes", len(got), err, len(want))
		}
	})
}
