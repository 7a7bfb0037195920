package main

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const digits = "#$%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// The browser's tests try worker.js, but only on a program of one length.
func TestBase91HoldsDataOfAnyLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 0, 60).Draw(t, "data")
		text := base91(data)

		var number big.Int
		for i, character := range text {
			value := int64(strings.IndexRune(digits, character))
			if value < 0 {
				t.Fatalf("%q is no digit", character)
			}
			if i%2 == 1 {
				value *= base
			}
			number.Add(&number, new(big.Int).Lsh(big.NewInt(value), uint(i/2*pairBits)))
		}
		decoded := number.FillBytes(make([]byte, len(text)*pairBits/16))
		slices.Reverse(decoded)
		if !bytes.Equal(decoded, data) {
			t.Fatalf("%s decodes to %x", text, decoded)
		}
	})
}
