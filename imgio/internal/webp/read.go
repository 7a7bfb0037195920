// Package webp reads WebP: the container here, and the pixels of each frame by x/image/webp.
package webp

import (
	"bytes"
	"image"
	"io"

	xwebp "golang.org/x/image/webp"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// macroblockSide is the side of the blocks in which a lossy frame is coded (RFC 6386, section 2).
const macroblockSide = 16

// Decode reads a WebP, with each frame as it is displayed.
func Decode(d *codec.Decoder) (*raster.Image, error) {
	data, err := d.Whole()
	if err != nil {
		return nil, err
	}
	w := &reader{}
	if err := w.readChunks(data); err != nil {
		return nil, err
	}
	if len(w.frames) == 0 {
		if err := w.useStill(); err != nil {
			return nil, err
		}
	}
	m := &raster.Image{Width: w.canvas.Dx(), Height: w.canvas.Dy(), Meta: w.meta}
	if err := d.Admit(int64(m.Width), int64(m.Height), int64(len(w.frames))); err != nil {
		return nil, err
	}

	patches := make([]codec.Patch, len(w.frames))
	for i, f := range w.frames {
		pixels, err := readPixels(d, f)
		if err != nil {
			return nil, err
		}
		if f.hasAlphaPlane() && !w.alphaFlag {
			w.flaws.Add("the WebP has transparency and does not declare it; kept it, though browsers may not show it")
		}
		if f.pixels.name == "VP8 " && !m.Lossy {
			m.Lossy = true
			m.Block = image.Rect(0, 0, macroblockSide, macroblockSide).Add(f.Bounds.Min)
		}
		f.Over = f.Over && pixels.Color.HasAlpha() // an opaque frame needs no blending
		patches[i] = codec.Patch{Placement: f.Placement, Image: pixels}
	}
	m.Layout = patches[0].Image.Layout
	if len(patches) > 1 {
		m.Plays = w.plays
	}
	w.flaws.Tell(d)
	return codec.Compose(m, patches), nil
}

// useStill makes the picture of a file that is not animated its only frame.
func (w *reader) useStill() error {
	if !w.still.hasPixels() {
		return fault.ErrTruncated
	}
	if w.canvas.Empty() {
		size, err := w.still.storedSize()
		if err != nil {
			return err
		}
		w.canvas = image.Rectangle{Max: size}
	}
	w.still.Bounds = w.canvas
	w.frames = []frame{w.still}
	return nil
}

// hasAlphaPlane reports whether alpha is stored apart. A lossless picture holds its own.
func (f *frame) hasAlphaPlane() bool { return f.alpha != nil && f.pixels.name == "VP8 " }

// storedSize returns the size that the compressed pixels declare.
func (f *frame) storedSize() (image.Point, error) {
	config, err := xwebp.DecodeConfig(fileOf(f.pixels))
	if err != nil {
		return image.Point{}, codec.FromLibrary(err)
	}
	return image.Pt(config.Width, config.Height), nil
}

// asFile returns the frame as a flawless still picture, which x/image/webp reads.
func (f *frame) asFile() io.Reader {
	if !f.hasAlphaPlane() {
		return fileOf(f.pixels)
	}
	header := le.AppendUint32(nil, vp8xHasAlpha)
	header = appendUint24(header, f.Bounds.Dx()-1)
	header = appendUint24(header, f.Bounds.Dy()-1)
	return fileOf(chunk{name: "VP8X", body: header}, chunk{name: "ALPH", body: f.alpha}, f.pixels)
}

// fileOf returns a file that holds the chunks.
func fileOf(chunks ...chunk) io.Reader {
	file := []byte("RIFF....WEBP")
	for _, c := range chunks {
		file = append(file, c.name...)
		file = le.AppendUint32(file, uint32(len(c.body)))
		file = raw.Padded(append(file, c.body...), 2)
	}
	le.PutUint32(file[riffNameSize:], uint32(len(file)-riffHeadSize))
	return bytes.NewReader(file)
}

// readPixels decompresses a frame.
func readPixels(d *codec.Decoder, f frame) (*raster.Image, error) {
	size, err := f.storedSize()
	if err != nil {
		return nil, err
	}
	declared := f.Bounds.Size()
	if size != declared { // only the second has been admitted
		return nil, codec.Malformed("it declares %d×%d pixels and holds %d×%d", declared.X, declared.Y, size.X, size.Y)
	}
	src, err := xwebp.Decode(f.asFile())
	if err != nil {
		return nil, codec.FromLibrary(err)
	}

	var m *raster.Image
	switch src := src.(type) {
	case *image.YCbCr:
		m = fromYCbCr(d, src)
	case *image.NYCbCrA:
		m = withAlphaPlane(fromYCbCr(d, &src.YCbCr), src.A, src.AStride)
	default: // a lossless picture has alpha whether it uses it or not
		m = raster.FromStd(src)
		usesAlpha := m.Narrowest().Color.HasAlpha()
		m, _ = m.Convert(raster.Direct(true, usesAlpha, 8))
	}
	return m, nil
}

// withAlphaPlane joins 8-bit RGB to alpha that is stored apart.
func withAlphaPlane(rgb *raster.Image, alpha []byte, stride int) *raster.Image {
	m, _ := rgb.Convert(raster.RGBA8)
	for y := range m.Height {
		row := m.Row(y)
		for x := range m.Width {
			row[4*x+3] = alpha[y*stride+x]
		}
	}
	return m
}
