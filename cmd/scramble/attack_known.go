package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/attack"
)

func attackKnownCommand() *cli.Command {
	return flags.Bind(new(attackKnownFlags), &cli.Command{
		Name:      "known",
		Usage:     "restore as much of a victim as known pairs determine",
		UsageText: "scramble attack known VICTIM PLAIN SCRAMBLED [PLAIN SCRAMBLED]... [flags]",
		Description: `Example:
  scramble attack known img.scrambled.png a.png a.scrambled.png b.png b.scrambled.png`,
	})
}

type attackKnownFlags struct {
	attackFlags
	json bool
}

func (f *attackKnownFlags) Declare(set *flags.Set) {
	set.Operands(3, flags.Many)
	declareJSON(set, &f.json)
	f.declareShared(set)
}

func (f *attackKnownFlags) Run(_ context.Context, operands []string) error {
	if len(operands[1:])%2 != 0 {
		return failure.Usagef("after the victim, the images come in pairs: plain, then scrambled")
	}
	if f.json && f.outputName(operands[0]) == files.Stdio {
		return failure.Usagef("--json and the image cannot both go to standard output")
	}
	victim, others, err := f.readImages(operands)
	if err != nil {
		return err
	}
	var pairs []attack.Pair
	for pair := range slices.Chunk(others, 2) {
		pairs = append(pairs, attack.Pair{Plain: pair[0], Scrambled: pair[1]})
	}
	restored, certain, err := attack.Known(victim, pairs)
	if err != nil {
		return failure.WithHint(err, "give the victim first, and then each plain image followed by its scrambled one")
	}

	pixels := restored.Width * restored.Height
	const format = "restored %d of %d pixels (%.2f%%) for certain, and guessed any others"
	achieved := fmt.Sprintf(format, certain, pixels, percentRoundedDown(certain, pixels))
	if err := f.writeResult(operands, restored, achieved); err != nil {
		return err
	}
	if !f.json {
		return nil
	}
	return console.PrintJSON(map[string]any{
		"pixels":  pixels,
		"certain": certain,
		"share":   float64(certain) / float64(pixels),
	})
}

// percentRoundedDown keeps two decimals, so that 100.00% means all.
func percentRoundedDown(part, whole int) float64 {
	hundredths := int64(part) * 100 * 100 / int64(whole)
	return float64(hundredths) / 100
}
