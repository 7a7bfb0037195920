package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/envelope"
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
	// Without a header that can be read, the zero Header gives the default scheme's block.
	header, _ := envelope.HeaderOf(victim)
	if err := checkPuzzle(header); err != nil {
		return err
	}
	block := cmp.Or(f.block, header.Scheme.Block())
	restored, order, err := attack.Jigsaw(ctx, victim, block)
	if err != nil {
		return failure.WithHint(err, "give the block size that the image was scrambled with as --block N")
	}
	achieved := fmt.Sprintf("reassembled %d pieces of %d×%d", len(order), block, block)
	return f.writeResult(operands, restored, achieved)
}

// checkPuzzle refuses a picture whose header shows that it is no grid of plain pieces.
func checkPuzzle(header envelope.Header) error {
	if header.Scheme.Alone() {
		err := fmt.Errorf("this solver only moves square pieces, and the scheme %v changes them too", header.Scheme)
		const hint = "try it on a picture scrambled with --scheme grid; another solver may undo this one"
		return failure.WithHint(err, hint)
	}
	if header.Regions != "" {
		err := errors.New("this solver takes a whole picture, and only regions of this one are scrambled")
		return failure.WithHint(err, "crop out one of the regions that info lists, and give that with --block N")
	}
	return nil
}
