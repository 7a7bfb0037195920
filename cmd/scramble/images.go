package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/imgio"
)

// readStill reads the one frame of an image that is to be measured or attacked.
func readStill(guard *files.Guard, name string, how imageFlags) (*imgio.Image, error) {
	opts := &imgio.DecodeOptions{
		Frame:     how.frame,
		MaxPixels: how.maxPixels,
		Note:      func(note string) { console.Warn("%s: %s", files.InputName(name), note) },
	}
	return files.Parse(guard, name, func(r io.Reader) (*imgio.Image, error) {
		m, err := imgio.Decode(r, opts)
		if err == nil && len(m.Frames) > 1 {
			return nil, fmt.Errorf("%w: the image has %d", imgio.ErrFrame, len(m.Frames))
		}
		return m, err
	})
}

// writeImage picks the format by the extension. A name without one gets PNG.
func writeImage(guard *files.Guard, name string, m *imgio.Image, sources ...string) error {
	format, err := imgio.ParseFormat(cmp.Or(filepath.Ext(name), string(imgio.PNG)))
	if err != nil {
		return failure.Usagef("%v", err)
	}
	if err := files.CheckNotTerminal(name); err != nil {
		return err
	}
	opts := &imgio.EncodeOptions{
		Format: format,
		Lossy:  true,
		Note:   func(note string) { console.Warn("%s", note) },
	}
	return guard.Write(name, func(w io.Writer) error { return imgio.Encode(w, m, opts) }, sources...)
}
