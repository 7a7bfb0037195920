package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/queens"
)

func queensCountCommand() *cli.Command {
	return flags.Bind(new(queensCountFlags), &cli.Command{
		Name:      "count",
		Usage:     "count the solutions, up to size 20",
		UsageText: "scramble queens count --size N",
		Description: `Size 16 takes seconds, and each size about seven times the one before.

Example:
  scramble queens count --size 8`,
	})
}

type queensCountFlags struct {
	size int
}

func (f *queensCountFlags) Declare(set *flags.Set) {
	f.size = usualQueens
	set.Flag("size", "count for `N` queens (default: 8)").Int(&f.size, 1, maxQueens)
}

func (f *queensCountFlags) Run(ctx context.Context, _ []string) error {
	solutions, err := queens.Count(ctx, f.size)
	if err != nil {
		return failure.Usagef("%v", err)
	}
	return console.Printf("%d\n", solutions)
}
