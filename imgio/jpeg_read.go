package imgio

import (
	"errors"

	"example.com/scramble/imgio/internal/memory"
	"example.com/scramble/imgio/jpeg"
)

// CheckJPEG parses a JPEG's markers and holds its size to the limits of [Decode],
// with the same errors. A maxPixels of 0 stands for [DefaultMaxPixels]. Pass any later
// error of package jpeg through [JPEGError].
func CheckJPEG(data []byte, maxPixels int64) (*jpeg.File, error) {
	d := &decoder{
		DecodeOptions: DecodeOptions{MaxPixels: maxPixels},
		file:          sectionOf(data),
	}
	f, err := jpeg.Parse(data)
	if err != nil {
		return nil, JPEGError(err)
	}
	if err := d.admit(int64(f.Width), int64(f.Height), 1); err != nil {
		return nil, err
	}
	return f, nil
}

// JPEGError gives an error of package jpeg the kind that [Decode] would give it,
// [ErrMalformed] or [ErrUnsupported]. Any other error, and nil, is returned as it is.
func JPEGError(err error) error {
	switch {
	case errors.Is(err, jpeg.ErrTruncated):
		return errTruncated
	case errors.Is(err, jpeg.ErrUnsupported):
		return errorOfKind(ErrUnsupported, "%v", err)
	case errors.Is(err, jpeg.ErrMalformed):
		return errorOfKind(ErrMalformed, "%v", err)
	}
	return err
}

func (d *decoder) jpeg() (*Image, error) {
	data, err := d.whole()
	if err != nil {
		return nil, err
	}
	defer memory.Release(data) // at quality 100 it can be larger than the pixels

	f, h, err := d.choosePicture(data)
	if err != nil {
		return nil, err
	}
	if err := d.admit(int64(f.Width), int64(f.Height), 1); err != nil {
		return nil, err
	}
	d.announce(f.Width, f.Height, h.meta)
	m, err := jpegPixels(f, jpeg.PixelOptions{Jobs: d.Jobs, Tiled: d.Tiled})
	if err != nil {
		return nil, err
	}
	flaws(f.Warnings).tell(d)
	m.Meta = h.meta
	if f.Colour == jpeg.CMYK || f.Colour == jpeg.YCCK {
		d.dropCMYKProfile(m)
	}
	return m, nil
}

// choosePicture parses the main picture, or the embedded one that Frame names.
func (d *decoder) choosePicture(data []byte) (*jpeg.File, *jpegHeader, error) {
	f, err := jpeg.Parse(data)
	if err != nil {
		return nil, nil, JPEGError(err)
	}
	h := readJPEGHeader(f)
	pictures := len(h.pictures)
	if pictures <= 1 {
		return f, h, nil
	}
	if d.Frame == 0 {
		d.note("took the main picture of the %d in this JPEG; the others are previews, "+
			"gain maps or other views, and can be taken as frames 2 and up", pictures)
		return f, h, nil
	}

	i, err := d.choose(pictures)
	if err != nil {
		return nil, nil, err
	}
	if h.pictures[i] >= int64(len(data)) {
		return nil, nil, errTruncated
	}
	f, err = jpeg.Parse(data[h.pictures[i]:])
	if err != nil {
		return nil, nil, JPEGError(err)
	}
	return f, readJPEGHeader(f), nil
}

// jpegPixels decodes a JPEG, whose size has been admitted, to grey or RGB.
func jpegPixels(f *jpeg.File, opts jpeg.PixelOptions) (*Image, error) {
	layout := rgb8
	if f.Colour == jpeg.Gray {
		layout = gray8
	}
	m := New(f.Width, f.Height, layout)
	m.Lossy = true
	if err := f.Pixels(m.Pix(), opts); err != nil {
		return nil, JPEGError(err)
	}
	return m, nil
}
