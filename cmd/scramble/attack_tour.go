package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/attack"
)

func attackTourCommand() *cli.Command {
	return flags.Bind(new(attackTourFlags), &cli.Command{
		Name:      "tour",
		Usage:     "find the one tour that scrambled every block, from that image alone",
		UsageText: "scramble attack tour SCRAMBLED [flags]",
		Description: `Prints the tour as a list of squares, which --tour takes. Warns if it doubts its answer.

Example:
  scramble encrypt img.png --scheme blocks --same-tour --seed 42
  scramble attack tour img.scrambled.png -o found.png`,
	})
}

type attackTourFlags struct {
	attackFlags
	block int
}

func (f *attackTourFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	set.Flag("block", "the blocks are `N`×N (default: as the header says, or 8)").Int(&f.block, 5, 16)
	declareJSON(set, &f.json)
	f.declareShared(set)
}

func (f *attackTourFlags) Run(ctx context.Context, operands []string) error {
	victim, _, err := f.readImages(operands)
	if err != nil {
		return err
	}
	scheme, err := attack.RequireStage(victim, "blocks")
	if err != nil {
		return err
	}
	block := cmp.Or(f.block, scheme.Block())
	found, err := attack.Tour(ctx, victim, block)
	if err != nil {
		return failure.WithHint(err, "give the block size that the image was scrambled with as --block N")
	}

	achieved := fmt.Sprintf("found a knight's tour of %v, and undid it in every whole block", found.Tour.Board)
	if found.Doubt != "" {
		const format = "this answer is in doubt: %s; the blocks may have several tours, or too little detail"
		console.Warn(format, found.Doubt)
		achieved = "undid the likeliest order in every whole block"
	}
	if victim.Width%block != 0 || victim.Height%block != 0 {
		console.Warn("the blocks that the image's edge cuts short stay as they are")
	}
	if found.Scatters {
		console.Warn("this cipher writes its pixels along the tour, whereas encrypt --tour reads them along it")
	}
	if err := f.writeResult(operands, found.Restored, achieved); err != nil {
		return err
	}
	return f.printTour(found)
}

func (f *attackTourFlags) printTour(found attack.FoundTour) error {
	if f.json {
		return f.printJSON(map[string]any{
			"block": found.Tour.Board.Width, "tour": squaresJSON(found.Tour), "doubt": found.Doubt,
		})
	}
	var squares []string
	for _, index := range found.Tour.Squares {
		squares = append(squares, found.Tour.Board.Square(index).String())
	}
	line := strings.Join(squares, " ") + "\n"
	if f.output == files.Stdio {
		console.Show(line)
		return nil
	}
	return console.Print(line)
}
