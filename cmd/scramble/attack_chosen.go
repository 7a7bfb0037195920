package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/attack"
)

func attackChosenCommand() *cli.Command {
	return flags.Bind(new(attackChosenFlags), &cli.Command{
		Name:      "chosen",
		Usage:     "restore a victim exactly from the scrambled probes",
		UsageText: "scramble attack chosen VICTIM SCRAMBLED-PROBE... [flags]",
		Description: `The probes must be in their order. They and the victim must have been scrambled with one
list of stages, such as --scheme default: otherwise each picture has a key of its own.

Example:
  scramble attack chosen img.scrambled.png probes/*.scrambled.png`,
	})
}

type attackChosenFlags struct {
	attackFlags
}

func (f *attackChosenFlags) Declare(set *flags.Set) {
	set.Operands(2, flags.Many)
	f.declareShared(set)
}

func (f *attackChosenFlags) Run(_ context.Context, operands []string) error {
	victim, probes, err := f.readImages(operands)
	if err != nil {
		return err
	}
	if err := attack.RequireOnePermutation(append(probes, victim)...); err != nil {
		return err
	}
	restored, err := attack.Chosen(victim, probes)
	if err != nil {
		return failure.WithHint(err, "give the victim first, and then the scrambled probes in order")
	}
	assumed, err := judgeRestored(victim, restored, probes)
	if err != nil {
		return err
	}
	format := "restored all %d pixels"
	if assumed {
		format = "moved all %d pixels as the probes say, which is exact if the victim was scrambled just as they were"
	}
	achieved := fmt.Sprintf(format, restored.Width*restored.Height)
	return f.writeResult(operands, restored, achieved)
}
