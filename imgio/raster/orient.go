package raster

import (
	"image"
	"slices"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/internal/parallel"
)

// Orientation returns EXIF's code for how the stored image is turned, from 1 to 8.
// It is 1, which is upright, if the code is missing or senseless.
func (m Metadata) Orientation() int {
	code := meta.EXIFDirectory(m.Find("eXIf")).Number(meta.TagOrientation, meta.TopLeft)
	if code < meta.TopLeft || code > meta.LeftBottom {
		return meta.TopLeft
	}
	return int(code)
}

// Transposed is the orientation that exchanges x and y.
const Transposed = meta.LeftTop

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
	case meta.TopRight:
		return walk{start: lastColumn, right: -1, down: width}
	case meta.BottomRight:
		return walk{start: lastRow + lastColumn, right: -1, down: -width}
	case meta.BottomLeft:
		return walk{start: lastRow, right: 1, down: -width}
	case meta.LeftTop:
		return walk{start: 0, right: width, down: 1}
	case meta.RightTop:
		return walk{start: lastRow, right: -width, down: 1}
	case meta.RightBottom:
		return walk{start: lastRow + lastColumn, right: -width, down: -1}
	case meta.LeftBottom:
		return walk{start: lastColumn, right: width, down: -1}
	}
	return walk{start: 0, right: 1, down: width}
}

// Upright turns the pixels as EXIF asks, and resets the tag.
func (m *Image) Upright(jobs int) *Image {
	code := m.Meta.Orientation()
	if code == meta.TopLeft {
		return m
	}
	out := m.Turned(code, jobs)
	out.Meta = slices.Clone(m.Meta)
	for i, c := range out.Meta {
		out.Meta[i] = c.upright(meta.Transposes(code))
	}
	return out
}

// Turned returns a copy of the pixels as they are seen under one of EXIF's orientations, from
// 1 to 8. It works on up to jobs cores, or on all if jobs is 0.
func (m *Image) Turned(code, jobs int) *Image {
	turned := *m
	if meta.Transposes(code) {
		turned.Width, turned.Height = m.Height, m.Width
	}
	turned.Block = turnedBlock(m.Block, code, turned.Size())
	w := walkFor(code, m.Width, m.Height)
	return turned.MapFrames(m.Layout, func(dst, src []byte) {
		const taskRows = 64
		parallel.Each(jobs, raw.CeilDiv(turned.Height, taskRows), func(task int) {
			top := task * taskRows
			rows := min(taskRows, turned.Height-top)
			rest := w
			rest.start += top * w.down
			rest.gather(dst[top*turned.Stride():], src, turned.Width, rows, m.PixelSize())
		})
	})
}

// turnedBlock returns where a block lies once its picture is upright and has this size.
func turnedBlock(b image.Rectangle, code int, size image.Point) image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	if meta.Transposes(code) {
		b = image.Rect(b.Min.Y, b.Min.X, b.Max.Y, b.Max.X)
	}
	if slices.Contains([]int{meta.TopRight, meta.BottomRight, meta.RightTop, meta.RightBottom}, code) {
		b.Min.X, b.Max.X = size.X-b.Max.X, size.X-b.Min.X
	}
	if slices.Contains([]int{meta.BottomLeft, meta.BottomRight, meta.LeftBottom, meta.RightBottom}, code) {
		b.Min.Y, b.Max.Y = size.Y-b.Max.Y, size.Y-b.Min.Y
	}
	return b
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
	switch {
	case c.isTiedToPixels():
		return c.asLost()
	case c.Type == "eXIf":
		c.Data = meta.UprightEXIF(c.Data)
		if transposed {
			c.Data = meta.TransposedEXIF(c.Data)
		}
	case c.Type == "pHYs" && transposed:
		c.Data = meta.Resolution(c.Data).Transposed()
	case c.HasKeyword(meta.XMPKeyword):
		_, xmp := c.Text()
		if transposed {
			xmp = meta.TransposedXMP(xmp)
		}
		if xmp != "" {
			return TextChunk(meta.XMPKeyword, meta.UprightXMP(xmp))
		}
	}
	return c
}
