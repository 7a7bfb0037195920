package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
)

func attackKnownCommand() *cli.Command {
	return flags.Bind(new(attackKnownFlags), &cli.Command{
		Name:      "known",
		Usage:     "restore as much of a victim as known pairs determine",
		UsageText: "scramble attack known VICTIM PLAIN SCRAMBLED [PLAIN SCRAMBLED]... [flags]",
		Description: `All must have been scrambled with one list of stages, such as --scheme default:
otherwise each picture has a key of its own.

Example:
  scramble attack known img.scrambled.png a.png a.scrambled.png b.png b.scrambled.png`,
	})
}

type attackKnownFlags struct {
	attackFlags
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
	victim, others, err := f.readImages(operands)
	if err != nil {
		return err
	}
	var pairs []attack.Pair
	var scrambled []*imgio.Image
	for pair := range slices.Chunk(others, 2) {
		pairs = append(pairs, attack.Pair{Plain: pair[0], Scrambled: pair[1]})
		scrambled = append(scrambled, pair[1])
	}
	if err := attack.RequireOnePermutation(append(scrambled, victim)...); err != nil {
		return err
	}
	restored, certain, err := attack.Known(victim, pairs)
	if err != nil {
		return failure.WithHint(err, "give the victim first, and then each plain image followed by its scrambled one")
	}

	pixels := restored.Width * restored.Height
	format := "restored %d of %d pixels (%.2f%%) for certain, and guessed any others"
	if 2*certain > pixels { // With fewer, the result is rightly noise.
		assumed, err := judgeRestored(victim, restored, scrambled)
		if err != nil {
			return err
		}
		if assumed {
			format = "placed %d of %d pixels (%.2f%%) as the pairs say, if the victim was scrambled just as they were"
		}
	}
	achieved := fmt.Sprintf(format, certain, pixels, percentRoundedDown(certain, pixels))
	if err := f.writeResult(operands, restored, achieved); err != nil {
		return err
	}
	return f.printJSON(map[string]any{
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
