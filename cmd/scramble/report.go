package main

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/report"
)

func reportCommand() *cli.Command {
	return flags.Bind(new(reportFlags), &cli.Command{
		Name:      "report",
		Usage:     "measure and attack the cipher on one image, as a page that prints well",
		UsageText: "scramble report FILE [flags]",
		Description: `Writes one self-contained HTML page. The seed does not appear in it. An image
larger than 1024 pixels a side is scaled down first.

Example:
  scramble report img.png --seed 42 -o report.html --figures figures`,
	})
}

type reportFlags struct {
	workspace
	source     keys.Source
	output     string
	figuresDir string
	image      imageFlags
}

func (f *reportFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	declareSeed(set, &f.source)
	declareOutput(set, &f.output, "write to `FILE` (default: NAME.report.html)")
	set.Flag("figures", "also save the pictures, plots and tables into `DIR`").Text(&f.figuresDir)
	f.image.declare(set)
	f.declareForceAndQuiet(set)
}

func (f *reportFlags) Run(ctx context.Context, operands []string) error {
	input := operands[0]
	m, err := readStill(&f.guard, input, f.image)
	if err != nil {
		return err
	}
	output := f.outputName(input)
	if err := f.guard.CheckOutputs(output); err != nil {
		return err
	}
	seedText, err := f.source.Seed(&f.guard, operands)
	if err != nil {
		return err
	}
	title := filepath.Base(files.InputName(input))
	page, err := report.New(ctx, m, title, seedText)
	if err != nil {
		return files.About(input, err)
	}
	if f.figuresDir != "" {
		if err := f.writeFigures(page, input, output); err != nil {
			return err
		}
	}
	if err := f.guard.Write(output, page.WriteHTML, input); err != nil {
		return err
	}
	f.reporter.Say("wrote the report on %s to %s", files.InputName(input), files.OutputName(output))
	return nil
}

func (f *reportFlags) outputName(input string) string {
	switch {
	case f.output != "":
		return f.output
	case input == files.Stdio:
		return files.Stdio
	}
	return files.Stem(input) + ".report.html"
}

// writeFigures writes none of the figures if one of them may not be written, or is
// the page's own file.
func (f *reportFlags) writeFigures(page *report.Report, input, pageName string) error {
	figures := page.Files()
	var names []string
	for _, figure := range figures {
		names = append(names, filepath.Join(f.figuresDir, figure.Name))
	}
	if err := f.guard.CheckOutputs(append(names, pageName)...); err != nil {
		return err
	}
	if err := files.MakeFolder(f.figuresDir); err != nil {
		return err
	}
	for i, figure := range figures {
		if err := f.guard.Write(names[i], figure.Write, input); err != nil {
			return err
		}
	}
	return nil
}
