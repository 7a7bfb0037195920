package imgio

import (
	"bytes"
	"testing"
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
