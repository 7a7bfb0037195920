package main

import (
	"cmp"
	"context"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/table"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

func analyzeCommand() *cli.Command {
	return flags.Bind(new(analyzeFlags), &cli.Command{
		Name:      "analyze",
		Usage:     "measure an image's cipher statistics, or compare two",
		UsageText: "scramble analyze A [B] [flags]",
		Description: `Gives entropy, chi-square and neighbour correlation for each channel, and for two
images also MSE, PSNR, SSIM, NPCR and UACI.

Examples:
  scramble analyze img.scrambled.png
  scramble analyze img.png img.scrambled.png --csv`,
	})
}

const usualAlpha = 0.05

type analyzeFlags struct {
	json  bool
	csv   bool
	alpha float64
	image imageFlags
}

func (f *analyzeFlags) Declare(set *flags.Set) {
	set.Operands(1, 2)
	declareJSON(set, &f.json)
	set.Flag("csv", "print one row for each figure").Toggle(&f.csv)
	set.Flag("alpha", "test NPCR and UACI at significance `A` (default: 0.05)").Positive(&f.alpha, 0.5)
	f.image.declare(set)
	set.Exclusive(&f.json, &f.csv)
}

func (f *analyzeFlags) Run(_ context.Context, operands []string) error {
	if f.alpha != 0 && len(operands) == 1 {
		warnIgnored("--alpha", "it is for comparing two images")
	}
	f.alpha = cmp.Or(f.alpha, usualAlpha)
	all, err := f.measure(operands)
	switch {
	case err != nil:
		return err
	case f.json:
		return console.PrintJSON(all)
	case f.csv:
		return console.Printf("%s", table.CSV(all.csvRows()))
	}
	return console.Print(all.text())
}

type measurements struct {
	Images     []measuredImage `json:"images"`
	Comparison *lab.Comparison `json:"comparison,omitempty"`
}

type measuredImage struct {
	File     string             `json:"file"`
	Width    int                `json:"width"`
	Height   int                `json:"height"`
	Channels []analysis.Channel `json:"channels"`
}

func (f *analyzeFlags) measure(names []string) (measurements, error) {
	var guard files.Guard
	var all measurements
	var images []*imgio.Image
	for _, name := range names {
		m, err := readStill(&guard, name, f.image)
		if err != nil {
			return measurements{}, err
		}
		images = append(images, m)
		all.Images = append(all.Images, measuredImage{
			File:     name,
			Width:    m.Width,
			Height:   m.Height,
			Channels: analysis.Describe(m),
		})
	}
	if len(images) == 2 {
		comparison, err := lab.Compare(images[0], images[1], f.alpha)
		if err != nil {
			return measurements{}, failure.WithHint(err, "compare images of one size, or analyze each alone")
		}
		all.Comparison = comparison
	}
	return all, nil
}
