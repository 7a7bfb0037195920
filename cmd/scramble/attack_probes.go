package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
	"example.com/scramble/permute/attack"
)

func attackProbesCommand() *cli.Command {
	return flags.Bind(new(attackProbesFlags), &cli.Command{
		Name:      "probes",
		Usage:     "write the fewest grey images that reveal a permutation",
		UsageText: "scramble attack probes --size WxH --out-dir DIR",
		Description: `Example:
  scramble attack probes --size 256x256 --out-dir probes`,
	})
}

type attackProbesFlags struct {
	workspace
	size      knight.Board
	outDir    string
	maxPixels int64
}

func (f *attackProbesFlags) Declare(set *flags.Set) {
	set.Flag("size", "the victim's size, `WxH`").SizeWithin(&f.size, &f.maxPixels)
	declareOutDir(set, &f.outDir)
	declareMaxPixels(set, &f.maxPixels)
	f.declareForceAndQuiet(set)
}

func (f *attackProbesFlags) Run(context.Context, []string) error {
	if f.size == (knight.Board{}) || f.outDir == "" {
		return failure.Usagef("--size WxH and --out-dir DIR are both needed")
	}
	var probes []report.File
	for i, probe := range attack.Probes(f.size.Width, f.size.Height) {
		probes = append(probes, report.PNGFile(fmt.Sprintf("probe-%d.png", i+1), probe))
	}
	if err := writeFolder(&f.guard, f.outDir, probes, nil); err != nil {
		return err
	}
	written := english.Count(len(probes), "probe")
	f.reporter.Say("wrote %s to %s; have them scrambled as the victim was, as with --scheme default", written, f.outDir)
	return nil
}
