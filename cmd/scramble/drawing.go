package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
)

// sceneWriters holds the kinds of drawing, by extension.
var sceneWriters = map[string]func(*draw.Scene, io.Writer) error{
	".svg": writeSVG,
	".png": (*draw.Scene).PNG,
	".gif": (*draw.Scene).GIF,
}

func writeSVG(scene *draw.Scene, w io.Writer) error {
	_, err := w.Write(scene.SVG())
	return err
}

// writeScene takes a name with one of the extensions in sceneWriters.
func writeScene(guard *files.Guard, name string, scene *draw.Scene, sources ...string) error {
	write := sceneWriters[files.Extension(name)]
	return guard.Write(name, func(w io.Writer) error { return write(scene, w) }, sources...)
}

// drawFlag holds the files of --draw.
type drawFlag struct {
	names []string
}

func (f *drawFlag) declare(set *flags.Set, usage string) {
	set.Flag("draw", usage).Texts(&f.names)
}

// check refuses a wrong extension before the search, and not after it.
func (f *drawFlag) check() error {
	for _, name := range f.names {
		if sceneWriters[files.Extension(name)] == nil {
			return failure.Usagef("--draw writes .svg, .png or .gif, not %q", name)
		}
	}
	return nil
}

// files returns each name once.
func (f *drawFlag) files() []string {
	sorted := slices.Sorted(slices.Values(f.names))
	return slices.Compact(sorted)
}

// write draws a scene in every file. One that fails does not cost the others.
func (f *drawFlag) write(guard *files.Guard, scene func() *draw.Scene, sources ...string) error {
	if len(f.names) == 0 {
		return nil
	}
	drawn := scene()
	var firstErr error
	for _, name := range f.files() {
		firstErr = cmp.Or(firstErr, writeScene(guard, name, drawn, sources...))
	}
	return firstErr
}

// declareChart declares --chart, which takes a still picture.
func declareChart(set *flags.Set, name *string, usage string) {
	flags.Parsed(set.Flag("chart", usage), name, func(text string) (string, error) {
		if extension := files.Extension(text); extension != ".svg" && extension != ".png" {
			return "", fmt.Errorf("a chart is written as .svg or .png, not %q", text)
		}
		return text, nil
	})
}

// given returns the names of the outputs that were asked for.
func given(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
