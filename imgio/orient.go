package imgio

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/scramble/internal/parallel"
)

// The values of the Orientation tag (TIFF 6.0, section 8), named for the sides of
// the upright picture on which the first stored row and the first stored column lie.
const (
	topLeft = iota + 1 // upright
	topRight
	bottomRight
	bottomLeft
	leftTop
	rightTop
	rightBottom
	leftBottom
)

// Orientation returns EXIF's code for how the stored image is turned, from 1 to 8.
// It is 1, which is upright, if the code is missing or senseless.
func (m Metadata) Orientation() int {
	code := exifDirectory(m.find("eXIf")).number(tagOrientation, topLeft)
	if code < topLeft || code > leftBottom {
		return topLeft
	}
	return int(code)
}

// transposes reports whether an orientation stores the picture's columns as rows.
func transposes(code int) bool { return code >= leftTop }

// A walk visits the stored pixels in upright order. Its fields count pixels.
type walk struct {
	start int // the stored pixel that belongs at the top left
	right int // the step to the one that belongs on its right
	down  int // the step to the one that belongs below it
}

// walkFor returns the walk over a stored image of this size and orientation.
func walkFor(code, width, height int) walk {
	lastColumn := width - 1
	lastRow := (height - 1) * width
	switch code {
	case topRight:
		return walk{start: lastColumn, right: -1, down: width}
	case bottomRight:
		return walk{start: lastRow + lastColumn, right: -1, down: -width}
	case bottomLeft:
		return walk{start: lastRow, right: 1, down: -width}
	case leftTop:
		return walk{start: 0, right: width, down: 1}
	case rightTop:
		return walk{start: lastRow, right: -width, down: 1}
	case rightBottom:
		return walk{start: lastRow + lastColumn, right: -width, down: -1}
	case leftBottom:
		return walk{start: lastColumn, right: width, down: -1}
	}
	return walk{start: 0, right: 1, down: width}
}

// upright turns the pixels as EXIF asks, and resets the tag.
func (m *Image) upright(jobs int) *Image {
	code := m.Meta.Orientation()
	if code == topLeft {
		return m
	}
	out := m.Turned(code, jobs)
	out.Meta = slices.Clone(m.Meta)
	for i, c := range out.Meta {
		out.Meta[i] = c.upright(transposes(code))
	}
	return out
}

// Turned returns a copy of the pixels as they are seen under one of EXIF's orientations, from
// 1 to 8. It works on up to jobs cores, or on all if jobs is 0.
func (m *Image) Turned(code, jobs int) *Image {
	turned := *m
	if transposes(code) {
		turned.Width, turned.Height = m.Height, m.Width
	}
	w := walkFor(code, m.Width, m.Height)
	return turned.mapFrames(m.Layout, func(dst, src []byte) {
		const taskRows = 64
		parallel.Each(jobs, ceilDiv(turned.Height, taskRows), func(task int) {
			top := task * taskRows
			rows := min(taskRows, turned.Height-top)
			w.fromRow(top).gather(dst[top*turned.stride():], src, turned.Width, rows, m.PixelSize())
		})
	})
}

// fromRow returns the rest of the walk, from upright row y on.
func (w walk) fromRow(y int) walk {
	w.start += y * w.down
	return w
}

// gather fills dst, which is width×height pixels of size bytes, by walking over src.
func (w walk) gather(dst, src []byte, width, height, size int) {
	const strip = 64 // columns at a time, so that a transposed read stays in the cache
	step := w.right * size
	for left := 0; left < width; left += strip {
		columns := min(strip, width-left)
		for y := range height {
			row := dst[(y*width+left)*size:][:columns*size]
			from := (w.start + left*w.right + y*w.down) * size
			gatherRow(row, src, from, step, size)
		}
	}
}

