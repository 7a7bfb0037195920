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
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/cmd/internal/table"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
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

	var all measurements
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

func (f *analyzeFlags) print(all measurements) error {
	switch {
	case f.json:
		return console.PrintJSON(all)
	case f.each && f.csv:
		return console.Printf("%s", table.CSV(all.rowForEach(exactly)))
	case f.each && f.latex:
		return console.Printf("%s", table.LaTeX(all.rowForEach(forReading)))
	case f.each:
		return console.Print(console.Table(all.rowForEach(forReading)))
	case f.csv:
		return console.Printf("%s", table.CSV(all.csvRows()))
	case f.latex:
		return console.Print(all.latex())
	}
	return console.Print(all.text())
}

type measurements struct {
	Images     []measuredImage `json:"images"`
	Comparison *comparison     `json:"comparison,omitempty"`
	Reference  string          `json:"reference,omitempty"`
}

type measuredImage struct {
	File       string            `json:"file"`
	Width      int               `json:"width"`
	Height     int               `json:"height"`
	Channels   []measuredChannel `json:"channels"`
	All        measuredChannel   `json:"all"`
	Comparison *comparison       `json:"comparison,omitempty"` // with the reference, if there is one of the same size

	isPlain bool          // It has no header, and looks like a picture.
	plots   []report.File // for --figures; their names follow that of the image
}

type measuredChannel struct {
	analysis.Channel
	LocalEntropyPass *bool `json:"local_entropy_pass"` // null for an image that is too small
}

type comparison struct {
	*lab.Comparison
	TestsApply bool `json:"tests_apply"` // The images differ, and neither is a plain one.
}

func (f *analyzeFlags) measure(name string) (*imgio.Image, measuredImage, error) {
	m, err := readStill(&f.guard, name, f.image)
	if err != nil {
		return nil, measuredImage{}, err
	}
	channels, all := analysis.DescribeAll(m)
	measured := measuredImage{File: name, Width: m.Width, Height: m.Height, isPlain: attack.LooksPlain(m)}
	colours := 0
	for _, c := range channels {
		measured.Channels = append(measured.Channels, f.testLocalEntropy(c, 1))
		if c.Name != "alpha" {
			colours++
		}
	}
	measured.All = f.testLocalEntropy(all, colours)
	if f.figuresDir != "" {
		measured.plots = report.Plots(filepath.Base(files.InputName(name)), m, channels)
	}
	return m, measured, nil
}

func (f *analyzeFlags) testLocalEntropy(c analysis.Channel, channels int) measuredChannel {
	if !c.LocalEntropy.Defined() {
		return measuredChannel{Channel: c}
	}
	least, most := analysis.LocalEntropyLimits(channels, f.alpha)
	return measuredChannel{Channel: c, LocalEntropyPass: new(least <= c.LocalEntropy && c.LocalEntropy <= most)}
}

// measureEach holds one image at a time. A bad file is reported, and does not stop the rest.
func (f *analyzeFlags) measureEach(names []string) (all measurements, err error) {
	var reference *imgio.Image
	if all.Reference = f.against; f.against != "" {
		if reference, err = readStill(&f.guard, f.against, f.image); err != nil {
			return measurements{}, err
		}
	}
	referenceIsPlain := reference != nil && attack.LooksPlain(reference)

	failures := 0
	for i, name := range names {
		f.reporter.Progress("%s", console.ProgressBar(i, len(names)))
		m, measured, err := f.measure(name)
		if err == nil && reference != nil {
			measured.Comparison, err = f.compare(reference, m, referenceIsPlain, measured.isPlain)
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
func (f *analyzeFlags) measureAndCompare(names []string) (measurements, error) {
	if slices.Equal(names, []string{files.Stdio, files.Stdio}) {
		return measurements{}, failure.Usagef("standard input holds only one of the two images")
	}
	all := measurements{Images: make([]measuredImage, len(names))}
	images := make([]*imgio.Image, len(names))
	var reading errgroup.Group
	for i, name := range names {
		reading.Go(func() (err error) {
			images[i], all.Images[i], err = f.measure(name)
			return err
		})
	}
	if err := reading.Wait(); err != nil || len(names) == 1 {
		return all, err
	}

	compared, err := f.compare(images[0], images[1], all.Images[0].isPlain, all.Images[1].isPlain)
	if err != nil {
		return measurements{}, failure.WithHint(err, "compare images of one size, or pass --each")
	}
	all.Comparison = compared
	return all, nil
}

// compare is told, for each of the two images, whether it is a plain picture.
func (f *analyzeFlags) compare(first, second *imgio.Image, isPlain ...bool) (*comparison, error) {
	compared, err := lab.Compare(first, second, f.alpha)
	if err != nil {
		return nil, err
	}
	differ := slices.ContainsFunc(compared.Channels, func(c lab.ComparedChannel) bool { return c.NPCR > 0 })
	plain := slices.Index(isPlain, true)
	if differ && plain >= 0 {
		const format = "not tested: the tests of NPCR and UACI are for two cipher images, " +
			"and the %s image looks like a plain picture"
		compared.Verdict = fmt.Sprintf(format, []string{"first", "second"}[plain])
	}
	return &comparison{Comparison: compared, TestsApply: differ && plain < 0}, nil
}

func (f *analyzeFlags) writeFigures(images []measuredImage) error {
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
		for _, plot := range image.plots {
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
