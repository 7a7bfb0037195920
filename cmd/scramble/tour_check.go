package main

import (
	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/knight"
)

func tourCheckCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "verify every line of a tour log",
		UsageText: "scramble tour check FILE [flags]",
		Description: `Takes a log, a bare list of squares or a CSV matrix of visit numbers, and names
the line and move of the first fault.

Example:
  scramble tour check KnightsTour.txt`,
		Flags: []cli.Flag{option("size", "the board, `N` or WxH (default: inferred)"), jsonFlag()},
		Action: action(1, 1, func(c *call) error {
			board := c.size("size", maxTourSquares)
			if c.err != nil {
				return c.err
			}
			log, err := c.readLog(c.Args().First(), board)
			if err != nil {
				return err
			}
			closed := 0
			for _, tour := range log.Tours {
				if tour.Closed() {
					closed++
				}
			}
			if c.Bool("json") {
				return printJSON(map[string]int{"width": log.Board.Width, "height": log.Board.Height, "walks": log.Walks, "tours": len(log.Tours), "closed": closed})
			}
			return printf("valid: %s on %v, %d complete, %d closed\n", english.Count(log.Walks, "walk"), log.Board, len(log.Tours), closed)
		}),
	}
}

func tourCountCommand() *cli.Command {
	return &cli.Command{
		Name:      "count",
		Usage:     "count the tours of a board of up to 40 squares",
		UsageText: "scramble tour count --size N|WxH [--closed]",
		Description: `Counts directed tours, closed ones included, or undirected closed tours.

Example:
  scramble tour count --size 5`,
		Flags: []cli.Flag{option("size", "the board, `N` or WxH"), toggle("closed", "count closed tours")},
		Action: action(0, 0, func(c *call) error {
			if !c.IsSet("size") {
				c.complain("--size is needed")
			}
			board := c.board()
			if c.err != nil {
				return c.err
			}
			n, err := knight.Count(c.Context.Context, board, c.Bool("closed"))
			if err != nil {
				return c.usagef("%v", err)
			}
			return printf("%d\n", n)
		}),
	}
}
