// Package analysis computes the statistics by which image ciphers are judged.
//
// Every figure is over all pixels, or all pairs, of an image's first frame; none
// is sampled. Palettes are expanded and samples below 8 bits widened to 8. Alpha
// that is opaque throughout is no channel, and a palette of greys is one.
//
// In the formulas, N is the number of pixels and F is the largest possible
// sample: 255, or 65,535 at 16 bits.
package analysis

import (
	"math"
	"strconv"
)

// A Value is a statistic. One that is NaN is undefined, as a flat image's correlation
// is. The PSNR of identical images is infinite. JSON has null for both.
type Value float64

// Defined reports whether v is a finite number.
func (v Value) Defined() bool {
	return !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0)
}

// Text returns v with the given number of decimals, or "undefined", or "∞". With -1 it
// gives as many as v has, in a form that programs read, and so "inf".
func (v Value) Text(decimals int) string {
	isInfinite := math.IsInf(float64(v), 1)
	switch {
	case isInfinite && decimals < 0:
		return "inf"
	case isInfinite:
		return "∞"
	case !v.Defined():
		return "undefined"
	case decimals < 0:
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	}
	return strconv.FormatFloat(float64(v), 'f', decimals, 64)
}

// MarshalJSON writes a number, or null.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.Defined() {
		return []byte("null"), nil
	}
	return []byte(v.Text(-1)), nil
}
