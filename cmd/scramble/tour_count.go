package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/knight"
)

func tourCountCommand() *cli.Command {
	return flags.Bind(new(tourCountFlags), &cli.Command{
		Name:      "count",
		Usage:     "count the tours of a board of up to 40 squares",
		UsageText: "scramble tour count --size N|WxH [--closed]",
		Description: `Counts directed tours, closed ones included, or undirected closed tours.

Example:
  scramble tour count --size 5`,
	})
}

type tourCountFlags struct {
	board  knight.Board
	closed bool
}

func (f *tourCountFlags) Declare(set *flags.Set) {
	set.Flag("size", "the board, `N` or WxH").Size(&f.board, maxTourSquares)
	set.Flag("closed", "count closed tours").Toggle(&f.closed)
}

func (f *tourCountFlags) Run(ctx context.Context, _ []string) error {
	if f.board == (knight.Board{}) {
		return failure.Usagef("--size is needed")
	}
	tours, err := knight.Count(ctx, f.board, f.closed)
	if err != nil {
		return failure.Usagef("%v", err)
	}
	return console.Printf("%d\n", tours)
}
