package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/knight"
)

func tourCheckCommand() *cli.Command {
	return flags.Bind(new(tourCheckFlags), &cli.Command{
		Name:      "check",
		Usage:     "verify, draw or convert a file of tours",
		UsageText: "scramble tour check FILE [flags]",
		Description: `Takes a log, squares, (x, y) pairs or a matrix of visit numbers, as any program or
book writes them. Says how it read the file, and names the line and move of a fault.

Examples:
  scramble tour check KnightsTour.txt
  scramble tour check mine.txt --draw mine.svg      also shows a wrong move
  scramble tour check mine.txt --matrix mine.tex`,
	})
}

type tourCheckFlags struct {
	workspace
	reader     knight.LogReader
	matrixName string
	drawings   drawFlag
	json       bool
}

func (f *tourCheckFlags) Declare(set *flags.Set) {
	set.Operands(1, 1)
	set.Flag("size", "the board, `N` or WxH (default: inferred)").Size(&f.reader.Board, maxTourSquares)
	declareTranspose(set, &f.reader)
	declareMatrix(set, &f.matrixName)
	f.drawings.declare(set, "draw the first tour, the longest walk or the wrong move in `FILE`: .svg, .png or .gif")
	declareJSON(set, &f.json)
	f.declareForceAndQuiet(set)
}

func (f *tourCheckFlags) Run(_ context.Context, operands []string) error {
	input := operands[0]
	if err := f.drawings.check(); err != nil {
		return err
	}
	if f.json && f.matrixName == files.Stdio {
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

func (f *tourCheckFlags) print(log knight.Log) error {
	closed := 0
	for _, tour := range log.Tours {
		if tour.Closed() {
			closed++
		}
	}
	if f.json {
		return console.PrintJSON(map[string]any{
			"width":   log.Board.Width,
			"height":  log.Board.Height,
			"walks":   log.Walks,
			"tours":   len(log.Tours),
			"closed":  closed,
			"reading": log.Reading,
		})
	}
	const format = "valid: %s on %v, %d complete, %d closed"
	facts := []any{english.Count(log.Walks, "walk"), log.Board, len(log.Tours), closed}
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
	defer matrices.discard()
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
