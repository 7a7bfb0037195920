package imgio

import (
	"bytes"
	"regexp"
	"slices"
)

// orientation returns EXIF's code for how the stored image is turned; 1 is upright.
func orientation(meta Metadata) int {
	if code := exifDirectory(meta.find("eXIf")).number(tagOrientation, 1); 1 <= code && code <= 8 {
		return int(code)
	}
	return 1
}

// upright turns the pixels as EXIF asks, and resets the tag.
func (m *Image) upright() *Image {
	code := orientation(m.Meta)
	if code == 1 {
		return m
	}
	// The stored pixel that goes top left, and the steps to its right and below.
	w, last := m.Width, m.Width*m.Height-1
	walk := [9][3]int{
		2: {w - 1, -1, w}, 3: {last, -1, -w}, 4: {last - w + 1, 1, -w},
		5: {0, w, 1}, 6: {last - w + 1, -w, 1}, 7: {last, -w, -1}, 8: {w - 1, w, -1},
	}[code]
	turned := *m
	if code > 4 {
		turned.Width, turned.Height = m.Height, m.Width
	}
	size := m.PixelSize()
	out := turned.mapFrames(m.Layout, func(dst, src []byte) {
		const strip = 64 // columns at a time, so that a transposed read stays in the cache
		for left := 0; left < turned.Width; left += strip {
			for y := range turned.Height {
				from := (walk[0] + left*walk[1] + y*walk[2]) * size
				row := dst[(y*turned.Width+left)*size:][:min(strip, turned.Width-left)*size]
				for i := 0; i < len(row); i, from = i+size, from+walk[1]*size {
					if size == 3 {
						*(*[3]byte)(row[i:]) = [3]byte(src[from:])
					} else {
						copy(row[i:i+size], src[from:])
					}
				}
			}
		}
	})
	out.Meta = slices.Clone(m.Meta)
	for i, c := range out.Meta {
		out.Meta[i] = c.upright(code > 4)
	}
	return out
}

func (c Chunk) upright(transposed bool) Chunk {
	switch {
	case c.Type == "eXIf":
		c.Data = bytes.Clone(c.Data)
		d := exifDirectory(c.Data)
		if f := d.field(tagOrientation); len(f.value) > 0 {
			size, low := min(int(typeSizes[f.kind]), 4), 0
			if d.order == byteOrder(be) {
				low = size - 1
			}
			clear(f.value)
			f.value[low] = 1
		}
	case c.Type == "pHYs" && transposed && len(c.Data) == 9:
		c.Data = slices.Concat(c.Data[4:8], c.Data[:4], c.Data[8:])
	case c.hasKeyword(xmpKeyword):
		if _, xmp := c.Text(); xmp != "" {
			return TextChunk(xmpKeyword, regexp.MustCompile(`(tiff:Orientation(?:=["']|>))[2-8]`).ReplaceAllString(xmp, "${1}1"))
		}
	}
	return c
}
