package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
)

func tourCheckCommand() *cli.Command {
	return flags.Bind(new(tourCheckFlags), &cli.Command{
		Name:      "check",
		Usage:     "verify, draw or convert a file of tours",
		UsageText: "scramble tour check FILE|DIR... [flags]",
		Description: `Takes a log, squares, their numbers, (x, y) pairs or a matrix of visit numbers. Says
how it read the file, and names the line and move of a fault. Several files, or a folder,
give a row for each.

Examples:
  scramble tour check KnightsTour.txt
  scramble tour check mine.txt --draw mine.svg      also shows a wrong move
  scramble tour check mine.txt --matrix mine.tex
  scramble tour check homework --csv`,
	})
}

type tourCheckFlags struct {
	workspace
	reader     knight.LogReader
	matrixName string
	drawings   drawFlag
	table      checkTable
}

func (f *tourCheckFlags) Declare(set *flags.Set) {
	set.Operands(1, flags.Many)
	set.Flag("size", "the board, `N` or WxH (default: inferred)").Size(&f.reader.Board, maxTourSquares)
	declareTranspose(set, &f.reader)
	declareMatrix(set, &f.matrixName)
	f.drawings.declare(set, "draw the first tour, the longest walk or the wrong move in `FILE`: .svg, .png or .gif")
	f.table.declare(set)
	f.declareForceAndQuiet(set)
}

func (f *tourCheckFlags) Run(_ context.Context, operands []string) error {
	input := operands[0]
	if len(operands) > 1 || isFolder(input) || f.table.csv {
		return f.checkEach(operands)
	}
	if err := f.drawings.check(); err != nil {
		return err
	}
	if f.table.json && f.matrixName == files.Stdio {
		return errMatrixAndJSON()
	}
	log, readErr := keys.ReadTours(&f.guard, input, f.reader)
	if err := f.guard.CheckOutputs(append(f.drawings.files(), given(f.matrixName)...)...); err != nil {
		return err
	}
	if readErr != nil {
		return cmp.Or(f.drawFault(readErr, input), readErr)
	}
	wantsOutput := f.matrixName != "" || len(f.drawings.names) > 0
	if wantsOutput && log.Board.Area() > maxTourSquares {
		return errors.New("the walk's board is too large to draw or to write as a matrix")
	}

	f.reporter.Say("read as %s", log.Reading)
	printErr := f.print(log)
	matrixErr := f.writeMatrices(log, input)
	drawErr := f.drawings.write(&f.guard, func() *draw.Scene { return draw.Tour(log.Longest) }, input)
	return cmp.Or(printErr, matrixErr, drawErr)
}

func (f *tourCheckFlags) checkEach(operands []string) error {
	if f.matrixName != "" || len(f.drawings.names) > 0 {
		return failure.Usagef("--draw and --matrix take one file, and cannot go with a table")
	}
	columns := []string{"sizes", "walks", "tours", "closed", "reading"}
	return f.table.print(operands, columns, func(name string) (map[string]any, error) {
		log, err := keys.ReadTours(&f.guard, name, f.reader)
		return describeLog(log), err
	})
}

func describeLog(log knight.Log) map[string]any {
	closed := 0
	var sizes []string
	for _, tour := range log.Tours {
		if tour.Closed() {
			closed++
		}
		if size := tour.Board.String(); !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	if sizes == nil || len(log.Tours) < log.Walks && !slices.Contains(sizes, log.Board.String()) {
		sizes = append(sizes, log.Board.String())
	}
	return map[string]any{
		"width":   log.Board.Width,
		"height":  log.Board.Height,
		"sizes":   english.List(sizes, "and"),
		"walks":   log.Walks,
		"tours":   len(log.Tours),
		"closed":  closed,
		"reading": log.Reading,
	}
}

func (f *tourCheckFlags) print(log knight.Log) error {
	result := describeLog(log)
	if f.table.json {
		return console.PrintJSON(result)
	}
	const format = "valid: %s on %v, %d complete, %d closed"
	facts := []any{english.Count(log.Walks, "walk"), result["sizes"], len(log.Tours), result["closed"]}
	if f.matrixName == files.Stdio {
		f.reporter.Say(format, facts...)
		return nil
	}
	return console.Printf(format+"\n", facts...)
}

// writeMatrices writes every tour, so that the output is the same key. If there is none,
// it writes the longest walk.
func (f *tourCheckFlags) writeMatrices(log knight.Log, input string) error {
	walks := log.Tours
	if len(walks) == 0 {
		walks = []knight.Walk{log.Longest}
	}
	matrices := newMatrixFile(&f.guard, f.matrixName, input)
	defer matrices.output.Discard()
	for _, walk := range walks {
		if err := matrices.add(walk); err != nil {
			return err
		}
	}
	return matrices.commit()
}

// drawFault draws a wrong move. It returns only the errors of drawing.
func (f *tourCheckFlags) drawFault(fault error, input string) error {
	if len(f.drawings.names) == 0 {
		return nil
	}
	wrong, ok := errors.AsType[*knight.MoveError](fault)
	if !ok || len(wrong.Walk.Squares) == 0 || wrong.Walk.Board.Area() > maxTourSquares {
		warnIgnored("--draw", "the fault is not in a move that can be drawn")
		return nil
	}
	return f.drawings.write(&f.guard, func() *draw.Scene { return draw.WrongMove(wrong.Walk, wrong.To) }, input)
}
