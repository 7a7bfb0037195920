package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/queens"
)

const (
	mostListedPairs = 10_000

	// mostPlacementBytes has room for the largest placement: eight digits, a comma and
	// a space for each queen.
	mostPlacementBytes = 10 * maxQueens
)

func queensCheckCommand() *cli.Command {
	return flags.Bind(new(queensCheckFlags), &cli.Command{
		Name:      "check",
		Usage:     "list the attacking pairs of a placement",
		UsageText: "scramble queens check PLACEMENT|- [--json]",
		Description: `Lists up to 10,000 pairs, as (row, column), and counts all.

Example:
  scramble queens check 1,3,5,7,6,0,4,2`,
	})
}

type queensCheckFlags struct {
	json bool
}

func (f *queensCheckFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	declareJSON(set, &f.json)
}

func (f *queensCheckFlags) Run(_ context.Context, operands []string) error {
	placement, err := readPlacement(operands)
	if err != nil {
		return err
	}
	pairs := attackingRows(placement)
	if f.json {
		return console.PrintJSON(map[string]any{
			"placement": placement,
			"conflicts": placement.Conflicts(),
			"solved":    len(pairs) == 0,
			"pairs":     pairs,
		})
	}
	var list strings.Builder
	for _, rows := range pairs {
		list.WriteString(describeAttack(placement, rows[0], rows[1]))
	}
	return console.Printf("%s%sconflicts: %d\n", boardText(placement), list.String(), placement.Conflicts())
}

// readPlacement joins the operands, which a shell splits at the spaces in a placement.
func readPlacement(operands []string) (queens.Placement, error) {
	text := strings.Join(operands, " ")
	if text == files.Stdio {
		data, err := files.Parse(new(files.Guard), files.Stdio, func(r io.Reader) ([]byte, error) {
			return io.ReadAll(io.LimitReader(r, mostPlacementBytes))
		})
		if err != nil {
			return nil, err
		}
		text = string(data)
	}
	placement, err := queens.Parse(text)
	if err != nil {
		return nil, failure.Usagef("%v", err)
	}
	return placement, nil
}

// attackingRows returns the pairs of rows whose queens attack each other.
func attackingRows(placement queens.Placement) [][2]int {
	pairs := [][2]int{} // In JSON, no pairs are [] and not null.
	for a, b := range placement.Attacks() {
		if len(pairs) == mostListedPairs {
			console.Warn("only the first %d pairs are listed", mostListedPairs)
			break
		}
		pairs = append(pairs, [2]int{a, b})
	}
	return pairs
}

func describeAttack(placement queens.Placement, rowA, rowB int) string {
	line := "diagonal"
	if placement[rowA] == placement[rowB] {
		line = "column"
	}
	return fmt.Sprintf("(%d, %d) and (%d, %d) share a %s\n", rowA, placement[rowA], rowB, placement[rowB], line)
}
