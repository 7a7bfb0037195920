package main

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/knight"
)

func declareMatrix(set *flags.Set, name *string) {
	const usage = "write each tour's board of visit numbers to `FILE`: as text, .csv or .tex, or to stdout for -"
	flags.Parsed(set.Flag("matrix", usage), name, files.ParseOutput)
}

func errMatrixAndJSON() error {
	return failure.Usagef("--matrix - and --json cannot both have standard output; give --matrix a file")
}

// A matrixFile is the output of --matrix. With no name, it does nothing.
type matrixFile struct {
	name   string
	output *files.Output
	boards int
}

func newMatrixFile(guard *files.Guard, name string, sources ...string) *matrixFile {
	return &matrixFile{name: name, output: guard.NewOutput(name, sources...)}
}

// add writes a walk, with an empty line between it and the last.
func (m *matrixFile) add(walk knight.Walk) error {
	if m.name == "" {
		return nil
	}
	console.ClearProgress()
	out := bufio.NewWriterSize(m.output, 1<<16) // It keeps its first error for Flush.
	if m.boards > 0 {
		_ = out.WriteByte('\n')
	}
	m.boards++
	matrixStyleFor(m.name, walk).write(out, walk)
	return out.Flush()
}

// commit leaves no file if there was no walk.
func (m *matrixFile) commit() error {
	if m.boards == 0 {
		return nil
	}
	return m.output.Commit(m.name)
}

// A matrixStyle is what stands around the numbers of a matrix.
type matrixStyle struct {
	opening, between, rowEnd, closing string
	cellWidth                         int
}

func matrixStyleFor(name string, walk knight.Walk) matrixStyle {
	digits := len(strconv.Itoa(len(walk.Squares)))
	switch files.Extension(name) {
	case ".csv":
		return matrixStyle{between: ",", rowEnd: "\n"}
	case ".tex":
		return matrixStyle{
			opening:   fmt.Sprintf("\\begin{tabular}{|*{%d}{r|}}\n\\hline\n", walk.Board.Width),
			between:   " & ",
			rowEnd:    " \\\\ \\hline\n",
			closing:   "\\end{tabular}\n",
			cellWidth: digits,
		}
	}
	return matrixStyle{between: " ", rowEnd: "\n", cellWidth: digits}
}

// write numbers the visits from 1, and puts a dot on a square that is left out.
func (s matrixStyle) write(out *bufio.Writer, walk knight.Walk) {
	visits := make([]int32, walk.Board.Area())
	for i, square := range walk.Squares {
		visits[square] = int32(i + 1)
	}
	_, _ = out.WriteString(s.opening)
	for row := range slices.Chunk(visits, walk.Board.Width) {
		for x, visit := range row {
			cell, after := ".", s.between
			if visit > 0 {
				cell = strconv.Itoa(int(visit))
			}
			if x == len(row)-1 {
				after = s.rowEnd
			}
			_, _ = fmt.Fprintf(out, "%*s%s", s.cellWidth, cell, after)
		}
	}
	_, _ = out.WriteString(s.closing)
}
