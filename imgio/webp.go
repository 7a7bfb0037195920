package imgio

import (
	"bytes"
	"image"
	"io"

	"golang.org/x/image/webp"

	"example.com/scramble/internal/fault"
)

func (d *decoder) webp(data []byte) (*Image, error) {
	w := &webpReader{}
	if err := w.readChunks(data); err != nil {
		return nil, err
	}
	if len(w.frames) == 0 {
		if err := w.useStill(); err != nil {
			return nil, err
		}
	}
	m := &Image{Width: w.canvas.Dx(), Height: w.canvas.Dy(), Meta: w.meta}
	if err := d.admit(int64(m.Width), int64(m.Height), int64(len(w.frames))); err != nil {
		return nil, err
	}

	patches := make([]patch, len(w.frames))
	for i, f := range w.frames {
		pixels, err := d.webpPixels(f)
		if err != nil {
			return nil, err
		}
		if f.hasAlphaPlane() && !w.alphaFlag {
			w.flaws.add("the WebP has transparency and does not declare it; kept it, though browsers may not show it")
		}
		if pixels.Lossy {
			m.Lossy = true
		}
		f.over = f.over && pixels.Color.HasAlpha() // an opaque frame needs no blending
		patches[i] = patch{placement: f.placement, image: pixels}
	}
	m.Layout = patches[0].image.Layout
	if len(patches) > 1 {
		m.Plays = w.plays
	}
	w.flaws.tell(d)
	return compose(m, patches), nil
}

// useStill makes the picture of a file that is not animated its only frame.
func (w *webpReader) useStill() error {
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
	w.still.bounds = w.canvas
	w.frames = []webpFrame{w.still}
	return nil
}

// hasAlphaPlane reports whether alpha is stored apart. A lossless picture holds its own.
func (f *webpFrame) hasAlphaPlane() bool { return f.alpha != nil && f.pixels.name == "VP8 " }

// storedSize returns the size that the compressed pixels declare.
func (f *webpFrame) storedSize() (image.Point, error) {
	config, err := webp.DecodeConfig(webpOf(f.pixels))
	if err != nil {
		return image.Point{}, fromLibrary(err)
	}
	return image.Pt(config.Width, config.Height), nil
}

// asFile returns the frame as a flawless still picture, which x/image/webp reads.
func (f *webpFrame) asFile() io.Reader {
	if !f.hasAlphaPlane() {
		return webpOf(f.pixels)
	}
	header := le.AppendUint32(nil, vp8xHasAlpha)
	header = appendUint24(header, f.bounds.Dx()-1)
	header = appendUint24(header, f.bounds.Dy()-1)
	return webpOf(webpChunk{name: "VP8X", body: header}, webpChunk{name: "ALPH", body: f.alpha}, f.pixels)
}

// webpOf returns a file that holds the chunks.
func webpOf(chunks ...webpChunk) io.Reader {
	file := []byte("RIFF....WEBP")
	for _, c := range chunks {
		file = appendWebPChunk(file, c)
	}
	le.PutUint32(file[riffNameSize:], uint32(len(file)-riffHeadSize))
	return bytes.NewReader(file)
}

// webpPixels decompresses a frame.
func (d *decoder) webpPixels(f webpFrame) (*Image, error) {
	size, err := f.storedSize()
	if err != nil {
		return nil, err
	}
	declared := f.bounds.Size()
	if size != declared { // only the second has been admitted
		return nil, malformed("it declares %d×%d pixels and holds %d×%d", declared.X, declared.Y, size.X, size.Y)
	}
	src, err := webp.Decode(f.asFile())
	if err != nil {
		return nil, fromLibrary(err)
	}

	var m *Image
	switch src := src.(type) {
	case *image.YCbCr:
		m = d.fromYCbCr(src)
		m.Lossy = true
	case *image.NYCbCrA:
		m = withAlphaPlane(d.fromYCbCr(&src.YCbCr), src.A, src.AStride)
		m.Lossy = true
	default: // a lossless picture has alpha whether it uses it or not
		m = FromStd(src)
		usesAlpha := m.narrowest().Color.HasAlpha()
		m, _ = m.Convert(direct(true, usesAlpha, 8))
	}
	return m, nil
}

// withAlphaPlane joins 8-bit RGB to alpha that is stored apart.
func withAlphaPlane(rgb *Image, alpha []byte, stride int) *Image {
	m, _ := rgb.Convert(rgba8)
	for y := range m.Height {
		row := m.row(y)
		for x := range m.Width {
			row[4*x+3] = alpha[y*stride+x]
		}
	}
	return m
}
