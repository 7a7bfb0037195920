package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/knight"
)

func tourCheckCommand() *cli.Command {
	return flags.Bind(new(tourCheckFlags), &cli.Command{
		Name:      "check",
		Usage:     "verify every line of a tour log",
		UsageText: "scramble tour check FILE [flags]",
		Description: `Takes a log, a bare list of squares or a CSV matrix of visit numbers, and names
the line and move of the first fault.

Example:
  scramble tour check KnightsTour.txt`,
	})
}

type tourCheckFlags struct {
	board knight.Board
	json  bool
}

func (f *tourCheckFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	set.Flag("size", "the board, `N` or WxH (default: inferred)").Size(&f.board, maxTourSquares)
	declareJSON(set, &f.json)
}

func (f *tourCheckFlags) Run(_ context.Context, operands []string) error {
	log, err := keys.ReadTours(new(files.Guard), operands[0], f.board)
	if err != nil {
		return err
	}
	closed := 0
	for _, tour := range log.Tours {
		if tour.Closed() {
			closed++
		}
	}
	if f.json {
		return console.PrintJSON(map[string]int{
			"width":  log.Board.Width,
			"height": log.Board.Height,
			"walks":  log.Walks,
			"tours":  len(log.Tours),
			"closed": closed,
		})
	}
	walks := english.Count(log.Walks, "walk")
	return console.Printf("valid: %s on %v, %d complete, %d closed\n", walks, log.Board, len(log.Tours), closed)
}
