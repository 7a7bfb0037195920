package imgio

import (
	"example.com/scramble/internal/fault"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/memory"
)

func (d *decoder) jpegMetadata() (Metadata, error) {
	data, err := d.whole()
	if err != nil {
		return nil, err
	}
	defer memory.Release(data)

	f, err := jpeg.Parse(data)
	if err != nil {
		return nil, err
	}
	return readJPEGHeader(f, data).meta, d.admit(int64(f.Width), int64(f.Height), 1)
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
		return nil, nil, err
	}
	h := readJPEGHeader(f, data)
	pictures := len(h.pictures)
	if pictures <= 1 || d.Frame == 0 {
		return f, h, nil
	}

	i, err := d.choose(pictures)
	if err != nil {
		return nil, nil, err
	}
	if h.pictures[i] >= int64(len(data)) {
		return nil, nil, fault.ErrTruncated
	}
	data = data[h.pictures[i]:]
	f, err = jpeg.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	return f, readJPEGHeader(f, data), nil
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
		return nil, f.Diagnose(err)
	}
	return m, nil
}
