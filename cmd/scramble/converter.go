package main

import (
	"context"
	"fmt"
	"io"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// A converter is a conversion that has its direction and its key.
type converter struct {
	*conversion
	direction
	key permute.Key
}

func (c converter) runBatch(ctx context.Context, found *batch.Listing, opts envelope.Options) error {
	runner := batch.Runner{
		Convert: func(task batch.Task, opts envelope.Options) error {
			_, _, err := c.convertFile(ctx, task, opts)
			return err
		},
		Options:    opts,
		MeetsSeals: c.sealing || c.restoring,
		Verb:       c.verb,
		Reporter:   c.reporter,
	}
	return runner.Run(found)
}

func (c converter) runOne(ctx context.Context, task batch.Task, opts envelope.Options) error {
	name, result, err := c.convertFile(ctx, task, opts)
	if err != nil {
		return err
	}
	c.reporter.Say("%s %s → %s (%s)", c.verb, files.InputName(task.Input), files.OutputName(name), describe(result))
	return nil
}

func describe(result envelope.Result) string {
	if result.Sealed {
		return "age, byte for byte"
	}
	text := fmt.Sprintf("%d×%d, %v", result.Width, result.Height, result.Scheme)
	if result.Frames > 1 {
		text += fmt.Sprintf(", %d frames", result.Frames)
	}
	return text
}

// convertFile converts one file, and returns the name of its output. The library's
// notes are shown only if it succeeds.
func (c converter) convertFile(
	ctx context.Context, task batch.Task, opts envelope.Options,
) (string, envelope.Result, error) {
	name := c.outputName(task, string(opts.Format))
	if !c.restoring { // A restored file's name is not known until it has been read.
		if err := c.guard.CheckOutputs(name); err != nil {
			return "", envelope.Result{}, err
		}
	}
	out := c.guard.NewOutput(name, task.Input)
	out.MakeFolder = c.outDir != ""
	defer out.Discard()

	var notes []string
	opts.Note = func(note string) { notes = append(notes, note) }
	result, err := files.Parse(&c.guard, task.Input, func(src io.Reader) (envelope.Result, error) {
		return c.convert(ctx, transfer{dst: out, src: src, srcName: task.Input, key: c.key, opts: &opts})
	})
	if err != nil {
		return "", envelope.Result{}, err
	}

	if c.restoring && result.Extension != "" {
		name = c.outputName(task, result.Extension)
	}
	if err := out.Commit(name); err != nil {
		return "", envelope.Result{}, err
	}
	if c.restoring && result.Sealed {
		notes = append(notes, c.ignoredByUnsealing(opts)...)
	}
	for _, note := range notes {
		console.Warn("%s: %s", files.InputName(task.Input), note)
	}
	return name, result, nil
}

// ignoredByUnsealing has a note for each flag given that acts only on pictures.
func (c converter) ignoredByUnsealing(opts envelope.Options) []string {
	var notes []string
	noteIf := func(given bool, flag string) {
		if given {
			notes = append(notes, flag+" is ignored: a sealed file comes back byte for byte")
		}
	}
	noteIf(c.scheme.stages != "", "--scheme")
	noteIf(c.scheme.block != "", "--block")
	noteIf(c.scheme.sameTour, "--same-tour")
	noteIf(c.format != "", "--format")
	noteIf(opts.Quality != 0, "--quality")
	noteIf(opts.Strip, "--strip")
	noteIf(opts.Frame != 0, "--frame")
	noteIf(opts.OriginalSize.X != 0, "--original-size")
	return notes
}
