package envelope

import (
	"errors"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// scrambledFile returns a file that is to be restored or inspected.
func scrambledFile(j mode.Job, src io.Reader) (*mode.File, error) {
	decoding := j.Decoding()
	decoding.Salvage = j.Anyway
	decoding.Frame = 0 // the checksum covers all frames, so one is picked afterwards
	f, err := mode.NewFile(src, decoding)
	if err != nil {
		return nil, err
	}
	f.ExpectTiles()
	return f, nil
}

// open has a file opened by its mode. It goes by the header's line, and failing that by the marks
// that a mode leaves in the pixels. If there are neither, its error wraps ErrNoHeader.
func open(j mode.Job, f *mode.File) (mode.Opened, error) {
	meta, err := f.Meta()
	if err != nil {
		return nil, err
	}
	if line := header.Find(meta); line != "" {
		signed, err := header.Parse(line)
		if err == nil {
			known := mode.Known{Job: j, File: f, Says: signed.Header, Signed: signed}
			return Header(signed.Header).mode().Open(known), nil
		}
		if !j.Anyway || !errors.Is(err, imgio.ErrMalformed) {
			return nil, err
		}
		m, err := f.Image()
		if err != nil {
			return nil, err
		}
		m.Meta = header.Without(m.Meta)
	}

	notFound := ErrNoHeader
	for _, m := range modes {
		if m.Find == nil {
			continue
		}
		opened, err := m.Find(j, f)
		if !errors.Is(err, ErrNoHeader) {
			return opened, err
		}
		notFound = err // It may say what the image looks like.
	}
	return nil, notFound
}
