package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/npy"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/imgio"
)

// readStill reads the one frame of an image, or the NumPy array, that is to be measured or attacked.
func readStill(guard *files.Guard, name string, how imageFlags) (*imgio.Image, error) {
	return files.Parse(guard, name, func(r io.Reader) (*imgio.Image, error) { return decodeStill(r, name, how) })
}

func decodeStill(r io.Reader, name string, how imageFlags) (*imgio.Image, error) {
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(len(npy.Magic)); string(start) == npy.Magic { // Decode meets any error again.
		return npy.DecodeImage(buffered, how.maxPixels, 0)
	}
	m, err := imgio.Decode(buffered, &imgio.DecodeOptions{
		Frame:     how.frame,
		MaxPixels: how.maxPixels,
		Note:      func(note imgio.Note) { console.Warn("%s: %s", files.InputName(name), note.Text) },
	})
	if err == nil && len(m.Frames) > 1 {
		return nil, fmt.Errorf("%w: the image has %d", imgio.ErrFrame, len(m.Frames))
	}
	return m, withStudyHint(name, err)
}

// outputFor returns the output that was asked for. Without one, standard input leads to standard output.
func outputFor(input, asked, usualName string) string {
	if input == files.Stdio {
		usualName = files.Stdio
	}
	return cmp.Or(asked, usualName)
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
		Note:   func(note imgio.Note) { console.Warn("%s", note.Text) },
	}
	return guard.Write(name, func(w io.Writer) error { return imgio.Encode(w, m, opts) }, sources...)
}

// writeFolder writes none of the files if one of them may not be written, or is one of the
// other outputs.
func writeFolder(guard *files.Guard, folder string, contents []report.File, sources []string, others ...string) error {
	var names []string
	for _, file := range contents {
		names = append(names, filepath.Join(folder, file.Name))
	}
	if err := guard.CheckOutputs(slices.Concat(names, others)...); err != nil {
		return err
	}
	if err := files.MakeFolder(folder); err != nil {
		return err
	}
	for i, file := range contents {
		if err := guard.Write(names[i], file.Write, sources...); err != nil {
			return err
		}
	}
	return nil
}
