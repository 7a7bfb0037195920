package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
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
	output   string // its name
	warnings []string
}

func (c converter) runBatch(ctx context.Context, found *batch.Listing, opts envelope.Options) error {
	if !c.restoring() && !c.guard.Force {
		if err := c.checkSeed(ctx, found.Tasks, opts); err != nil {
			return err
		}
	}
	runner := batch.Runner{
		Pool: batch.Pool{Options: opts, MeetsSeals: c.sealing() || c.restoring(), Reporter: c.reporter},
		Convert: func(task batch.Task, opts envelope.Options) (batch.Outcome, error) {
			return c.convertInBatch(ctx, task, opts)
		},
		Verb: c.verb,
	}
	return runner.Run(found)
}

func (c converter) convertInBatch(ctx context.Context, task batch.Task, opts envelope.Options) (batch.Outcome, error) {
	if !c.restoring() {
		placed, isDone, err := c.place(ctx, task, opts)
		if isDone || err != nil {
			return batch.Outcome{WasDone: isDone}, err
		}
		task = placed
	}
	done, err := c.convertFile(ctx, task, opts)
	outcome := batch.Outcome{IsDoubtful: done.LooksScrambled, Warnings: done.warnings, Because: done.Because}
	if done.Because != "" {
		outcome.Line = c.line(task, done)
		c.advise(c.key, done.Result)
	}
	return outcome, err
}

func (c converter) runOne(ctx context.Context, task batch.Task, opts envelope.Options) error {
	done, err := c.convertFile(ctx, task, opts)
	if err != nil {
		return err
	}
	for _, warning := range done.warnings {
		console.Warn("%s: %s", files.InputName(task.Input), warning)
	}
	c.reporter.Say("%s", c.line(task, done))
	if done.Because != "" {
		c.advise(c.key, done.Result)
	}
	return nil
}

// line says what was done with a file.
func (c converter) line(task batch.Task, done outcome) string {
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
	return fmt.Sprintf("%s %s → %s (%s)", verb, files.InputName(task.Input), files.OutputName(done.output), about)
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
	how := result.Scheme.String()
	switch {
	case result.Salt != "" && !result.SurvivesResizing():
		how = "with a key of its own"
	case !c.restoring() && !result.Scheme.Alone():
		how += ", alike for every picture"
	}
	text := fmt.Sprintf("%d×%d, %s", result.Width, result.Height, how)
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

	opts.Origin = originOf(task.Input)
	result, err := files.Parse(&c.guard, task.Input, func(src io.Reader) (envelope.Result, error) {
		return c.convert(ctx, transfer{dst: out, src: src, srcName: task.Input, key: c.key, opts: &opts})
	})
	if err != nil {
		return outcome{}, err
	}
	if !originOf(task.Input).Modified.Equal(opts.Origin.Modified) { // Its hash might be of other bytes than its picture.
		err := fmt.Errorf("%s changed while it was being read", task.Input)
		return outcome{}, failure.WithHint(err, "try again once it has been written")
	}

	done := outcome{Result: result, output: name, warnings: c.warnings(result)}
	if !c.sealing() { // A seal's Extension is that of the file within.
		done.output = c.outputName(task, result.Extension)
	}
	if c.originalNames && done.output != files.Stdio {
		// Windows takes some names for devices, and others for streams.
		if filepath.IsLocal(result.Origin.Name) {
			done.output, out.Modified = filepath.Join(filepath.Dir(done.output), result.Origin.Name), result.Origin.Modified
		} else {
			done.warnings = append(done.warnings, "it holds no name that can be used, so it gets the usual one")
		}
	}
	if err := out.Commit(done.output); err != nil {
		return outcome{}, err
	}
	return done, nil
}

// originOf returns the zero Origin for a pipe or a device, whose name is not that of what it brings.
func originOf(input string) envelope.Origin {
	info, err := os.Stat(input)
	if input == files.Stdio || err != nil || !info.Mode().IsRegular() {
		return envelope.Origin{}
	}
	return envelope.Origin{Name: filepath.Base(input), Modified: info.ModTime()}
}
