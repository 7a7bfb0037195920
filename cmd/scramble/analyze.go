package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/measure"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/cmd/internal/table"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
)

func analyzeCommand() *cli.Command {
	return flags.Bind(new(analyzeFlags), &cli.Command{
		Name:      "analyze",
		Usage:     "measure the cipher statistics of images, or compare two",
		UsageText: "scramble analyze FILE|DIR... [flags]",
		Description: `Gives entropy, local entropy, chi-square and neighbour correlation, for each channel
and for the whole image. Two images are also compared by MSE, PSNR, SSIM, NPCR, UACI and
GDD. More, or a folder, give a table with a row for each. A file may be a NumPy array.

Examples:
  scramble analyze img.scrambled.png --figures plots
  scramble analyze img.png img.scrambled.png --csv
  scramble analyze results --latex
  scramble analyze results --against img.png --csv`,
	})
}

type analyzeFlags struct {
	workspace
	json, csv, latex bool
	each             bool
	against          string
	alpha            float64
	figuresDir       string
	image            imageFlags
}

func (f *analyzeFlags) Declare(set *flags.Set) {
	f.alpha = 0.05
	set.Operands(1, flags.Many)
	declareJSON(set, &f.json)
	set.Flag("csv", "print one row for each figure, or in a table for each image").Toggle(&f.csv)
	set.Flag("latex", "print the tables for LaTeX").Toggle(&f.latex)
	set.Flag("each", "give a table with a row for each image, also for one or two").Toggle(&f.each)
	set.Flag("against", "give that table, and compare each image with `FILE`").Text(&f.against)
	set.Flag("alpha", "make the tests at significance `A` (default: 0.05)").Positive(&f.alpha, 0.5)
	set.Flag("figures", "draw each image's histogram and scatter plots into `DIR`").Text(&f.figuresDir)
	f.image.declare(set)
	f.declareForceAndQuiet(set)
	set.Exclusive(&f.json, &f.csv, &f.latex)
	set.Exclusive(&f.csv, &f.latex)
}

func (f *analyzeFlags) Run(_ context.Context, operands []string) error {
	isImage := func(name string) bool { return imgio.HasExtension(name) || files.Extension(name) == ".npy" }
	names, hasFolder, err := listFiles(operands, "images", isImage)
	if err != nil {
		return err
	}
	f.each = f.each || f.against != "" || hasFolder || len(names) > 2

	var all measure.Results
	var skipErr error
	if f.each {
		all, skipErr = f.measureEach(names)
	} else if all, err = f.measureAndCompare(names); err != nil {
		return err
	}
	if len(all.Images) == 0 {
		return skipErr
	}
	if err := f.writeFigures(all.Images); err != nil {
		return err
	}
	return cmp.Or(f.print(all), skipErr)
}

func (f *analyzeFlags) print(all measure.Results) error {
	switch {
	case f.json:
		return console.PrintJSON(all)
	case f.each && f.csv:
		return console.Printf("%s", table.CSV(all.RowForEach(measure.Exactly)))
	case f.each && f.latex:
		return console.Printf("%s", table.LaTeX(all.RowForEach(measure.ForReading)))
	case f.each:
		return console.Print(console.Table(all.RowForEach(measure.ForReading)))
	case f.csv:
		return console.Printf("%s", table.CSV(all.CSVRows()))
	case f.latex:
		return console.Print(asLaTeX(all))
	}
	return console.Print(asText(all))
}

func (f *analyzeFlags) measureFile(name string) (*imgio.Image, measure.Image, error) {
	m, err := readStill(&f.guard, name, f.image)
	if err != nil {
		return nil, measure.Image{}, err
	}
	measured := measure.Describe(name, m, f.alpha)
	measured.Title = console.Printable(files.InputName(name))
	if f.figuresDir != "" {
		measured.Plots = report.Plots(filepath.Base(files.InputName(name)), m, measured.Statistics())
	}
	return m, measured, nil
}

// measureEach holds one image at a time. A bad file is reported, and does not stop the rest.
func (f *analyzeFlags) measureEach(names []string) (all measure.Results, err error) {
	var reference *imgio.Image
	if all.Reference = f.against; f.against != "" {
		if reference, err = readStill(&f.guard, f.against, f.image); err != nil {
			return measure.Results{}, err
		}
	}
	referenceIsPlain := reference != nil && attack.LooksPlain(reference)

	failures := 0
	for i, name := range names {
		f.reporter.Progress("%s", console.ProgressBar(i, len(names)))
		m, measured, err := f.measureFile(name)
		if err == nil && reference != nil {
			measured.Comparison, err = measure.Compare(reference, m, f.alpha, referenceIsPlain, measured.IsPlain)
			err = files.About(name, err)
		}
		if m != nil {
			all.Images = append(all.Images, measured)
		}
		if err != nil {
			console.Error(err)
			failures++
		}
	}
	console.ClearProgress()
	if failures > 0 {
		return all, fmt.Errorf("%d of %d files could not be measured", failures, len(names))
	}
	return all, nil
}

// measureAndCompare takes one image or two.
func (f *analyzeFlags) measureAndCompare(names []string) (measure.Results, error) {
	if slices.Equal(names, []string{files.Stdio, files.Stdio}) {
		return measure.Results{}, failure.Usagef("standard input holds only one of the two images")
	}
	all := measure.Results{Images: make([]measure.Image, len(names))}
	images := make([]*imgio.Image, len(names))
	var reading errgroup.Group
	for i, name := range names {
		reading.Go(func() (err error) {
			images[i], all.Images[i], err = f.measureFile(name)
			return err
		})
	}
	if err := reading.Wait(); err != nil || len(names) == 1 {
		return all, err
	}

	compared, err := measure.Compare(images[0], images[1], f.alpha,
		all.Images[0].IsPlain, all.Images[1].IsPlain)
	if err != nil {
		return measure.Results{}, failure.WithHint(err, "compare images of one size, or pass --each")
	}
	all.Comparison = compared
	return all, nil
}

func (f *analyzeFlags) writeFigures(images []measure.Image) error {
	if f.figuresDir == "" {
		return nil
	}
	var plots []report.File
	var sources []string
	taken := map[string]bool{}
	for i, image := range images {
		stem := files.Stem(filepath.Base(files.InputName(image.File)))
		if taken[strings.ToLower(stem)] {
			stem = fmt.Sprintf("%s.%d", stem, i+1)
		}
		taken[strings.ToLower(stem)] = true
		for _, plot := range image.Plots {
			plot.Name = stem + plot.Name
			plots = append(plots, plot)
		}
		sources = append(sources, image.File)
	}
	if err := writeFolder(&f.guard, f.figuresDir, plots, sources); err != nil {
		return err
	}
	f.reporter.Say("drew %d plots, as SVG and PNG, in %s", len(plots)/2, f.figuresDir)
	return nil
}

func asText(all measure.Results) string {
	var sections []string
	for _, t := range all.Tables() {
		sections = append(sections, t.Title+"\n"+console.Table(t.Rows))
	}
	text := strings.Join(sections, "\n")
	for _, line := range all.Remarks() {
		text += line + "\n"
	}
	return text
}

// asLaTeX puts each table's title in its upper left corner.
func asLaTeX(all measure.Results) string {
	var sections []string
	for _, t := range all.Tables() {
		t.Rows[0][0] = t.Title
		sections = append(sections, string(table.LaTeX(t.Rows)))
	}
	return strings.Join(sections, "\n")
}
