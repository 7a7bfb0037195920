package main

import (
	"context"
	"fmt"
	"image"
	"io"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// A converter is a conversion that has its direction and its key.
type converter struct {
	*conversion
	direction
	key permute.Key
}

// An outcome is what became of one file.
type outcome struct {
	envelope.Result
	output string // its name
}

func (c converter) runBatch(ctx context.Context, found *batch.Listing, opts envelope.Options) error {
	runner := batch.Runner{
		Convert: func(task batch.Task, opts envelope.Options) (envelope.Result, error) {
			done, err := c.convertFile(ctx, task, opts)
			if done.Because != "" {
				c.report(task, done)
			}
			return done.Result, err
		},
		Options:    opts,
		MeetsSeals: c.sealing() || c.restoring(),
		Verb:       c.verb,
		Reporter:   c.reporter,
	}
	return runner.Run(found)
}

func (c converter) runOne(ctx context.Context, task batch.Task, opts envelope.Options) error {
	done, err := c.convertFile(ctx, task, opts)
	if err != nil {
		return err
	}
	c.report(task, done)
	return nil
}

// report prints the one line for a file.
func (c converter) report(task batch.Task, done outcome) {
	verb := c.verb
	switch {
	case done.LooksScrambled:
		verb = batch.DoubtfulVerb
	case done.Because != "" && done.Sealed:
		verb = "sealed"
	case done.Because != "":
		verb = "encrypted"
	}
	about := c.describe(done.Result)
	if done.Because != "" {
		about += ", because " + done.Because
	}
	c.reporter.Say("%s %s → %s (%s)", verb, files.InputName(task.Input), files.OutputName(done.output), about)
	if c.advise != nil {
		c.advise(c.key, done.Result)
	}
}

func (c converter) describe(result envelope.Result) string {
	if result.IsPanel() {
		return c.describePanel(result)
	}
	if result.Sealed && c.restoring() && !result.Identical {
		return "age, converted"
	} else if result.Sealed {
		return "age, byte for byte"
	}
	text := fmt.Sprintf("%d×%d, %v", result.Width, result.Height, result.Scheme)
	if c.restoring() && result.SurvivesResizing() && !result.Verified {
		text = "originally " + text // it comes back at the scale at which it arrived
	}
	regions := regionsOf(result.Header)
	if result.SealsRegions() {
		text = fmt.Sprintf("%d×%d, %s", result.Width, result.Height, english.Count(len(regions), "sealed region"))
	} else if len(regions) > 0 {
		text += ", " + english.Count(len(regions), "region")
	}
	if result.Frames > 1 {
		text += fmt.Sprintf(", %d frames", result.Frames)
	}
	if result.Identical {
		text += ", byte for byte"
	}
	return text
}

// describePanel says what arrives.
func (c converter) describePanel(result envelope.Result) string {
	text := "for a chat app: "
	if c.restoring() {
		text = "from a chat app: "
	}
	switch {
	case result.Fitted != image.Point{}:
		text += naming.Arrival(result.Header)
	case c.restoring() && !result.Identical:
		text += "converted"
	default:
		text += "byte for byte"
	}
	if regions := regionsOf(result.Header); len(regions) > 0 {
		text += ", " + english.Count(len(regions), "encrypted region")
	}
	return text
}

// convertFile converts one file. The library's notes are shown only if it succeeds.
func (c converter) convertFile(ctx context.Context, task batch.Task, opts envelope.Options) (outcome, error) {
	extension, isCertain := c.likelyExtension(task, opts.Format)
	name := c.outputName(task, extension)
	if isCertain {
		if err := c.guard.CheckOutputs(name); err != nil {
			return outcome{}, err
		}
	}
	out := c.guard.NewOutput(name, task.Input)
	out.MakeFolder = c.outDir != ""
	defer out.Discard()

	result, err := files.Parse(&c.guard, task.Input, func(src io.Reader) (envelope.Result, error) {
		return c.convert(ctx, transfer{dst: out, src: src, srcName: task.Input, key: c.key, opts: &opts})
	})
	if err != nil {
		return outcome{}, err
	}

	if !c.sealing() { // A seal's Extension is that of the file within.
		name = c.outputName(task, result.Extension)
	}
	if err := out.Commit(name); err != nil {
		return outcome{}, err
	}
	for _, note := range c.warnings(result) {
		console.Warn("%s: %s", files.InputName(task.Input), note)
	}
	return outcome{Result: result, output: name}, nil
}
