package main

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/report"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "measure and attack the cipher on one image, as a page that prints well",
		UsageText: "scramble report FILE [flags]",
		Description: `Writes one self-contained HTML page. The seed does not appear in it. An image
larger than 1024 pixels a side is scaled down first.

Example:
  scramble report img.png --seed 42 -o report.html --figures figures`,
		Flags: slices.Concat(seedFlags(), []cli.Flag{
			outputFlag("write to `FILE` (default: NAME.report.html)"),
			option("figures", "also save the pictures, plots and tables into `DIR`"),
		}, imageFlags(), []cli.Flag{forceFlag(), quietFlag()}),
		Action: action(1, 1, writeReport),
	}
}

func writeReport(c *call) error {
	input, name := c.Args().First(), stdio
	if input != stdio {
		name = stem(input) + ".report.html"
	}
	name = cmp.Or(c.String("output"), name)
	m, err := c.readStill(input)
	if err := cmp.Or(err, c.mayWrite(name)); err != nil {
		return err
	}
	seed, err := c.seed(false)
	if err != nil {
		return err
	}
	r, err := report.New(c.Context.Context, m, filepath.Base(display(input)), seed)
	if err != nil {
		return about(input, err)
	}
	if dir := c.String("figures"); dir != "" {
		files := r.Files()
		for _, f := range files {
			if err := c.mayWrite(filepath.Join(dir, f.Name)); err != nil {
				return err
			}
		}
		if err := makeFolder(dir); err != nil {
			return err
		}
		for _, f := range files {
			if err := c.write(filepath.Join(dir, f.Name), f.Write); err != nil {
				return err
			}
		}
	}
	if err := c.write(name, r.WriteHTML); err != nil {
		return err
	}
	c.say("wrote the report on %s to %s", display(input), name)
	return nil
}
