package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/attack"
)

func attackJigsawCommand() *cli.Command {
	return flags.Bind(new(attackJigsawFlags), &cli.Command{
		Name:      "jigsaw",
		Usage:     "reassemble a grid scramble by matching edges",
		UsageText: "scramble attack jigsaw VICTIM [flags]",
		Description: `Takes up to 4,096 pieces.

Example:
  scramble encrypt img.png --scheme grid --block 32 --seed 42
  scramble attack jigsaw img.scrambled.png`,
	})
}

type attackJigsawFlags struct {
	attackFlags
	block int
}

func (f *attackJigsawFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	set.Flag("block", "the pieces are `N`×N (default: as the header says, or 8)").Int(&f.block, 2, 4096)
	f.declareShared(set)
}

func (f *attackJigsawFlags) Run(ctx context.Context, operands []string) error {
	victim, _, err := f.readImages(operands)
	if err != nil {
		return err
	}
	scheme, err := attack.RequirePieces(victim)
	if err != nil {
		return err
	}
	block := cmp.Or(f.block, scheme.Block())
	restored, order, err := attack.Jigsaw(ctx, victim, block)
	if err != nil {
		return failure.WithHint(err, "give the block size that the image was scrambled with as --block N")
	}
	const format = "laid %d pieces of %d×%d so that their edges match best; look at the result to judge it"
	achieved := fmt.Sprintf(format, len(order), block, block)
	return f.writeResult(operands, restored, achieved)
}
