package main

import (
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
func writeScene(guard *files.Guard, name string, scene *draw.Scene) error {
	write := sceneWriters[files.Extension(name)]
	return guard.Write(name, func(w io.Writer) error { return write(scene, w) })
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
