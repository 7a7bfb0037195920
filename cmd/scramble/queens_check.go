package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/internal/english"
	"example.com/scramble/queens"
)

const mostListedPairs = 10_000

func queensCheckCommand() *cli.Command {
	return flags.Bind(new(queensCheckFlags), &cli.Command{
		Name:      "check",
		Usage:     "list the attacking pairs of a placement",
		UsageText: "scramble queens check PLACEMENT|FILE|DIR|-... [flags]",
		Description: `Takes a list of columns, (row, column) pairs, squares, or a grid of any two symbols.
A file may hold several boards. Lists up to 10,000 pairs of a board, as (row, column)
from 0, and counts all. Several files, or a folder, give a row for each.

Examples:
  scramble queens check 1,3,5,7,6,0,4,2
  scramble queens check mine.txt --draw mine.svg
  scramble queens check homework --csv`,
	})
}

type queensCheckFlags struct {
	workspace
	drawings drawFlag
	table    checkTable
}

func (f *queensCheckFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	f.drawings.declare(set, "draw the board and its conflicts in `FILE`: .svg or .png")
	f.table.declare(set)
	f.declareForceAndQuiet(set)
}

func (f *queensCheckFlags) Run(_ context.Context, operands []string) error {
	if err := f.drawings.check(); err != nil {
		return err
	}
	areFiles := len(operands) > 1 && slices.ContainsFunc(operands, namesFile)
	if areFiles || isFolder(operands[0]) || f.table.csv {
		return f.checkEach(operands)
	}

	// A shell splits a placement at its spaces.
	found, err := readBoards(&f.guard, strings.Join(operands, " "))
	if err != nil {
		return err
	}
	boards := found.Placements
	chief := boards[found.Chief()]
	if len(f.drawings.names) > 0 && len(chief) > draw.MaxQueens {
		return errTooLargeToDraw(len(chief))
	}
	if err := f.guard.CheckOutputs(f.drawings.files()...); err != nil {
		return err
	}

	f.reporter.Say("read %s as %s", english.Count(len(boards), "board"), found.Reading)
	if err := f.print(chief, boards); err != nil {
		return err
	}
	return f.drawings.write(&f.guard, func() *draw.Scene { return draw.Queens(chief) })
}

func (f *queensCheckFlags) checkEach(operands []string) error {
	if len(f.drawings.names) > 0 {
		return failure.Usagef("--draw takes one file, and cannot go with a table")
	}
	columns := []string{"sizes", "boards", "solved", "conflicts", "reading"}
	return f.table.print(operands, columns, func(name string) (map[string]any, error) {
		found, err := files.Parse(&f.guard, name, queens.Read)
		var sizes []string
		var conflicts int64
		for _, board := range found.Placements {
			conflicts += board.Conflicts()
			if size := strconv.Itoa(len(board)); !slices.Contains(sizes, size) {
				sizes = append(sizes, size)
			}
		}
		return map[string]any{
			"sizes":     english.List(sizes, "and"),
			"boards":    len(found.Placements),
			"solved":    conflicts == 0,
			"conflicts": conflicts,
			"reading":   found.Reading,
		}, err
	})
}

func (f *queensCheckFlags) print(chief queens.Placement, boards []queens.Placement) error {
	if f.table.json {
		result := checkedJSON(chief)
		if len(boards) > 1 {
			var all []map[string]any
			for _, board := range boards {
				all = append(all, checkedJSON(board))
			}
			result["boards"] = all
		}
		return console.PrintJSON(result)
	}
	for i, board := range boards {
		var text strings.Builder
		if len(boards) > 1 {
			fmt.Fprintf(&text, "board %d of %d\n", i+1, len(boards))
		}
		text.WriteString(boardText(board))
		for _, rows := range attackingRows(board) {
			text.WriteString(describeAttack(board, rows[0], rows[1]))
		}
		if err := console.Printf("%sconflicts: %d\n", text.String(), board.Conflicts()); err != nil {
			return err
		}
	}
	return nil
}

func checkedJSON(placement queens.Placement) map[string]any {
	pairs := attackingRows(placement)
	return map[string]any{
		"placement": placement,
		"conflicts": placement.Conflicts(),
		"solved":    len(pairs) == 0,
		"pairs":     pairs,
	}
}

// readBoards takes the boards themselves, or the name of a file of them. Text that is no
// board is a usage error, wherever it comes from.
func readBoards(guard *files.Guard, text string) (queens.Boards, error) {
	read := func(r io.Reader) (queens.Boards, error) {
		found, err := queens.Read(r)
		if err != nil {
			const hint = "a board can be one line with the column of each row's queen, such as: 1 3 0 2"
			return found, failure.Error{Cause: err, Hint: hint, Status: failure.StatusUsage}
		}
		return found, nil
	}
	if namesFile(text) {
		return files.Parse(guard, text, read)
	}
	return read(strings.NewReader(text))
}

// namesFile tells a path from a placement. A list of numbers is never a path, whatever
// files there are.
func namesFile(text string) bool {
	if text == files.Stdio {
		return true
	}
	if !strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || c == '/' }) {
		return false
	}
	_, err := os.Stat(text)
	return err == nil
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
