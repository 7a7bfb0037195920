package attack

import (
	"bytes"

	"example.com/scramble/imgio"
)

// signatures is a list of images of one size. The signature of a pixel is its
// bytes in all of them.
type signatures []*imgio.Image

// sameSignature reports whether pixel i of a has the signature of pixel j of b.
func sameSignature(a signatures, i int32, b signatures, j int32) bool {
	for k := range a {
		if !bytes.Equal(pixel(a[k], i), pixel(b[k], j)) {
			return false
		}
	}
	return true
}

// runLength returns how many pixels at the start of a list share one signature.
func (s signatures) runLength(pixels []int32) int {
	n := 1
	for n < len(pixels) && sameSignature(s, pixels[0], s, pixels[n]) {
		n++
	}
	return n
}

// sorted returns the pixels' indexes in order of signature. It is a radix sort:
// one stable pass for each byte of the signature.
func (s signatures) sorted() []int32 {
	order := make([]int32, s[0].Width*s[0].Height)
	for i := range order {
		order[i] = int32(i)
	}
	next := make([]int32, len(order))
	for _, m := range s {
		size := m.PixelSize()
		for digit := range size {
			countingSort(next, order, m.Pix()[digit:], size)
			order, next = next, order
		}
	}
	return order
}

// countingSort writes the pixels of src to dst in order of their keys, and keeps
// the order of those with equal keys. The key of pixel i is keys[i*stride], and
// src must list every pixel once.
func countingSort(dst, src []int32, keys []byte, stride int) {
	var counts [256]int
	for i := range src {
		counts[keys[i*stride]]++
	}

	// The pixels of each key begin where those of all lower keys end.
	var free [256]int
	for key := 1; key < len(free); key++ {
		free[key] = free[key-1] + counts[key-1]
	}
	for _, i := range src {
		key := keys[int(i)*stride]
		dst[free[key]] = i
		free[key]++
	}
}
