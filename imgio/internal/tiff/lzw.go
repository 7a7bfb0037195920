package tiff

import (
	"errors"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
)

var errLZWCode = codec.Malformed("an LZW code is not in its table")

// explain returns the error of reading the i-th block, or a truer one if that is errLZWCode.
func (b *blockGrid) explain(err error, i int) error {
	if !errors.Is(err, errLZWCode) {
		return err
	}
	data, err := b.Bytes(b.offsets[i], b.sizes[i])
	if err != nil {
		return err
	}
	return checkLZW(data)
}

// checkLZW returns the error for a block in which the LZW decoder met a code that it does not
// know. Two sound kinds do that: the old one, with the low bit first, and one that fills
// its table to the last code.
func checkLZW(data []byte) error {
	const (
		clearCode, endCode = 256, 257
		minWidth, maxWidth = 9, 12
	)
	if raw.Matches(data, "\x00?") && data[1]&1 == 1 { // the clear code, backwards
		return codec.Unsupported("TIFF with old-style LZW compression")
	}
	highest := endCode // that the next code may be
	width := minWidth
	for bit := 0; bit+width <= 8*len(data); {
		code := 0
		for range width {
			code = code<<1 | int(data[bit/8]>>(7-bit%8)&1)
			bit++
		}
		switch {
		case code == clearCode:
			highest, width = endCode, minWidth
		case code == endCode:
			return codec.Unsupported("TIFF whose LZW uses code 4095")
		case code > highest:
			return errLZWCode
		default:
			highest++
			if highest+1 == 1<<width && width < maxWidth { // TIFF widens one code early
				width++
			}
		}
	}
	return errLZWCode
}