// gatherRow fills row with the pixels that lie step bytes apart in src, from an offset
// on. A photo's pixels, grey or RGB, are moved without a call.
func gatherRow(row, src []byte, from, step, size int) {
	switch size {
	case 1:
		for to := range row {
			row[to] = src[from]
			from += step
		}
	case 3:
		for to := 0; to < len(row); to += 3 {
			*(*[3]byte)(row[to : to+3]) = [3]byte(src[from : from+3])
			from += step
		}
	default:
		for to := 0; to < len(row); to += size {
			copy(row[to:to+size], src[from:])
			from += step
		}
	}
}

// upright returns the chunk as it should be once the pixels have been turned.
func (c Chunk) upright(transposed bool) Chunk {
	inner, _, isPNGs := c.pngChunk()
	switch {
	case c.isFieldOf(gridTags), isPNGs && !isSafeToCopy(inner.Type): // it would not be turned with them
		return c.asLost()
	case c.Type == "eXIf":
		c.Data = uprightEXIF(c.Data)
		if transposed {
			c.Data = transposedEXIF(c.Data)
		}
	case c.Type == "pHYs" && transposed && len(c.Data) == physSize:
		across, down, unit := c.Data[0:4], c.Data[4:8], c.Data[8:]
		c.Data = slices.Concat(down, across, unit)
	case c.hasKeyword(xmpKeyword):
		_, xmp := c.Text()
		if transposed {
			xmp = transposedXMP(xmp)
		}
		if xmp != "" {
			return TextChunk(xmpKeyword, uprightXMP(xmp))
		}
	}
	return c
}

// uprightEXIF resets the tag in a copy. All else stays in its place, because a
// maker's note may hold offsets.
func uprightEXIF(exif []byte) []byte {
	exif = bytes.Clone(exif)
	d := exifDirectory(exif)
	d.overwrite(tagOrientation, topLeft)
	return exif
}

// transposedEXIF exchanges, in a copy, what is said of across and of down.
func transposedEXIF(exif []byte) []byte {
	exif = bytes.Clone(exif)
	d := exifDirectory(exif)
	settings := d.child(tagExif)
	d.exchange(tagWidth, tagHeight)
	d.exchange(tagXResolution, tagYResolution)
	settings.exchange(tagExifWidth, tagExifHeight)
	return exif
}

// exchange swaps the values of two fields within the file, if it has both.
func (d directory) exchange(tagA, tagB uint16) {
	a := d.field(tagA).value
	b := d.field(tagB).value
	if len(a) == len(b) {
		for i := range a {
			a[i], b[i] = b[i], a[i]
		}
		return
	}

	// One is a short and the other a long.
	numberA := d.number(tagA, 0)
	numberB := d.number(tagB, 0)
	if min(numberA, numberB) > 0 && max(numberA, numberB) <= math.MaxUint16 {
		d.overwrite(tagA, uint16(numberB))
		d.overwrite(tagB, uint16(numberA))
	}
}

// overwrite sets a field's number within the file, whatever its size.
func (d directory) overwrite(tag, n uint16) {
	f := d.field(tag)
	if len(f.value) == 0 {
		return
	}
	clear(f.value)
	switch f.numberSize() {
	case 1:
		f.value[0] = byte(n)
	case 2:
		d.order.PutUint16(f.value, n)
	default:
		d.order.PutUint32(f.value, uint32(n))
	}
}

// transposedXMP exchanges the names of the properties for across and down.
func transposedXMP(xmp string) string {
	return strings.NewReplacer(
		"exif:PixelXDimension", "exif:PixelYDimension",
		"exif:PixelYDimension", "exif:PixelXDimension",
		"tiff:ImageWidth", "tiff:ImageLength",
		"tiff:ImageLength", "tiff:ImageWidth",
		"tiff:XResolution", "tiff:YResolution",
		"tiff:YResolution", "tiff:XResolution",
	).Replace(xmp)
}

// uprightXMP resets the orientation, whether it is an attribute or an element.
func uprightXMP(xmp string) string {
	turned := regexp.MustCompile(`(tiff:Orientation(?:=["']|>))[2-8]`)
	return turned.ReplaceAllString(xmp, "${1}1")
}
