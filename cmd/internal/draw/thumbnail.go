package draw

import (
	"bytes"
	"encoding/base64"
	"image"

	"example.com/scramble/imgio"
)

// DataURL returns an image as a PNG inside a URL.
func DataURL(m *imgio.Image) string {
	var file bytes.Buffer
	_ = imgio.Encode(&file, m, nil) // PNG holds every image, and a Buffer takes everything.
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

// Thumbnail returns the first frame with no side longer than limit. It picks
// pixels and does not average them, which would turn noise into grey.
func Thumbnail(m *imgio.Image, limit int) *imgio.Image {
	size := fit(image.Pt(m.Width, m.Height), limit)
	thumbnail := imgio.New(size.X, size.Y, m.Layout)
	pixelSize := m.PixelSize()
	for y := range size.Y {
		sourceY := rescale(y, size.Y, m.Height)
		for x := range size.X {
			sourceX := rescale(x, size.X, m.Width)
			from := (sourceY*m.Width + sourceX) * pixelSize
			to := (y*size.X + x) * pixelSize
			copy(thumbnail.Pix()[to:], m.Pix()[from:from+pixelSize])
		}
	}
	return thumbnail
}

// fit shrinks a size, in proportion, until no side is longer than limit.
func fit(size image.Point, limit int) image.Point {
	scale := min(1, float64(limit)/float64(max(size.X, size.Y)))
	shrink := func(side int) int { return max(1, int(float64(side)*scale+0.5)) }
	return image.Pt(shrink(size.X), shrink(size.Y))
}

// rescale takes a position along one length to the same place along another. The
// product needs 64 bits.
func rescale(position, oldLength, newLength int) int {
	return int(int64(position) * int64(newLength) / int64(oldLength))
}
