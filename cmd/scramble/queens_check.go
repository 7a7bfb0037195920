package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/queens"
)

func queensCheckCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "list the attacking pairs of a placement",
		UsageText: "scramble queens check PLACEMENT|- [--json]",
		Description: `Lists up to 10,000 pairs, as (row, column), and counts all.

Example:
  scramble queens check 1,3,5,7,6,0,4,2`,
		Flags:  []cli.Flag{jsonFlag()},
		Action: action(1, many, checkQueens),
	}
}

func checkQueens(c *call) error {
	const mostListed = 10_000
	text := strings.Join(c.Args().Slice(), " ")
	if text == stdio {
		err := c.read(stdio, func(r io.Reader) error {
			data, err := io.ReadAll(io.LimitReader(r, 10*maxQueens))
			text = string(data)
			return err
		})
		if err != nil {
			return err
		}
	}
	p, err := queens.Parse(text)
	if err != nil {
		return c.usagef("%v", err)
	}
	pairs := [][2]int{}
	for a, b := range p.Attacks() {
		if len(pairs) == mostListed {
			warn("only the first %d pairs are listed", mostListed)
			break
		}
		pairs = append(pairs, [2]int{a, b})
	}
	if c.Bool("json") {
		return printJSON(map[string]any{"placement": p, "conflicts": p.Conflicts(), "solved": len(pairs) == 0, "pairs": pairs})
	}
	var list []byte
	for _, pair := range pairs {
		a, b, line := pair[0], pair[1], "diagonal"
		if p[a] == p[b] {
			line = "column"
		}
		list = fmt.Appendf(list, "(%d, %d) and (%d, %d) share a %s\n", a, p[a], b, p[b], line)
	}
	return printf("%s%sconflicts: %d\n", boardText(p), list, p.Conflicts())
}

func queensCountCommand() *cli.Command {
	return &cli.Command{
		Name:      "count",
		Usage:     "count the solutions, up to size 20",
		UsageText: "scramble queens count --size N",
		Description: `Size 16 takes seconds, and each size about seven times the one before.

Example:
  scramble queens count --size 8`,
		Flags: []cli.Flag{option("size", "count for `N` queens (default: 8)")},
		Action: action(0, 0, func(c *call) error {
			size := c.queensSolver().Size
			if c.err != nil {
				return c.err
			}
			n, err := queens.Count(c.Context.Context, size)
			if err != nil {
				return c.usagef("%v", err)
			}
			return printf("%d\n", n)
		}),
	}
}
