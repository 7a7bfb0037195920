package imgio

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
)

func TestPNMSpellings(t *testing.T) {
	greys := []string{
		"P2 3 1 255 0 51 255",
		"P2\r\n# made by hand\r\n3 1\r\n255\r\n0\t51\t255\r\n\r\n",
		"\ufeffP2\n3 1\n5\n0 1 5\n",
		"P5 3 1 255\n\x00\x33\xff",
		"P5\r\n3 1\r\n255\r\n\x00\x33\xff",
		"P5 3 1 255\n\x00\x33\xff\n",
	}
	for _, text := range greys {
		checkPixels(t, decoded(t, []byte(text)), "gray8", []byte{0, 51, 255})
	}
	for _, text := range []string{"P1 3 1 101", "P4 3 1\n\xa0"} {
		checkPixels(t, decoded(t, []byte(text)), "gray1", []byte{0, 1, 0})
	}
}

func TestPNMRefusals(t *testing.T) {
	checkRefused(t, []byte("P2 1 1 9 10"), ErrMalformed, "exceeds its largest value")
	checkRefused(t, []byte("P2 1 1 9 1 2"), ErrMalformed, "more samples")
	checkRefused(t, []byte("P2 1 1 9 x"), ErrMalformed, "where a number should")
	checkRefused(t, []byte("P2 1 1 0 0"), ErrMalformed, "not from 1 to 65535")
	checkRefused(t, []byte("P2 1 1 9 1 P2 1 1 9 2"), ErrFrame, "2 pages")
}

func TestLargestValueComesBackThroughPNG(t *testing.T) {
	tenBit := []byte("P5\n2 1\n1023\n\x00\x07\x03\xfe")
	asPNG := encoded(t, decoded(t, tenBit), nil)
	got := encoded(t, decoded(t, asPNG), &EncodeOptions{Format: PGM})
	if !bytes.Equal(got, tenBit) {
		t.Errorf("ten-bit samples came back as %q", got)
	}
}

func TestPNMAcrossTheEdgeOfAWindow(t *testing.T) {
	const pages = "\n3 1 255 10 200 255\n\ufeffP5 3 1 255\n\x01\x02\x03"
	for shift := range len(pages) + 10 {
		comment := strings.Repeat("x", 2*raw.PieceSize-shift)
		file := []byte("P2 #" + comment + pages)
		first := decodedWith(t, file, &DecodeOptions{Frame: 1})
		checkPixels(t, first, "gray8", []byte{10, 200, 255})
		if first.Meta.Text(meta.CommentKeyword) != comment {
			t.Errorf("shift %d: the comment changed", shift)
		}
		checkPixels(t, decodedWith(t, file, &DecodeOptions{Frame: 2}), "gray8", []byte{1, 2, 3})
	}
}

func TestPNMOfManyPieces(t *testing.T) {
	file := fmt.Appendf(nil, "P5\n%d 2\n1023\n", raw.PieceSize)
	for i := range 2 * raw.PieceSize {
		file = be.AppendUint16(file, uint16(i%1021))
	}
	if !bytes.Equal(encoded(t, decoded(t, file), &EncodeOptions{Format: PGM}), file) {
		t.Error("the file came back changed")
	}
}
