// Frozen: this file defines how pixels hold "Sealed regions" in docs/format.md.

package region

import (
	"bytes"
	"errors"
	"image"
	"iter"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/permute/internal/rects"
)

// A pixelSurface holds three bytes in each pixel, as an opaque colour of 8 bits a sample. Any
// lossless copy keeps those, and they say nothing of the alpha or the depth that was there.
type pixelSurface struct {
	*imgio.Image
	jobs int
}

var carrier = raster.RGB8

var errMisfit = errors.New("the file does not fit its region")

func (s *pixelSurface) size() image.Point { return s.Size() }

func (s *pixelSurface) still() surface { return &pixelSurface{Image: s.Still(0)} }

func (s *pixelSurface) labelCells() int { return 24 }

// widen makes the picture's layout hold every colour of another that has no palette or key.
func (s *pixelSurface) widen(other imgio.Layout) {
	s.Image = s.Expand()
	s.Image, _ = s.Convert(imgio.Layout{Color: s.Color | other.Color, Depth: max(s.Depth, other.Depth)})
}

// pixelAt returns the bytes of one pixel.
func pixelAt(m *imgio.Image, frame int, at image.Point) []byte {
	size := m.PixelSize()
	return m.Frames[frame].Pix[(at.Y*m.Width+at.X)*size:][:size]
}

func (s *pixelSurface) cutOut(g group) ([]byte, error) {
	bounds := g.bounds()
	part := rects.CutOut(s.Image, bounds)

	// What lies between the rectangles would only take room.
	for frame := range part.Frames {
		clear(part.Frames[frame].Pix)
		for cell := range g.cells() {
			copy(pixelAt(part, frame, cell.Sub(bounds.Min)), pixelAt(s.Image, frame, cell))
		}
	}
	var file bytes.Buffer
	err := imgio.Encode(&file, addGreen(part.Narrow(), -1), &imgio.EncodeOptions{Jobs: s.jobs})
	return file.Bytes(), err
}

// addGreen adds each pixel's green to its red and blue, byte by byte, or with a sign of -1 takes it
// away. A photo's grain is much the same in all three, and would not compress enough to make room
// for the label. It takes an expanded picture, and may overwrite its pixels.
func addGreen(m *imgio.Image, sign int) *imgio.Image {
	m, _ = m.Convert(imgio.Layout{Color: m.Color | imgio.RGB, Depth: m.Depth})
	sampleSize := m.Depth / 8
	for _, frame := range m.Frames {
		for pixel := range slices.Chunk(frame.Pix, m.PixelSize()) {
			for k, green := range pixel[sampleSize : 2*sampleSize] {
				pixel[k] += byte(sign) * green
				pixel[2*sampleSize+k] += byte(sign) * green
			}
		}
	}
	return m
}

func (s *pixelSurface) paste(g group, file []byte, isPlain bool) error {
	bounds := g.bounds()
	limit := int64(rects.Area(bounds)) * int64(len(s.Frames))
	part, err := imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{MaxPixels: limit, Jobs: s.jobs})
	if err != nil || part.Size() != bounds.Size() || len(part.Frames) != len(s.Frames) {
		return errMisfit
	}
	part = part.Expand()
	if !isPlain {
		part = addGreen(part, +1)
	}
	s.widen(part.Layout)
	part, _ = part.Convert(s.Layout)
	for frame := range part.Frames {
		for cell := range g.cells() {
			copy(pixelAt(s.Image, frame, cell), pixelAt(part, frame, cell.Sub(bounds.Min)))
		}
	}
	return nil
}

func (s *pixelSurface) room(cells iter.Seq[image.Point], _ int) (size int) {
	for range cells {
		size += carrier.PixelSize() * len(s.Frames)
	}
	return size
}

// inLayout converts some pixels from one layout to another, and reports whether that was exact.
func inLayout(pix []byte, from, to imgio.Layout) ([]byte, bool) {
	line, exact := raster.Of(len(pix)/from.PixelSize(), 1, from, pix).Convert(to)
	return line.Pix(), exact
}

func (s *pixelSurface) write(cells iter.Seq[image.Point], data []byte) {
	s.widen(carrier)
	pix, _ := inLayout(data, carrier, s.Layout)
	for frame := range s.Frames {
		for cell := range cells {
			pix = pix[copy(pixelAt(s.Image, frame, cell), pix):]
		}
	}
}

func (s *pixelSurface) read(cells iter.Seq[image.Point]) ([]byte, bool) {
	var pix []byte
	for frame := range s.Frames {
		for cell := range cells {
			pix = append(pix, pixelAt(s.Image, frame, cell)...)
		}
	}
	return inLayout(pix, s.Layout, carrier)
}

func (s *pixelSurface) marks() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		wanted, canHold := inLayout([]byte(marker), carrier, s.Layout)
		for at := 0; canHold; at++ {
			further := bytes.Index(s.Pix()[at:], wanted)
			if further < 0 {
				return
			}
			at += further
			pixel := at / s.PixelSize()
			if at%s.PixelSize() == 0 && !yield(image.Pt(pixel%s.Width, pixel/s.Width)) {
				return
			}
		}
	}
}
